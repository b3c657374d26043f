#include "world/identify/apgcode.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"

namespace warlife {
namespace {

constexpr std::string_view wechsler_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int wechsler_rows = 5;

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
