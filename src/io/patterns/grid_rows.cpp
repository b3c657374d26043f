// Which parts of a text are the rows of its grid. The rules, in order:
//
// | The text has                                  | The rows are                                |
// |-----------------------------------------------|---------------------------------------------|
// | A wall of one symbol around cells of another  | What is inside it                           |
// | Lines that start with `#` or `!`              | The others, unless the grid is drawn in it  |
// | Brackets or quotes on all its lines but one   | The innermost lists, or the quoted strings  |
// | Prose                                         | The longest run of lines without any        |
// | Rulers, and bars at both ends of the lines    | What is between them                        |

#include "io/patterns/grid_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>

#include "core/limits.hpp"
#include "io/patterns/pattern_readers.hpp"

namespace warlife {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::u32string_view punctuation = U",;|\"'";

/// Whether a character is a letter in any script, roughly. Signs, shapes and emoji are not letters.
bool is_any_letter(char32_t code) {
  return code < 0x80 ? is_letter(static_cast<char>(code))
                     : (code >= 0xc0 && code < 0x2000 && code != U'×') || (code >= 0x3040 && code < 0xe000);
}

/// Whether a line is text rather than cells. A row is mostly dots or numbers, or else has few different letters: two in
/// a word, four in all, and none beside `=` or `:`.
bool is_prose(std::string_view line) {
  if (is_made_of(line, ".*OoX01, ") || 2 * std::ranges::count(line, '.') >= std::ssize(trim(line))) return false;
  std::int64_t lead_of_cells = 0;
  std::u32string letters;
  bool has_word = false;
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view field = rest.substr(0, rest.find_first_of(",;|\t "));
    rest.remove_prefix(std::min(rest.size(), field.size() + 1));
    const bool is_cell = number_in(field) || is_made_of(field, ".#*");
    if (!field.empty()) lead_of_cells += is_cell ? 1 : -1;
    if (is_cell || is_made_of(field, "OoXxb") || letters.size() > 4) continue;
    std::u32string own = symbols_in(field);
    std::erase_if(own, std::not_fn(is_any_letter));
    has_word = has_word || own.size() > 2;
    for (const char32_t letter : own) letters.append(letters.find(letter) == nowhere ? 1 : 0, letter);
  }
  const bool is_statement = !letters.empty() && symbols_in(line).size() > 2 && line.find_first_of("=:") != nowhere;
  return lead_of_cells <= 0 && (has_word || letters.size() > 4 || is_statement);
}

/// The first few symbols of those lines that `counts` picks, without punctuation.
template <class Picker>
std::u32string symbols_of_lines(const Rows& lines, Picker counts) {
  std::u32string symbols(punctuation);
  for (const std::string_view line : lines) {
    if (symbols.size() < 16 && counts(line)) symbols += symbols_in(line, symbols);
  }
  return symbols.substr(punctuation.size());
}

/// Removes a wall such as that of `#####`, `# o #`, `#####`. Returns whether there was one.
bool remove_wall(Rows& lines) {
  const std::string_view wall = lines.front();
  if (lines.size() < 3 || wall.size() < 3 || wall != lines.back() || symbols_in(wall).size() != 1) return false;
  Rows inside(lines.begin() + 1, lines.end() - 1);
  for (std::string_view& line : inside) {
    if (!is_made_of(wall, "#+=") || line.size() != wall.size() || line[0] != wall[0] || line.back() != wall[0])
      return false;
    line = line.substr(1, line.size() - 2);
  }
  const std::u32string symbols = symbols_of_lines(inside, std::not_fn(is_blank));
  if (symbols.find(wall[0]) != nowhere || symbols.find_first_of(U"OoXx*@1") == nowhere) return false;
  lines = inside;
  return true;
}

/// Reads and removes the lines that start with the mark, and returns whether there were any. But the mark may be one
/// of the grid's two symbols, and a line of only those is then a row.
bool remove_comments(const Text& text, char mark, Rows& lines, PatternHeader& header) {
  const auto is_marked = [&](std::string_view line) { return trim(line).starts_with(mark); };
  if (std::ranges::none_of(lines, is_marked)) return false;
  std::u32string others = symbols_of_lines(lines, [](std::string_view line) {
    return !trim(line).starts_with('#') && !trim(line).starts_with('!') && !is_prose(line);
  });
  const bool is_used = std::erase(others, mark) != 0;
  const bool is_drawn = others.size() <= 1 && (is_used || (mark == '#' && others.find_first_of(U"OoX*") != 0));
  const auto is_row = [&](std::string_view line) {
    constexpr std::array spreadsheet_errors = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    if (std::ranges::any_of(spreadsheet_errors, [&](const char* error) { return line.starts_with(error); }))
      return true;
    const std::u32string own = symbols_in(line, std::u32string(punctuation) + char32_t(mark) + others);
    const bool is_bare_key = line.size() == 2 && is_letter(line[1]);  // such as #C
    return is_drawn && own.size() <= (others.empty() && !is_bare_key ? 1U : 0U);
  };
  return 0 != std::erase_if(lines, [&](std::string_view line) {
           if (!is_marked(line) || is_row(trim(line))) return false;
           read_comment(text, trim(line), header);
           return true;
         });
}

/// Counts, up to 2, the lines that could be rows as they stand: not prose, and with no brackets or quotes in or around
/// them.
std::size_t count_bare_rows(const Rows& lines) {
  std::size_t count = 0;
  std::int64_t depth = 0;
  for (const std::string_view line : lines) {
    const bool is_bare = depth <= 0 && !is_blank(line) && line.find_first_of("[]{}()\"'") == nowhere;
    if (is_bare && !is_prose(line) && ++count > 1) break;
    for (const char letter : line)
      depth += static_cast<int>(letter == '[' || letter == '{') - static_cast<int>(letter == ']' || letter == '}');
  }
  return count;
}

/// The lists that hold no other, without those of `grid[3][3]`, R's labels such as `[1,]`, and remarks. Throws
/// InputError unless they all lie in one list, or in none. Sets `is_nested` in the first case.
Rows innermost_lists(const Text& text, std::string_view part, bool& is_nested) {
  Rows lists;
  std::vector<std::size_t> open;  // the brackets around the place
  std::size_t parent = nowhere;
  std::size_t start = nowhere;  // of a list with no bracket in it so far
  std::size_t name_end = nowhere;
  for (std::size_t at = part.find_first_of("[{("); at != nowhere; at = part.find_first_of("[]{}()", at + 1)) {
    if (is_made_of(part.substr(at, 1), "[{(")) {
      if (open.size() == 100) text.fail(&part[at], "not a pattern: its brackets are nested too deeply");
      open.push_back(start = at);
      continue;
    }
    if (!open.empty()) open.pop_back();
    if (start == nowhere) continue;
    const std::string_view list = part.substr(start + 1, at - start - 1);
    if (start > 0 && (is_letter(part[start - 1]) || start == name_end)) name_end = at + 1;
    start = nowhere;
    const bool is_label = std::ranges::count(list, ',') == 1 && (list.starts_with(',') || list.ends_with(','));
    if (name_end == at + 1 || is_label || (list.find('\n') == nowhere && is_prose(list))) continue;
    const std::size_t holder = open.empty() ? nowhere : open.back();
    if (std::exchange(parent, holder) != holder && !lists.empty())
      text.fail(list.data(),
                "these lists have more than two axes, or are several arrays; a pattern has rows and columns");
    if (list.find(" ...") != nowhere && std::ranges::any_of(list, is_digit))
      text.fail(list.data(), "truncated: the ... stands for cells that were not printed; save the array as .npy");
    lists.push_back(list);
  }
  if (!open.empty() && !lists.empty()) text.fail(lists.back().data(), "truncated: a bracket is not closed");
  is_nested = parent != nowhere && part[parent] != '(';
  return lists;
}

/// The quoted strings in the text, if there are several of one length and all could be rows. Otherwise nothing.
Rows quoted_strings(std::string_view text) {
  Rows strings;
  for (std::size_t open = text.find_first_of("\"'"); open != nowhere;) {
    const std::size_t close = text.find(text[open], open + 1);
    const std::string_view string = text.substr(open + 1, close - open - 1);
    // Quoted fields of a table are no rows, and neither is the text between two apostrophes.
    const bool is_field =
        string.size() < 2 || (number_in(string) && !is_made_of(string, "0123456789") && !is_made_of(string, ".0"));
    const bool is_in_word = open > 0 && is_letter(text[open - 1]);
    if (close == nowhere || is_field || is_in_word || string.find('\n') != nowhere) return {};
    if (count_characters(strings.emplace_back(string)) != count_characters(strings[0])) return {};
    open = text.find_first_of("\"'", close + 1);
  }
  return strings.size() > 1 ? strings : Rows{};
}

/// Rows as programs write them: nested lists, a list of strings, or a matrix in one pair of brackets.
GridRows listed_rows(const Text& text, std::string_view part) {
  bool is_nested = false;
  const Rows lists = innermost_lists(text, part, is_nested);
  const auto is_one_cell = [](std::string_view list) { return count_characters(list) <= 1; };  // such as [x] or [ ]
  if (lists.size() > 1) return {std::ranges::all_of(lists, is_one_cell) ? Rows{} : lists};
  Rows rows = quoted_strings(lists.empty() ? part : lists[0]);
  if (!rows.empty() || lists.empty()) return {rows};
  rows = split(lists[0], trim(lists[0]).find('\n') != nowhere ? '\n' : ';');
  std::erase(rows, "");
  for (std::string_view& row : rows) row = row.substr(0, row.find_last_not_of(';') + 1);
  return {.rows = rows, .is_flat = !is_nested && lists[0].find(';') == nowhere};
}

/// Keeps the longest run of lines with no prose in it.
void remove_prose(const Text& text, Rows& lines, PatternHeader& header) {
  std::span<const std::string_view> best;
  int runs = 0;
  for (auto start = lines.begin(); start != lines.end();) {
    const auto prose = std::find_if(start, lines.end(), is_prose);
    if (start == lines.begin() && prose == lines.end()) return;
    const auto first = std::find_if_not(start, prose, is_blank);
    const auto last = std::find_if_not(std::reverse_iterator(prose), std::reverse_iterator(first), is_blank).base();
    runs += static_cast<int>(last - first > 1);
    if (last - first > std::ssize(best)) best = {first, last};
    start = prose == lines.end() ? prose : prose + 1;
  }
  if (best.empty()) text.fail(lines.front().data(), "not a pattern: it has no RLE, no apgcode and no grid of cells");
  header.notes.push_back(fmt::format("{}: the grid's {} rows start here; {} left out", text.locate(best.front().data()),
                                     best.size(), runs > 1 ? "a second pattern is" : "the text around them is"));
  lines = Rows(best.begin(), best.end());
}

/// Whether a line is a horizontal rule of a table or a frame, such as `+---+` or `|---|:-:|`.
bool is_ruler(std::string_view line) {
  const auto is_of_box = [](char32_t symbol) { return symbol >= U'─' && symbol <= U'╿'; };
  return trim(line).size() > 2 && std::ranges::all_of(symbols_in(line, U"+-=|:_~"), is_of_box) &&
         !symbols_in(line, U"|│║").empty();
}

/// Removes rulers, and the bars at both ends of the rows. Returns whether the rows lay between bars.
bool remove_frame(Rows& lines) {
  if (std::ranges::any_of(lines, is_ruler)) {
    // A line in the grid's own symbols is a row, such as `---` above `-O-`.
    const std::u32string drawn = symbols_of_lines(lines, std::not_fn(is_ruler));
    std::erase_if(lines, [&](std::string_view line) {
      if (drawn.empty() || !is_ruler(line)) return false;
      const std::string_view inside = trim(line).substr(1, trim(line).size() - 2);
      const bool has_joints = inside.find('|') != nowhere || (trim(line)[0] == '+' && drawn.find('+') == nowhere);
      if (has_joints && line.find("---") != nowhere) return true;
      return drawn.size() > 1 && symbols_in(line).find_first_of(drawn) == nowhere;
    });
  }
  for (const std::string_view bar : {"|", "│", "║"}) {
    const auto is_framed = [&](std::string_view line) {
      return trim(line).size() > 2 * bar.size() && trim(line).starts_with(bar) && trim(line).ends_with(bar);
    };
    if (!std::ranges::all_of(lines, is_framed)) continue;
    for (std::string_view& line : lines) line = trim(line).substr(bar.size(), trim(line).size() - 2 * bar.size());
    return true;
  }
  return false;
}

/// Without the blank lines at either end. The first line keeps its indent, and the last its empty fields.
Rows grid_lines(const Text& text) {
  const std::string_view content = text.content;
  const char* const blanks = trim(content.substr(0, 4096)).find('\t') != nowhere ? " \n" : " \t\n";
  const std::size_t first = content.find_first_not_of(blanks);
  if (first == nowhere) throw InputError(text.name + ": not a pattern: it is empty but for markup");
  std::string_view rest = content.substr(0, content.find('\n', content.find_last_not_of(blanks)));
  rest.remove_prefix(rest.rfind('\n', first) + 1);
  const std::int64_t count = std::ranges::count(rest, '\n') + 1;
  check_memory(4 * count * std::int64_t{sizeof(std::string_view)}, text.name);
  Rows lines;
  lines.reserve(count);
  while (!rest.empty()) lines.push_back(take_line(rest));
  return lines;
}

}  // namespace

std::u32string symbols_in(std::string_view text, std::u32string_view ignored) {
  std::u32string symbols;
  std::array<bool, 0x80> seen{};
  seen[' '] = seen['\t'] = seen['\n'] = true;
  while (!text.empty() && symbols.size() < 8) {
    const bool is_ascii = static_cast<unsigned char>(text[0]) < 0x80;
    const Character next = is_ascii ? Character{static_cast<char32_t>(text[0]), 1} : first_character(text);
    const bool is_new = is_ascii ? !std::exchange(seen[next.code], true) : symbols.find(next.code) == nowhere;
    if (is_new && ignored.find(next.code) == nowhere) symbols += next.code;
    text.remove_prefix(std::max<std::size_t>(1, next.length));
  }
  return symbols;
}

std::optional<double> number_in(std::string_view field) {
  if (field.size() == 1 && is_digit(field[0])) return field[0] - '0';
  if (field.size() < 2 || field.size() > 40 || (field[0] == '0' && is_digit(field[1]))) return std::nullopt;
  std::string plain = lower_case(field.substr(field[0] == '+' ? 1 : 0));
  if (plain == "true" || plain == "alive" || plain == "live") return 1;
  if (plain == "false" || plain == "dead") return 0;
  if (std::ranges::count(plain, ',') == 1) std::ranges::replace(plain, ',', '.');
  return is_letter(plain[0]) ? std::nullopt : read_decimal(plain);
}

GridRows find_rows(const Text& text, PatternHeader& header) {
  Rows lines = grid_lines(text);
  if (remove_wall(lines)) return {.rows = lines, .is_framed = true};
  remove_comments(text, '#', lines, header);
  const bool is_plaintext = remove_comments(text, '!', lines, header);
  if (std::ranges::all_of(lines, is_blank)) {
    if (is_plaintext) return {.rows = {}, .is_plaintext = true};
    throw InputError(text.name + ": truncated or empty: it has comments but no cells");
  }
  if (const std::size_t bare_rows = count_bare_rows(lines); bare_rows < 2) {
    GridRows listed = listed_rows(text, {lines.front().begin(), lines.back().end()});
    std::erase_if(listed.rows, is_prose);
    if (listed.rows.size() > bare_rows) return listed;
  }
  remove_prose(text, lines, header);
  const bool is_framed = remove_frame(lines);
  return {.rows = std::move(lines), .is_framed = is_framed, .is_plaintext = is_plaintext};
}

}  // namespace warlife
