#include "io/values.hpp"

#include <cstdlib>

#include "fuzz.hpp"

void try_input(const std::string& bytes) {
  using namespace warlife;
  if (bytes.empty()) return;
  const std::string text = bytes.substr(1);
  switch (bytes[0] & 15) {
    case 0: parse_seed(text); break;
    case 1: parse_size(text); break;
    case 2: parse_region(text); break;
    case 3: parse_zoom(text); break;
    case 4: parse_seconds(text); break;
    case 5: parse_turn(text); break;
    case 6: parse_density(text); break;
    case 7: parse_odds(text); break;
    case 8: parse_colour(text); break;
    case 9: parse_layout(text); break;
    default:
      if (parse_rule(to_string(parse_rule(text))) != parse_rule(text)) std::abort();
  }
}
