#include "io/link.hpp"

#include "fuzz.hpp"

void try_input(const std::string& bytes) {
  using namespace warlife;
  is_far(scenario_of(parse_link(bytes)));
}
