#include "viewer/model/clip.hpp"

#include <fmt/format.h>

#include <array>

#include "core/planes.hpp"
#include "core/text.hpp"
#include "io/pattern.hpp"
#include "io/rle_writer.hpp"
#include "io/writers.hpp"
#include "warlife/error.hpp"
#include "world/explanation.hpp"

namespace warlife::viewer {

void check_clip_size(Size size) {
  if (size.area() <= max_clip_cells) return;
  throw InputError(fmt::format("{} cells are too many at once; the most is 8192 x 8192", to_string(size)));
}

Clip parse_clip(std::string text) {
  Pattern pattern =
      parse_pattern(decode_text("the clipboard", std::move(text)), [](const PatternHeader& header) -> StateMap {
        if (!has_marked_states(header)) return states_as_written(header);
        return [](int state) { return state % 2; };
      });
  if (pattern.cells.size().area() == 0) throw InputError("the clipboard's pattern has no living cells");
  check_clip_size(pattern.cells.size());
  const bool has_factions = pattern.cells.highest_state() > 1 || pattern.header.rule.starts_with("Warlife");
  return {std::move(pattern.cells), has_factions};
}

std::string clip_text(const World& world, Rect rect) {
  check_clip_size(rect.size());
  return fmt::format("x = {}, y = {}, rule = {}\n{}", rect.width, rect.height, golly_rule_name(world.rules()),
                     runs_text(read_around(world, rect), world.rules().size() == 1));
}

std::span<const ShelfItem> shelf() {
  static constexpr std::array<ShelfItem, 12> items = {{
      {"Block", "Stays as it is", "2o$2o!"},
      {"Beehive", "Stays as it is", "b2o$o2bo$b2o!"},
      {"Blinker", "Period 2", "3o!"},
      {"Pulsar", "Period 3",
       "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
      {"Pentadecathlon", "Period 15", "2bo4bo$2ob4ob2o$2bo4bo!"},
      {"Glider", "Moves one cell diagonally in 4 generations", "bo$2bo$3o!"},
      {"Lightweight spaceship", "Moves two cells in 4 generations", "bo2bo$o$o3bo$4o!"},
      {"Heavyweight spaceship", "Moves two cells in 4 generations", "3b2o$bo4bo$o$o5bo$6o!"},
      {"R-pentomino", "Settles after 1,103 generations", "b2o$2o$bo!"},
      {"Acorn", "Settles after 5,206 generations", "bo$3bo$2o2b3o!"},
      {"Diehard", "Vanishes after 130 generations", "6bo$2o$bo3b3o!"},
      {"Gosper glider gun", "Sends a glider every 30 generations",
       "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
  }};
  return items;
}

}  // namespace warlife::viewer
