// RLE: an optional header, `x = 3, y = 3, rule = B3/S23`, and then runs, each an optional count and a letter. `b` and
// `.` are empty, `o` is state 1, A to X are states 1 to 24, and a prefix from p to y adds a multiple of 24. `$` ends a
// row and `!` the pattern. The reader forgives what pasting does to that: wrapped or joined lines, and stray
// punctuation.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

/// Punctuation that source code and Markdown leave between runs, and that is skipped.
constexpr std::string_view ignored_punctuation = "\"'`\\*_/|;%+,-()";

bool is_rule(std::string_view text) {
  PatternHeader header;
  header.rule = text;
  try {
    parse_rule(unmarked_rule_name(header));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Takes the rule off the rest of a header. A name may have spaces in it, but other keys or the cells may follow too,
/// so the rule is the longest run of leading words that parses as one.
std::string_view take_rule(std::string_view& rest) {
  std::string_view line = rest.substr(0, rest.find('\n'));
  if (trim(line).empty()) {  // a mail may have wrapped the line here
    const std::string_view next = trim(rest);
    line = next.substr(0, next.find('\n'));
    if (!is_rule(line.substr(0, line.find(' ')))) return {};
  }
  line = trim(line.substr(0, line.find_first_of("\"`")));
  std::string_view first;
  std::string_view longest;
  for (std::size_t end = 0, words = 0; end < line.size() && words < 8; ++words) {
    end = std::min(line.size(), line.find_first_of(" \t", line.find_first_not_of(" \t", end)));
    const std::string_view start = line.substr(0, line.substr(0, end).find_last_not_of(",;'*\\") + 1);
    // After the colon only the grid's height can follow a space.
    const bool is_past_grid =
        longest.find(':') != std::string_view::npos &&
        !(line.substr(longest.size()).starts_with(',') && is_made_of(start.substr(longest.size()), ", 0123456789"));
    if (is_past_grid) break;
    if (words == 0) first = start;
    if (is_rule(start)) longest = start;
  }
  if (longest.empty()) longest = line.find_first_of("$!=") != std::string_view::npos ? first : line;
  rest = {longest.end(), rest.end()};
  return longest;
}

/// Takes `x = 3, y = 3, rule = B3/S23` off the text. The cells may follow on the same line.
void take_size_line(const Text& text, std::string_view& rest, PatternHeader& header) {
  constexpr std::array keys = {"x", "y", "rule", "rules", "h", "v", "skip", "fps"};  // the last are other viewers'
  FarPoint box;
  while (true) {
    const std::string_view next = rest.substr(std::min(rest.size(), rest.find_first_not_of(",; \t\n")));
    const std::string_view key(next.begin(), std::ranges::find_if_not(next, is_letter));
    const std::size_t equals = next.find_first_not_of(" \t", key.size());
    if (key.empty() || equals == std::string_view::npos || (next[equals] != '=' && next[equals] != ':')) break;
    const std::string name = lower_case(key);
    if (std::ranges::count(keys, name) == 0) {
      text.fail(key.data(), fmt::format("cannot read {} in the header, which is like x = 3, y = 3, rule = B3/S23",
                                        in_quotes(next.substr(0, next.find('\n')))));
    }
    rest = next.substr(equals + 1);
    if (name.starts_with("rule")) {
      header.rule = take_rule(rest);
      header.rule_place = text.locate(key.data());
      if (header.rule.find('$') != std::string::npos)
        text.fail(key.data(), "the rule runs into the cells; put a space after it");
      continue;
    }
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t")));
    const std::string_view value = rest.substr(0, rest.find_first_of(",; \t\n\"'`*\\"));
    rest.remove_prefix(value.size());
    if (name != "x" && name != "y") continue;
    if (value.size() > 15 && is_digit(value[0]))
      text.fail(key.data(), "too large: the header's size is beyond any world");
    (name == "x" ? box.x : box.y) =
        static_cast<std::int64_t>(in_context(text.locate(key.data()), [&] { return parse_whole(value, 0, farthest); }));
  }
  header.box = box;
}

void read_comments(const Text& text, std::string_view lines, PatternHeader& header) {
  while (!lines.empty()) {
    std::string_view line = trim(take_line(lines));
    line = trim(line.substr(std::min(line.size(), line.find_first_not_of(ignored_punctuation))));
    if (line.starts_with('#')) read_comment(text, line, header);
  }
}

/// For a pattern that names no rule: takes one such as B36/S23 from the prose or the code beside it.
void adopt_rule_from(const Text& text, std::string_view lines, PatternHeader& header) {
  while (!lines.empty() && header.rule.empty()) {
    std::string_view line = trim(take_line(lines));
    if (line.starts_with('#')) continue;
    while (!line.empty() && header.rule.empty()) {
      const std::string_view word = line.substr(0, line.find_first_of(" \t\"'`=&(),.:;"));
      line.remove_prefix(std::min(line.size(), word.size() + 1));
      if (word.size() < 4 || (word[0] | 0x20) != 'b' || word.find('/') == std::string_view::npos || !is_rule(word))
        continue;
      header.rule = word;
      header.rule_place = text.locate(word.data());
      header.notes.push_back(
          fmt::format("{}: the rule {} is taken from the text beside the cells", header.rule_place, word));
    }
  }
}

/// Reads the comments and the header, and returns the text from the first cell on.
std::string_view read_header(const Text& text, std::size_t start, PatternHeader& header) {
  std::string_view rest = std::string_view(text.content).substr(start);
  const bool has_header = (rest[0] | 0x20) == 'x' && trim(rest.substr(1)).starts_with('=');
  const std::string_view before = std::string_view(text.content).substr(0, start);
  read_comments(text, before, header);
  if (has_header) take_size_line(text, rest, header);
  while (trim(rest).starts_with('#')) {
    rest = rest.substr(rest.find('#'));
    read_comment(text, trim(take_line(rest)), header);
  }
  // Golly's own files end in free text, so after the cells only the same line counts.
  const std::string_view after = rest.substr(std::min(rest.size(), rest.find('!')));
  adopt_rule_from(text, before, header);
  if (lower_case(after.substr(0, after.find('\n')).substr(0, 40)).find("rule") != std::string::npos)
    adopt_rule_from(text, after.substr(0, after.find('\n')), header);
  for (std::string_view lines = after.substr(std::min(after.size(), after.find('\n'))); !lines.empty();)
    header.add_comment(trim(take_line(lines)));
  return rest;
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
  } else if (has_header && letter >= 'p' && letter <= 'z') {
    return 1;  // old collections mark some living cells so
  }
  text.fail(place, fmt::format("{}RLE has no {}", has_header ? "" : "not a pattern: ", in_quotes({place, 1})));
}

/// Hands the sink each run of living cells, and returns the text after the `!`.
std::string_view scan_cells(const Text& text, std::string_view body, const PatternHeader& header, const RunSink& sink) {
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
    } else if (letter == ' ' || letter == '\t' || letter == '\n') {
      body.remove_prefix(1);
    } else if (letter == '#') {
      take_line(body);
    } else if (!is_letter(letter) && letter != '$' && letter != '.' &&
               ignored_punctuation.find(letter) != std::string_view::npos) {
      if (count != 0 && (letter == ',' || letter == '-'))
        text.fail(place, fmt::format("RLE has no {} after a count", in_quotes({place, 1})));
      body.remove_prefix(1);
    } else if (const std::int64_t length = std::max<std::int64_t>(1, std::exchange(count, 0)); letter == '$') {
      at = {0, at.y + length};
      body.remove_prefix(1);
    } else {
      if (const int state = take_state(text, body, box.has_value()); state != 0) sink(at, length, state, place);
      at.x += length;
    }
    if (std::max({count, at.x, at.y}) >= farthest / 2) text.fail(place, "too large: a run reaches beyond any world");
  }
  if (!body.empty()) return body.substr(1);
  // A missing ! is forgiven if all the rows are there, unless warlife wrote the file.
  const std::int64_t rows = at.y + (at.x > 0 || count > 0 ? 1 : 0);
  if (!box && at.y == 0) text.fail(text.content.data(), "not a pattern: it has no header, no $ and no !");
  if (count != 0 || !header.own_comments.empty() || (box && rows < box->y)) {
    text.fail(body.data(), fmt::format("truncated: the cells end without a !, in row {}{}", rows,
                                       box ? fmt::format(" of {}", box->y) : ""));
  }
  return body;
}

}  // namespace

Pattern parse_rle(const Text& text, std::size_t start, const HeaderReader& on_header) {
  PatternHeader header;
  const std::string_view body = read_header(text, start, header);
  // A text without a header may not be RLE at all. Its syntax is checked first, so that the error says so instead of
  // complaining of a state.
  if (!header.box) scan_cells(text, body, header, [](FarPoint, std::int64_t, int, const char*) {});
  std::string_view after;
  Pattern pattern =
      draw_pattern(text, header, on_header, [&](const RunSink& sink) { after = scan_cells(text, body, header, sink); });
  const FarPoint end{pattern.offset.x + pattern.cells.size().width, pattern.offset.y + pattern.cells.size().height};
  if (const auto box = header.box; box && box->x != 0 && (end.x > box->x || end.y > box->y)) {
    pattern.header.notes.push_back(fmt::format("{}: the cells span {} x {}, more than the header's {} x {}",
                                               text.locate(&text.content[start]), end.x, end.y, box->x, box->y));
  }
  if (const auto second = find_rle(after); second && after.find_first_of("$o", *second) != std::string_view::npos)
    pattern.header.notes.push_back(text.locate(&after[*second]) + ": a second pattern is left out");
  return pattern;
}

// Finding RLE amid other text, such as a forum post or source code. In order of preference, it starts at:
//
// 1. Several rows of cells with nothing but comments before them.
// 2. A header, `x = ...`, outside a comment.
// 3. A single row of cells with nothing but comments before it.
// 4. Words of two-state runs that end in `!`, anywhere in prose.

namespace {

constexpr auto none = std::string_view::npos;

bool starts_comment(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t\"'`*/|;%-");
  return first != none && (line[first] == '#' || line[first] == '!');
}

/// Where an RLE header starts in the line: at `x = 3, y =` anywhere, or at `x =` and a number at the line's start.
std::size_t header_in(std::string_view line) {
  for (std::size_t equals = line.find('='); equals != none; equals = line.find('=', equals + 1)) {
    const std::size_t x = line.substr(0, equals).find_last_not_of(" \t");
    if (x == none || (line[x] != 'x' && line[x] != 'X') || (x > 0 && is_letter(line[x - 1]))) continue;
    const std::string_view value = trim(line.substr(equals + 1));
    if (value.empty() || !(is_digit(value[0]) || value[0] == '-')) continue;
    const std::size_t next = value.find_first_not_of("-0123456789,; \t");
    const bool has_y =
        next != none && (value[next] == 'y' || value[next] == 'Y') && trim(value.substr(next + 1)).starts_with('=');
    if (has_y || x == line.find_first_not_of(" \t")) return x;
  }
  return none;
}

std::size_t find_header(std::string_view text) {
  // A web page can run the comments, the header and the cells together into one line.
  const bool is_one_line = trim(text).find('\n') == none;
  for (std::size_t equals = text.find('='); equals != none; equals = text.find('=', text.find('\n', equals))) {
    std::string_view rest = text.substr(text.rfind('\n', equals) + 1);
    const std::string_view line = take_line(rest);
    const std::size_t x = header_in(line);
    if (x != none && (!starts_comment(line) || (is_one_line && line.find('!', x) != none)))
      return line.data() + x - text.data();
  }
  return none;
}

/// Cells with nothing but comments before them, up to a `!` or the end. Empty if that is not what the text holds.
std::string_view leading_cells(std::string_view text) {
  const char* start = nullptr;
  bool has_letters = false;
  bool has_counts = false;
  bool has_rows = false;
  bool is_two_states = true;
  bool is_many_states = true;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    const bool is_title = start == nullptr && is_made_of(line, "0123456789") && !rest.empty();
    if (line.empty() || line[0] == '#' || is_title) continue;
    const std::string_view cells = line.substr(0, line.find('!'));
    if (!is_made_of(cells, "bo$0123456789. \tABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy")) return {};
    if (start == nullptr) start = line.data();
    has_letters = has_letters || std::ranges::any_of(cells, is_letter);
    has_counts = has_counts || std::ranges::any_of(cells, is_digit);
    has_rows = has_rows || cells.find('$') != none;
    is_two_states = is_two_states && is_made_of(cells, "bo$0123456789 \t");
    is_many_states = is_many_states && is_made_of(cells, "ABCDEFGHIJKLMNOPQRSTUVWXp$0123456789. \t");
    if (cells.size() == line.size()) continue;
    // A line that starts with ! is more likely a comment of plaintext, and a ! among dots a cell.
    const bool is_all = line.data() == start && line.size() == cells.size() + 1 && trim(rest).empty();
    const bool is_one_row =
        (is_two_states || is_many_states) && (is_all || (has_letters && (!cells.empty() || has_counts)));
    return has_rows || is_one_row ? std::string_view(start, cells.data() + cells.size() + 1) : std::string_view();
  }
  return has_letters && has_rows ? std::string_view(start, text.data() + text.size()) : std::string_view();
}

/// Finds two-state RLE in a sentence or a line of code, by walking back from each `!` over the words that are runs.
std::size_t find_cells_in_prose(std::string_view text) {
  for (std::size_t end = text.find('!'); end != none; end = text.find('!', end + 1)) {
    std::size_t start = none;
    for (std::size_t word_end = end; word_end != 0;) {
      const std::size_t before = text.find_last_of(" \t\n\"'`(=:*!", word_end - 1);
      const std::string_view word = text.substr(before + 1, word_end - before - 1);
      // A word with a $ belongs to the cells even if it is damaged, so that the reader refuses it.
      if (word.find('$') == none && !is_made_of(word, "bo0123456789") && word != "+") break;
      if (!is_made_of(word, "0123456789+")) start = before + 1;
      if (before == none || std::string_view("(=:*!").find(text[before]) != none) break;
      word_end = before;
    }
    if (start == none) continue;
    const std::string_view cells = text.substr(start, end - start);
    if (cells.find('$') == none || cells.find('o') == none) continue;
    if (!starts_comment(text.substr(text.rfind('\n', start) + 1))) return start;
    end = std::min(text.size(), text.find('\n', end));
  }
  return none;
}

}  // namespace

std::optional<std::size_t> find_rle(std::string_view text) {
  const std::string_view cells = leading_cells(text);
  // A title in capitals can look like one row of cells, so a header is preferred to cells without a `$`.
  std::size_t start = cells.find('$') != none ? none : find_header(text);
  if (start == none && !cells.empty()) start = cells.data() - text.data();
  if (start == none) start = find_cells_in_prose(text);
  return start == none ? std::nullopt : std::optional(start);
}

}  // namespace warlife
