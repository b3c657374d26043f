#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/context.hpp"
#include "core/text.hpp"
#include "io/pattern.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

/// `x = 3, y = 3, rule = B3/S23`. The rule comes last and may hold commas of its own.
void read_size_line(std::string_view line, PatternHeader& header) {
  FarPoint box;
  while (!line.empty() && line[0] != '#') {
    const std::size_t equals = std::min(line.find_first_of("=:"), line.size());
    const std::string key = lower_case(trim(line.substr(0, equals)));
    const std::vector<std::string_view> keys = {"x", "y", "rule", "rules",
                                                "h", "v", "skip", "fps"};  // the last are other viewers'
    if (equals == line.size() || std::ranges::count(keys, key) == 0) {
      throw InputError(
          fmt::format("cannot read {} in the header, which is like x = 3, y = 3, rule = B3/S23", in_quotes(line)));
    }
    line = trim(line.substr(equals + 1));
    if (key.starts_with("rule")) {
      header.rule = line.substr(0, line.find_last_not_of(",;") + 1);
      break;
    }
    const std::string_view value = line.substr(0, line.find_first_of(",; \t"));
    if (key == "x" || key == "y") {
      if (value.size() > 15 && is_digit(value[0])) throw InputError("too large: the header's size is beyond any world");
      (key == "x" ? box.x : box.y) = static_cast<std::int64_t>(parse_whole(value, 0, farthest));
    }
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(",; \t", value.size())));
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
    if (line.starts_with('#')) {
      read_comment(text, line, header);
    } else if (is_size_line(line) && !header.box) {
      const std::string place = text.locate(line.data());
      const std::string earlier = header.rule;
      in_context(place, [&] { read_size_line(line, header); });
      if (header.rule != earlier) header.rule_place = place;
    } else if (body.empty() || !line.empty()) {
      return body;
    }
  }
}

/// Takes one cell's letters off the text and returns its state.
int take_state(const Text& text, std::string_view& body, bool has_header) {
  const char* place = body.data();
  const char letter = body[0];
  body.remove_prefix(1);
  if (letter == 'b' || letter == '.') return 0;
  if (letter == 'o') return 1;
  if (letter >= 'A' && letter <= 'X') return letter - 'A' + 1;
  if (letter >= 'p' && letter <= 'y' && !body.empty() && body[0] >= 'A' && body[0] <= 'X') {
    const int state = 24 * (letter - 'o') + body[0] - 'A' + 1;
    body.remove_prefix(1);
    if (state <= 255) return state;
  } else if (has_header && letter >= 'x' && letter <= 'z') {
    return 1;  // old collections mark some living cells so
  }
  text.fail(place, fmt::format("{}RLE has no {}", has_header ? "" : "not a pattern: ", in_quotes({place, 1})));
}

void scan_cells(const Text& text, std::string_view body, const PatternHeader& header, const RunSink& sink) {
  const std::optional<FarPoint>& box = header.box;
  FarPoint at;
  std::int64_t count = 0;
  while (!body.empty() && body[0] != '!') {
    const char letter = body[0];
    const char* place = body.data();
    if (is_digit(letter)) {
      count = 10 * count + (letter - '0');
      if (count == 0 && (body.size() == 1 || !is_digit(body[1])))
        text.fail(place, "a run of 0 cells; a living cell is the letter o");
      body.remove_prefix(1);
    } else if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') {
      body.remove_prefix(1);
    } else if (letter == '#') {
      take_line(body);
    } else if (const std::int64_t length = std::max<std::int64_t>(1, std::exchange(count, 0)); letter == '$') {
      at = {0, at.y + length};
      body.remove_prefix(1);
    } else {
      if (const int state = take_state(text, body, box.has_value()); state != 0) sink(at, length, state, place);
      at.x += length;
    }
    if (std::max({count, at.x, at.y}) >= farthest / 2) text.fail(place, "too large: a run reaches beyond any world");
  }
  if (!body.empty()) return;
  // A missing ! is forgiven if all the rows are there, unless warlife wrote the file.
  const std::int64_t rows = at.y + (at.x > 0 || count > 0 ? 1 : 0);
  if (!box && at.y == 0) text.fail(text.content.data(), "not a pattern: it has no header, no $ and no !");
  if (count != 0 || !header.notes.empty() || (box && rows < box->y)) {
    text.fail(body.data(), fmt::format("truncated: the cells end without a !, in row {}{}", rows,
                                       box ? fmt::format(" of {}", box->y) : ""));
  }
}

}  // namespace

Pattern parse_rle(const Text& text, const HeaderReader& on_header) {
  PatternHeader header;
  const std::string_view body = read_header(text, header);
  // Only its letters say that a text without a header is RLE at all, so they are judged before its states.
  if (!header.box) scan_cells(text, body, header, [](FarPoint, std::int64_t, int, const char*) {});
  return draw_pattern(text, header, on_header, [&](const RunSink& sink) { scan_cells(text, body, header, sink); });
}

}  // namespace warlife
