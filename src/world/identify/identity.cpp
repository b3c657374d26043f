#include "world/identify/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/text.hpp"

namespace warlife {
namespace {

constexpr std::string_view wechsler_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int wechsler_rows = 5;

/// The usual names of the objects that soups of Life leave most often, and of a few famous ones, by their apgcodes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 37> object_names = {{
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater 1"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs9_4aar", "hat"},
    {"xs9_31ego", "integral sign"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xq7_3nw17862z6952", "loafer"},
}};

/// One empty column is `0`, two are `w`, three `x`, and 4 to 39 are `y` and a digit.
std::string empty_columns(int count) {
  std::string code;
  for (; count > 39; count -= 39) code += "yz";
  if (count >= 4) return code + 'y' + wechsler_digits.at(count - 4);
  return count == 0 ? code : code + "0wx"[count - 1];
}

/// Each five rows are a digit for each column, with the top row as the lowest bit. A `z` comes between them.
std::string code_as_it_lies(const Patch& cells) {
  std::string code;
  for (int top = 0; top < cells.size().height; top += wechsler_rows) {
    if (top > 0) code += 'z';
    for (int x = 0, empty = 0; x < cells.size().width; ++x) {
      int column = 0;
      for (int y = top; y < std::min(top + wechsler_rows, cells.size().height); ++y)
        column |= cells.get(x, y) != 0 ? 1 << (y - top) : 0;
      empty += column == 0 ? 1 : 0;
      if (column != 0) code += empty_columns(std::exchange(empty, 0)) + wechsler_digits.at(column);
    }
  }
  return code;
}

}  // namespace

std::string_view to_string(Identity::Kind kind) {
  return std::array{"dies", "still life", "oscillator", "spaceship", "gun", "scatters", "grows", "unknown"}.at(
      static_cast<int>(kind));
}

std::string Identity::name() const {
  const auto found = std::ranges::find(object_names, apgcode, &decltype(object_names)::value_type::first);
  return found == object_names.end() ? "" : std::string(found->second);
}

std::string Identity::speed() const {
  if (kind != Kind::spaceship) return {};
  const int most = std::max(std::abs(displacement.x), std::abs(displacement.y));
  const int least = std::min(std::abs(displacement.x), std::abs(displacement.y));
  if (least != 0 && least != most) return fmt::format("({},{})c/{} oblique", most, least, period);
  const int common = std::gcd(most, period);
  return fmt::format("{}c{} {}", most == common ? "" : std::to_string(most / common),
                     period == common ? "" : fmt::format("/{}", period / common),
                     least == 0 ? "orthogonal" : "diagonal");
}

std::string Identity::headline() const {
  const std::string when = with_commas(generation);
  const std::string since = generation == 0 ? "" : ", from generation " + when;
  switch (kind) {
    case Kind::dies: return "Dies at generation " + when;
    case Kind::still_life: return "Still life" + since;
    case Kind::oscillator: return fmt::format("Oscillator with period {}{}", period, since);
    case Kind::spaceship: return fmt::format("Spaceship with period {}{}", period, since);
    case Kind::gun: return fmt::format("Gun with period {}", period);
    case Kind::scatters: return "Objects that fly apart" + since;
    case Kind::grows: return "Grows steadily, as a puffer does, but is no gun";
    case Kind::unknown:
      return (has_outgrown_limit ? "Still growing at generation " : "Nothing that repeats by generation ") + when;
  }
  return {};
}

std::vector<std::vector<std::string>> Identity::facts() const {
  std::vector<std::vector<std::string>> rows;
  if (!name().empty()) rows.push_back({"Name", name()});
  if (kind == Kind::spaceship) rows.push_back({"Speed", speed()});
  rows.push_back({"Box", to_string(box) + (kind == Kind::oscillator ? ", around all phases" : "")});
  rows.push_back({"Cells", with_commas(population) + (period > 1 && kind != Kind::gun ? " at least" : "")});
  if (!apgcode.empty()) rows.push_back({"apgcode", apgcode});
  if (emitted) {
    std::vector<std::string> parts = {emitted->name(), emitted->speed(), emitted->apgcode};
    std::erase(parts, "");
    rows.push_back({"Sends", fmt::to_string(fmt::join(parts, ", "))});
  }
  return rows;
}

bool is_better_code(const std::string& first, const std::string& second) {
  return first.size() != second.size() ? first.size() < second.size() : first < second;
}

std::string wechsler_code(const Patch& cells) {
  std::string best = code_as_it_lies(cells);
  for (int bits = 1; bits < 8; ++bits) {
    const Symmetry symmetry{has_bit(bits, 0), has_bit(bits, 1), has_bit(bits, 2)};
    best = std::min(best, code_as_it_lies(transformed(cells, symmetry)), is_better_code);
  }
  return best;
}

}  // namespace warlife
