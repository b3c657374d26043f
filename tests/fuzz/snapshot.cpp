#include "io/snapshot.hpp"

#include <sstream>

#include "core/access.hpp"
#include "fuzz.hpp"

void try_input(const std::string& bytes) {
  using namespace warlife;
  const Scenario scenario = load_snapshot("snapshot", std::make_unique<std::istringstream>(bytes));
  scenario.validate();
  scenario.resumed->read_cells([](Point, const Patch&) {});
  scenario.resumed->history.visit(0, max_generation, [](std::int64_t, const History::Era&, History::Row) {});
}
