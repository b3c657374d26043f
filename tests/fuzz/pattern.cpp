// Every pattern format, through markup, gzip and UTF-16; on their own and in a scenario.

#include "fuzz.hpp"
#include "io/patterns/pattern_world.hpp"

void try_input(const std::string& bytes) {
  using namespace warlife;
  const Text text = decode_input("pattern", bytes);
  const auto way = static_cast<int>(bytes.size() % 8);
  if (way < 6) return open_pattern(text, {{way == 0 ? std::optional(Rule{}) : std::nullopt}}).validate();
  place_pattern(text,
                {std::nullopt, way == 6, static_cast<int>(bytes.size() / 8 % 4), way - 6, Placement::Mode::replace});
}
