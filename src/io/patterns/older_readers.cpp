// The formats of the programs before Golly, as Golly reads them: Life 1.05 and 1.06, XLife, dblife and MCell.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/rules/rule.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

// Life 1.05 has blocks of rows, each after a `#P` line with its corner. Life 1.06 has a line for each cell. XLife and
// Golly allow both in one file.

constexpr std::string_view living_letters = "*OoX";

FarPoint pair_on(const Text& text, std::string_view line) {
  if (const auto pair = read_pair(line)) return *pair;
  const bool is_long_number = is_made_of(line, "0123456789- \t") && line.size() > 15;
  text.fail(line.data(), fmt::format("expected a column and a row, not {}{}", in_quotes(line),
                                     is_long_number ? ", which is too large" : ""));
}

bool starts_block(std::string_view line) { return line.starts_with("#P") && (line.size() == 2 || !is_letter(line[2])); }

/// Calls `on_row(row, corner)` for each row of a block, and `on_cell(line)` for each line with a cell's place.
template <class RowVisitor, class CellVisitor>
void for_each_line(const Text& text, std::string_view lines, RowVisitor on_row, CellVisitor on_cell) {
  FarPoint corner;
  while (!lines.empty()) {
    const std::string_view indented = take_line(lines);
    const std::string_view line = trim(indented);
    if (starts_block(line)) corner = line.size() == 2 ? FarPoint{} : pair_on(text, line.substr(2));
    if (line.empty() || line[0] == '#' || line[0] == '!') continue;
    if (is_digit(line[0]) || line[0] == '-' || line[0] == '+') {
      on_cell(line);
    } else {
      on_row(std::string_view(indented.begin(), line.end()), corner);
      ++corner.y;
    }
  }
}

void scan_row(const Text& text, std::string_view row, FarPoint corner, const RunSink& sink) {
  for (std::size_t at = row.find_first_not_of(". "); at < row.size(); at = row.find_first_not_of(". ", at)) {
    const std::size_t end = std::min(row.size(), row.find_first_not_of(living_letters, at));
    if (end == at) text.fail(&row[at], fmt::format("a row of cells has . and *, not {}", in_quotes(row.substr(at))));
    sink({corner.x + static_cast<std::int64_t>(at), corner.y}, static_cast<std::int64_t>(end - at), 1, &row[at]);
    at = end;
  }
}

}  // namespace

bool has_life105_blocks(std::string_view text) {
  for (std::size_t at = text.find("#P"); at != std::string_view::npos; at = text.find("#P", at + 1)) {
    if (at != 0 && text[at - 1] != '\n') continue;
    std::string_view rest = text.substr(at + 2);
    const std::string_view corner = trim(take_line(rest));
    if (corner.empty() || read_pair(corner)) return true;
  }
  return false;
}

Pattern parse_life105(const Text& text, std::string_view part, const HeaderReader& on_header) {
  PatternHeader header;
  for (std::string_view rest = part; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (line.starts_with("#I ") || line.starts_with("#B "))
      text.fail(line.data(), "XLife's #I and #B include other patterns, which warlife does not do; save it as RLE");
    if (lower_case(line.substr(0, 7)) == "#life 1" && line.data() != trim(part).data()) {
      header.notes.push_back(text.locate(line.data()) + ": a second pattern is left out");
      part = {part.begin(), line.begin()};
      break;
    }
    if (line.starts_with('#') || line.starts_with('!')) read_comment(text, line, header);
  }

  // If the file is just one block of rows from (0, 0), those give its box. Otherwise its coordinates are Golly's.
  FarPoint box;
  for_each_line(
      text, part,
      [&](std::string_view row, FarPoint corner) {
        if (corner.x != 0 || corner.y != box.y) header.position = FarPoint{};
        box = {std::max<std::int64_t>(box.x, std::ssize(row)), box.y + 1};
      },
      [&](std::string_view) { header.position = FarPoint{}; });
  if (!header.position) header.box = box;
  header.is_list = box.y == 0;

  return draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    for_each_line(
        text, part, [&](std::string_view row, FarPoint corner) { scan_row(text, row, corner, sink); },
        [&](std::string_view line) { sink(pair_on(text, line), 1, 1, line.data()); });
  });
}

namespace {

// David Bell's dblife format: plaintext with counts, as in `23.O15.3O`, and commands that move a cursor.

bool is_dblife_row(std::string_view line) { return is_made_of(line, "0123456789.O \t"); }

/// Such as `5k10h@!`.
bool is_cursor_command(std::string_view line) { return !is_dblife_row(line) && is_made_of(line, "0123456789hjkl@! "); }

}  // namespace

bool is_dblife(std::string_view text) {
  if (!trim(text).starts_with('!') || text.find('O') == std::string_view::npos) return false;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with('!')) continue;
    if (is_cursor_command(line)) return true;
    const bool has_count = std::ranges::any_of(line, [](char letter) { return letter > '1' && letter <= '9'; });
    if (has_count && is_dblife_row(line) && line.ends_with('O')) return true;
  }
  return false;
}

Pattern parse_dblife(const Text& text, const HeaderReader& on_header) {
  PatternHeader header;
  bool has_rows = false;
  for (std::string_view rest = text.content; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (line.starts_with('!')) {
      read_comment(text, line, header);
    } else if (is_dblife_row(line)) {
      has_rows = has_rows || !line.empty();
    } else if (has_rows || !is_cursor_command(line)) {
      text.fail(line.data(), fmt::format("dblife's command {} is not one that warlife runs", in_quotes(line)));
    }
  }
  return draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    std::int64_t y = 0;
    for (std::string_view rest = text.content; !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (!is_dblife_row(line)) continue;
      std::int64_t x = 0;
      std::int64_t count = 0;
      for (const char& letter : line) {
        if (is_digit(letter)) count = 10 * count + (letter - '0');
        if (std::max(count, x) >= farthest / 2) text.fail(&letter, "too large: a run reaches beyond any world");
        if (letter != '.' && letter != 'O') continue;
        const std::int64_t length = std::max<std::int64_t>(1, std::exchange(count, 0));
        if (letter == 'O') sink({x, y}, length, 1, &letter);
        x += length;
      }
      ++y;
    }
  });
}

namespace {

// MCell's format: a line for each setting, and runs of cells in the lines that start with #L.

/// Calls `visit(key, value)` for each line such as `#RULE 23/3`.
template <class Visitor>
void for_each_setting(std::string_view lines, Visitor visit) {
  while (!lines.empty()) {
    const std::string_view line = trim(take_line(lines));
    const std::string_view key = line.substr(0, line.find_first_of(" \t"));
    visit(key, trim(line.substr(key.size())));
  }
}

/// States 1 to 24 are the letters A to X. A small letter from a to j before one adds a multiple of 24.
void scan_mcell_runs(const Text& text, std::string_view lines, const RunSink& sink) {
  FarPoint at;
  std::int64_t count = 0;
  int high = 0;
  for_each_setting(lines, [&](std::string_view key, std::string_view runs) {
    if (key != "#L") return;
    for (const char& letter : runs) {
      if (is_digit(letter)) {
        count = 10 * count + (letter - '0');
      } else if (letter >= 'a' && letter <= 'j') {
        high = 24 * (letter - 'a' + 1);
      } else if (letter != ' ') {
        const std::int64_t length = std::max<std::int64_t>(1, std::exchange(count, 0));
        if (letter >= 'A' && letter <= 'X') {
          sink(at, length, std::min(255, std::exchange(high, 0) + letter - 'A' + 1), &letter);
        } else if (letter != '.' && letter != '$') {
          text.fail(&letter, fmt::format("MCell's cells have no {}", in_quotes({&letter, 1})));
        }
        at = letter == '$' ? FarPoint{0, at.y + length} : FarPoint{at.x + length, at.y};
      }
      if (std::max({count, at.x, at.y}) >= farthest / 2)
        text.fail(&letter, "too large: a run reaches beyond any world");
    }
  });
}

// The two rule tables that Golly takes for Life.
constexpr std::string_view life_table = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
constexpr std::string_view history_table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

}  // namespace

Pattern parse_mcell(const Text& text, std::string_view part, const HeaderReader& on_header) {
  PatternHeader header;
  std::string_view game = "Life";
  std::optional<Size> board;
  bool wraps = false;
  for_each_setting(part, [&](std::string_view key, std::string_view value) {
    if (key == "#GAME") game = value;
    if (key == "#D") header.add_comment(value);
    if (key == "#WRAP") wraps = value != "0";
    if (key == "#BOARD") board = in_context(text.locate(key.data()), [&] { return parse_size(value); });
    if (key == "#DIV" && value.starts_with("#SYSTEM,act=1"))
      header.notes.push_back(text.locate(key.data()) + ": MCell's diversities, such as noise, are left out");
    if ((key != "#RULE" && key != "#GOLLY") || !header.rule.empty()) return;
    header.rule = value;
    header.rule_place = text.locate(key.data());
    if (key == "#GOLLY") game = "Life";
  });
  if (header.rule.starts_with(history_table)) {
    header.rule = "LifeHistory";
  } else if (header.rule.starts_with(life_table)) {
    header.rule = "Life";
  } else if (game != "Life" && game != "Generations" && game != "Larger than Life") {
    header.rule = fmt::format("MCell's {}", game);  // its numbers could pass for a Life-like rule
  }
  if (board) header.rule += fmt::format(":{}{},{}", wraps ? 'T' : 'P', board->width, board->height);

  // In the game of Life, states above 1 are only colours.
  const bool has_states = has_marked_states(header) || is_fading_rule(header.rule_name());
  Pattern pattern = draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    scan_mcell_runs(text, part, [&](FarPoint start, std::int64_t length, int state, const char* place) {
      sink(start, length, has_states ? state : 1, place);
    });
  });
  if (board) {
    const auto corner = [](int side, int cells) { return (side + 1 - cells) / 2 - side / 2; };
    const Size size = pattern.cells.size();
    pattern.header.position = {corner(board->width, size.width), corner(board->height, size.height)};
  }
  return pattern;
}

}  // namespace warlife
