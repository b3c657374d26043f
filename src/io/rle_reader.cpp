#include <fmt/format.h>

#include <utility>

#include "core/context.hpp"
#include "core/text.hpp"
#include "io/rle.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

/// Farther than any world, and small enough that sums cannot overflow.
constexpr std::int64_t farthest = std::int64_t{1} << 40;

/// `x = 3, y = 3, rule = B3/S23`. The rule comes last and may hold commas of its own.
void read_size_line(std::string_view line, PatternHeader& header) {
  FarPoint box;
  while (!line.empty()) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) break;
    const std::string key = lower_case(trim(line.substr(0, equals)));
    line = trim(line.substr(equals + 1));
    if (key.starts_with("rule")) {
      header.rule = line;
      break;
    }
    const std::string_view value = line.substr(0, line.find_first_of(", \t"));
    if (key == "x" || key == "y")
      (key == "x" ? box.x : box.y) = static_cast<std::int64_t>(parse_whole(value, 0, farthest));
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(", \t", value.size())));
  }
  header.box = box;
}

bool is_size_line(std::string_view line) {
  return (line.starts_with('x') || line.starts_with('X')) && trim(line.substr(1)).starts_with('=');
}

/// Reads up to the cells, and returns them.
std::string_view read_header(const Text& text, PatternHeader& header) {
  for (std::string_view rest = text.content;;) {
    const std::string_view body = rest;
    const std::string_view line = trim(take_line(rest));
    if (is_size_line(line) && !header.box) {
      header.rule_place = text.locate(line.data());
      in_context(header.rule_place, [&] { read_size_line(line, header); });
    } else if (body.empty() || (!line.empty() && !line.starts_with('#'))) {
      return body;
    }
  }
}

void scan_cells(const Text& text, std::string_view body, const RunSink& sink) {
  FarPoint at;
  std::int64_t count = 0;
  const auto fail = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}", text.locate(body.data()), cause));
  };
  for (; !body.empty() && body[0] != '!'; body.remove_prefix(1)) {
    const char letter = body[0];
    if (is_digit(letter)) {
      count = 10 * count + (letter - '0');
      if (count > farthest) fail("too large: a run is longer than any world");
      continue;
    }
    if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') continue;
    const std::int64_t length = std::max<std::int64_t>(1, std::exchange(count, 0));
    if (letter == '$') {
      at = {0, at.y + length};
      continue;
    }
    int state = 0;
    if (letter >= 'p' && letter <= 'y' && body.size() > 1 && body[1] >= 'A' && body[1] <= 'X') {
      body.remove_prefix(1);
      state = 24 * (letter - 'o') + body[0] - 'A' + 1;
    } else if (letter >= 'A' && letter <= 'X') {
      state = letter - 'A' + 1;
    } else if (letter == 'o') {
      state = 1;
    } else if (letter != 'b' && letter != '.') {
      fail(fmt::format("not a pattern: RLE has no {}", in_quotes(body.substr(0, 1))));
    }
    if (state != 0) sink(at.x, at.y, length, state);
    at.x += length;
    if (at.x > farthest || at.y > farthest) fail("too large: the cells reach beyond any world");
  }
}

}  // namespace

Pattern parse_rle(const Text& text, States states) {
  PatternHeader header;
  const std::string_view body = read_header(text, header);
  return draw_pattern(text, header, states, [&](const RunSink& sink) { scan_cells(text, body, sink); });
}

}  // namespace warlife
