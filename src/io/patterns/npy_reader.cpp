// NumPy's .npy: a signature, a version, the length of a header that is a Python dict, and then the numbers.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

std::uint64_t unsigned_from(std::string_view bytes, bool is_big_endian) {
  std::uint64_t number = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index)
    number = number << 8 | static_cast<std::uint8_t>(bytes[is_big_endian ? index : bytes.size() - 1 - index]);
  return number;
}

/// A dtype such as `<f8`.
struct NumberType {
  bool is_big_endian = false;
  char kind = 0;
  int bytes = 0;

  explicit NumberType(std::string_view name) {
    constexpr std::array known = {"b1", "i1", "i2", "i4", "i8",  "u1", "u2", "u4",
                                  "u8", "f2", "f4", "f8", "f16", "c8", "c16"};
    const std::string_view bare = name.substr(std::min(name.size(), name.find_first_not_of("<>|=")));
    if (std::ranges::count(known, bare) == 0)
      throw InputError("the array does not hold plain numbers; save it after .astype('uint8')");
    is_big_endian = name.starts_with('>');
    kind = bare[0];
    bytes = static_cast<int>(parse_whole(bare.substr(1), 1, 16));
  }

  [[nodiscard]] double value(std::string_view number) const {
    if (kind == 'f') return real(number);
    if (kind == 'c') return real(number.substr(bytes / 2)) == 0 ? real(number.substr(0, bytes / 2)) : NAN;
    const std::uint64_t bits = unsigned_from(number, is_big_endian);
    const int unused = 64 - 8 * bytes;
    if (kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    return static_cast<double>(kind == 'b' ? std::min<std::uint64_t>(bits, 1) : bits);
  }

 private:
  [[nodiscard]] double real(std::string_view number) const {
    const std::uint64_t bits = unsigned_from(number.substr(0, 8), is_big_endian);
    if (number.size() == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (number.size() == 8) return std::bit_cast<double>(bits);
    if (number.size() == 2) {
      const auto exponent = static_cast<int>(bits >> 10 & 31);
      const double size = std::ldexp((bits & 1023) + (exponent == 0 ? 0 : 1024), std::max(exponent, 1) - 25);
      return bits >> 15 != 0 ? -size : size;
    }
    // x86's long double: 64 bits of digits, then a sign and 15 bits of exponent.
    const auto top = static_cast<int>(unsigned_from(number.substr(8, 2), false));
    return std::ldexp(static_cast<double>(bits), (top & 0x7fff) - 16'446) * (top >> 15 != 0 ? -1 : 1);
  }
};

/// What follows `'key':` in the dict.
std::string_view entry_of(std::string_view dict, std::string_view key) {
  const std::size_t colon = dict.find(':', dict.find(key));
  if (colon == std::string_view::npos) throw InputError(fmt::format("damaged: its header has no {}", key));
  return trim(dict.substr(colon + 1));
}

/// The text after its opening bracket or quote, up to the first of the characters in `ends`.
std::string_view inside(std::string_view text, std::string_view ends) {
  return text.empty() ? text : text.substr(1, text.find_first_of(ends, 1) - 1);
}

Size size_from(std::string_view shape) {
  std::vector<std::uint64_t> sides;
  for (std::string_view side : split(shape, ',')) {
    if (side.ends_with('L')) side.remove_suffix(1);  // Python 2
    if (!side.empty()) sides.push_back(parse_whole(side, 0, farthest));
  }
  while (sides.size() > 2 && (sides.back() == 1 || sides.front() == 1))
    sides.erase(sides.back() == 1 ? sides.end() - 1 : sides.begin());
  if (sides.size() != 2)
    throw InputError(
        fmt::format("the array's shape is {}, and a pattern has two axes: rows and columns", in_quotes(shape)));
  if (sides[0] == 0 || sides[1] == 0) throw InputError("the array is empty");
  return checked_size(sides[1], sides[0]);
}

struct Array {
  NumberType type;
  Size size;
  bool is_by_columns;
  std::string_view numbers;

  [[nodiscard]] int state_at(int x, int y) const {
    const std::size_t index =
        is_by_columns ? std::size_t{1} * x * size.height + y : std::size_t{1} * y * size.width + x;
    if (type.bytes == 1 && type.kind == 'u') return static_cast<std::uint8_t>(numbers[index]);
    return state_from(type.value(numbers.substr(index * type.bytes, type.bytes)));
  }
};

Array read_array(std::string_view bytes) {
  constexpr const char* cut_short = "truncated: the array ends early";
  if (bytes.size() < 12) throw InputError(cut_short);
  const std::size_t length_bytes = bytes[6] == 1 ? 2 : 4;
  const std::size_t length = unsigned_from(bytes.substr(8, length_bytes), false);
  bytes.remove_prefix(8 + length_bytes);
  if (bytes.size() < length) throw InputError(cut_short);
  const std::string_view dict = bytes.substr(0, length);
  const Array array{NumberType(inside(entry_of(dict, "descr"), "'\"")), size_from(inside(entry_of(dict, "shape"), ")")),
                    entry_of(dict, "fortran_order").starts_with("True"), bytes.substr(length)};
  if (std::ssize(array.numbers) < array.size.area() * array.type.bytes) throw InputError(cut_short);
  return array;
}

}  // namespace

Pattern parse_npy(const Text& file, const HeaderReader& on_header) {
  const Array array = in_context(file.name, [&] { return read_array(file.content); });
  PatternHeader header;
  header.box = {array.size.width, array.size.height};
  header.board = Bounds{{}, *header.box};
  header.states_are_factions = true;
  if (std::ssize(array.numbers) > array.size.area() * array.type.bytes)
    header.notes.push_back(file.name + ": what follows the first array is left out");
  return draw_pattern(file, std::move(header), on_header, [&](const RunSink& sink) {
    const auto state_at = [&](int x, int y) {
      try {
        return array.state_at(x, y);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: at [{}, {}], {}", file.name, y, x, error.what()));
      }
    };
    scan_array(array.size, state_at, sink);
  });
}

}  // namespace warlife
