// The cells of a grid, as people type it and as spreadsheets and programs print it. grid_rows.cpp finds the rows. They
// are divided at the first of tab, `;`, `,`, `|` and space that leaves mostly single characters or numbers, or else
// into characters. Labels are left out, and the fields then mean this:
//
// | The fields are                                 | They are read as                                              |
// |------------------------------------------------|---------------------------------------------------------------|
// | Numbers under `x,y` or `row,col`, or in pairs  | The coordinates of cells                                      |
// | Other numbers, with any dots for 0             | States, if those above 1 cannot be coordinates or a header    |
// | Dots, and capitals that include A              | States, as in RLE                                             |
// | Two symbols                                    | Empty for the first in `empty_symbols`, else for the border's |
//
// Anything else, and whatever has two likely readings, is refused with a way to make it plain.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/patterns/grid_rows.hpp"
#include "io/patterns/pattern_readers.hpp"

namespace warlife {
namespace {

/// What people use for an empty cell, the surest first. White and black depend on the page, so they rank alike.
constexpr std::array<std::u32string_view, 5> empty_symbols = {U".·∙⋅․", U"-_–—,'`~:", U"0□▢◻◽☐○◯░◦", U"⬜⬛⚪⚫▒",
                                                              U"bdDfFnN"};

[[noreturn]] void refuse_numbers(const Text& text, std::string_view row, std::string_view doubt) {
  text.fail(
      row.data(),
      fmt::format(
          "it is unclear whether {}. For a list of cells, write a line \"x,y\" and then one cell "
          "to a line. For a grid, draw its rows with dots for empty cells and A, B, C for factions, or save it as .npy",
          doubt));
}

// From rows to fields

struct Grid : GridRows {
  char separator = 0;     ///< A space stands for any run of blanks. With 0, each character is a field.
  std::size_t first = 0;  ///< The number of fields before a row's first cell.
  std::size_t step = 1;   ///< 2 where a cell is two characters wide.

  /// The cells of a row, without blanks or quotes around them. It stops at one more than a world can have.
  [[nodiscard]] Rows fields(std::string_view row) const {
    Rows found;
    found.reserve(std::min<std::size_t>(row.size(), 1 << 16));
    if (separator == ' ') row = trim(row);
    for (std::size_t index = 0, wanted = first; !row.empty() && std::ssize(found) <= max_side; ++index) {
      const std::string_view field = take_field(row);
      if (index != wanted) continue;
      found.push_back(field);
      wanted += step;
    }
    return found;
  }

  /// Up to 200 evenly spaced rows from `start` on, without the blank ones and cut to a bounded length.
  [[nodiscard]] Rows sample(std::size_t start = 0) const {
    Rows some;
    for (std::size_t index = start; index < rows.size(); index += 1 + rows.size() / 200) {
      if (!is_blank(rows[index])) some.push_back(rows[index].substr(0, 20'000));
    }
    return some;
  }

 private:
  std::string_view take_field(std::string_view& row) const {
    if (separator == 0) {
      const bool is_plain = row[0] > ' ' && row[0] < 0x7f;
      const std::string_view field =
          row.substr(0, is_plain ? 1 : std::max<std::size_t>(1, first_character(row).length));
      row.remove_prefix(field.size());
      return is_plain ? field : trim(field);
    }
    const std::size_t end = std::min(row.size(), separator == ' ' ? row.find_first_of(" \t\n") : row.find(separator));
    const std::string_view field = trim(row.substr(0, end));
    row.remove_prefix(std::min(row.size(), end + 1));
    if (separator == ' ') row = trim(row);
    const bool is_quoted = field.size() >= 2 && field[0] == field.back() && (field[0] == '"' || field[0] == '\'');
    return is_quoted ? trim(field.substr(1, field.size() - 2)) : field;
  }
};

template <class Items, class Measure>
bool are_alike(const Items& items, Measure measure) {
  return std::ranges::all_of(items, [&](const auto& item) { return measure(item) == measure(items.front()); });
}

/// Whether the character separates the cells of these rows, rather than being a cell's symbol or absent.
bool is_separator(char separator, const Rows& sample) {
  const auto separators_in = [&](std::string_view row) { return std::ranges::count(row, separator); };
  if (std::ranges::none_of(sample, separators_in)) return false;
  const Grid trial{{}, separator};
  std::int64_t lead_of_cells = 0;
  bool has_pair = false;
  bool has_runs = false;
  std::u32string symbols;
  for (const std::string_view row : sample) {
    Rows fields = trial.fields(row);
    std::erase(fields, "");
    has_pair = has_pair || fields.size() > 1;
    for (const std::string_view field : fields) {
      has_runs = has_runs || count_characters(field) > 1;
      lead_of_cells += count_characters(field) == 1 || number_in(field) ? 1 : -1;
      if (symbols.size() < 16) symbols += symbols_in(field, symbols);
    }
  }
  if (lead_of_cells <= 0) return false;
  // Beside only one other symbol, the character may be the empty cell, as in `O  O` or `,,O,OO`.
  if (separator == ' ') {
    const bool is_full = are_alike(sample, [&](std::string_view row) { return trial.fields(row).size(); });
    return has_pair && symbols.size() > 1 && (is_full || symbols.find_first_of(U".0-_") != std::u32string::npos);
  }
  const bool is_picture = has_runs || (!are_alike(sample, separators_in) && are_alike(sample, count_characters));
  return !(symbols.size() == 1 && is_picture) && (has_pair || !has_runs);
}

/// Drops a first line that gives the size, such as `3 5` above three rows of five.
void remove_size_line(Rows& rows) {
  const std::optional<FarPoint> size = rows.size() > 2 ? read_pair(rows.front()) : std::nullopt;
  if (!size || read_pair(rows[1]) || std::min(size->x, size->y) < 2) return;
  if (size->x == std::ssize(rows) - 1 || size->y == std::ssize(rows) - 1) rows.erase(rows.begin());
}

/// A blank line is a row of empty cells, unless the other rows spell theirs out. Then it may be mere spacing, or divide
/// patterns of one height.
void interpret_blank_lines(const Text& text, Grid& grid, PatternHeader& header) {
  const auto is_gap = [&](std::string_view row) { return is_blank(row) && (grid.separator != '\t' || row.empty()); };
  if (grid.is_framed || (grid.is_plaintext && grid.separator == 0) || std::ranges::none_of(grid.rows, is_gap)) return;
  Rows filled;
  std::vector<std::size_t> heights;  // of the blocks between blank lines
  for (bool follows_gap = true; const std::string_view row : grid.rows) {
    if (std::exchange(follows_gap, is_gap(row)) && !is_gap(row)) heights.push_back(0);
    if (is_gap(row)) continue;
    filled.push_back(row);
    ++heights.back();
  }
  const auto ends_alive = [](std::string_view row) { return is_made_of(row.substr(row.size() - 1), "OoX* "); };
  const bool is_full = are_alike(filled, count_characters) && !std::ranges::all_of(filled, ends_alive);
  if (grid.separator == 0 && (!is_full || heights.size() < 2)) return;
  std::string_view note = "the blank line above is taken for a row of empty cells";
  const char* const place = heights.size() < 2 ? nullptr : filled[heights[0]].data();
  if (heights.size() > 1 && heights[0] > 2 && are_alike(heights, std::identity())) {
    note = "a second pattern is left out";
    grid.rows.assign(filled.begin(), filled.begin() + static_cast<std::ptrdiff_t>(heights[0]));
  } else if (grid.separator != 0 || (heights.size() == filled.size() && filled.size() > 2)) {
    note = "the blank line above, and any like it, is no row";
    grid.rows = filled;
  }
  if (place != nullptr) header.notes.push_back(fmt::format("{}: {}", text.locate(place), note));
}

/// Whether there are at least `least` of these fields after any corner, all different, and they are names that no cell
/// has, or numbers that count up from 0 or 1. Unless `least` is 2, the last must be unlike any cell.
bool are_labels(Rows labels, const std::set<std::string_view>& cells, std::size_t least) {
  if (labels.size() > 1 && (labels[0].empty() || (!number_in(labels[0]) && number_in(labels[1]))))
    labels.erase(labels.begin());
  if (labels.size() < least || std::set(labels.begin(), labels.end()).size() != labels.size()) return false;
  const auto first = number_in(labels[0]);
  for (double index = 0; const std::string_view label : labels) {
    const bool counts_up = first && *first <= 1 && number_in(label) == *first + index++;
    if (!counts_up && (number_in(label) || cells.contains(label) || label.empty())) return false;
  }
  return least == 2 || !cells.contains(labels.back());
}

void remove_labels(const Text& text, Grid& grid, PatternHeader& header) {
  if (grid.rows.size() < 2) return;
  std::set<std::string_view> cells;
  for (const std::string_view row : grid.sample(1))
    std::ranges::copy(Grid{{}, grid.separator, 1}.fields(row), std::inserter(cells, cells.end()));
  const std::string place = text.locate(grid.rows.front().data());
  const Rows top = grid.fields(grid.rows.front());
  const auto is_number = [](std::string_view field) { return number_in(field).has_value(); };
  const bool names_numbers = std::ranges::none_of(top, is_number) && std::ranges::all_of(cells, is_number);
  const bool has_heading = are_labels(top, cells, names_numbers ? 2 : 3);
  if (has_heading) {
    grid.rows.erase(grid.rows.begin());
    header.notes.push_back(place + ": the first row is taken for labels");
  }
  Rows firsts;
  for (const std::string_view row : grid.rows) {
    if (!is_blank(row)) firsts.push_back(grid.fields(row.substr(0, 200 + row.find_first_not_of(' '))).front());
  }
  if (!are_labels(firsts, cells, has_heading ? 2 : 3)) return;
  grid.first = 1;
  header.notes.push_back(place + ": the first column is taken for labels");
}

/// A cell is two characters wide if each is one symbol and a blank, or a block character twice.
void remove_spacing(const Text& text, Grid& grid, PatternHeader& header) {
  const std::u32string symbols = symbols_in({grid.rows.front().begin(), grid.rows.back().end()});
  bool is_doubled = std::ranges::any_of(symbols, [](char32_t symbol) { return symbol >= U'▀' && symbol <= U'▟'; });
  bool is_spaced = !grid.is_plaintext && grid.rows.size() > 1;
  std::string_view symbol;
  std::size_t parity = 0;
  bool has_gap_of_one = false;
  for (const std::string_view row : grid.rows) {
    const Rows cells = grid.fields(row);
    for (std::size_t x = 0; x < cells.size(); ++x) {
      is_doubled = is_doubled && cells[x] == ((x ^ 1) < cells.size() ? cells[x ^ 1] : "");
      if (cells[x].empty()) continue;
      if (symbol.empty()) std::tie(symbol, parity) = std::pair(cells[x], x % 2);
      is_spaced = is_spaced && cells[x] == symbol && x % 2 == parity;
      has_gap_of_one = has_gap_of_one || (x >= 2 && !cells[x - 2].empty());
    }
    if (!is_doubled && !is_spaced) return;
  }
  if (!is_doubled && !has_gap_of_one) return;
  grid.step = 2;
  grid.first = parity;
  header.notes.push_back(text.locate(grid.rows.front().data()) + ": each cell is taken to be two characters wide");
}

// Lists of cells

/// A cell's column, row and state.
using ListedCell = std::array<std::int64_t, 3>;

/// The rows as cells, if each has `count` whole numbers. Otherwise nothing.
std::vector<ListedCell> listed_cells(const Grid& grid, std::size_t count) {
  std::vector<ListedCell> cells;
  for (const std::string_view row : grid.rows) {
    if (is_blank(row)) continue;
    const Rows fields = grid.fields(row);
    if (fields.size() != count) return {};
    cells.push_back({0, 0, 1});
    for (std::size_t index = 0; const std::string_view field : fields) {
      const double number = field.empty() || is_letter(field[0]) ? NAN : number_in(field).value_or(NAN);
      if (number != std::floor(number) || 2 * std::abs(number) >= farthest) return {};
      cells.back().at(index++) = static_cast<std::int64_t>(number);
    }
  }
  return cells;
}

/// The cells under a heading such as `x,y` or `row,col,state`, which may be a comment. Empty if there is no such
/// heading.
std::vector<ListedCell> headed_list(const Text& text, const Grid& grid) {
  for (std::string_view above(text.content.data(), std::to_address(grid.rows.front().end())); !above.empty();) {
    const std::string_view line = take_line(above);
    std::string words = lower_case(line.substr(0, 60));
    std::ranges::replace_if(words, std::not_fn(is_letter), ' ');
    const Rows names = Grid{{}, ' '}.fields(words);
    const std::string axes = names.size() == 2 || names.size() == 3 ? fmt::format("{},{}", names[0], names[1]) : "";
    const bool is_row_first = axes == "y,x" || axes == "row,col" || axes == "row,column";
    if (!is_row_first && axes != "x,y" && axes != "col,row" && axes != "column,row") continue;
    Grid table = grid;
    if (above.empty()) table.rows.erase(table.rows.begin());
    if (table.rows.empty() || std::ranges::none_of(table.rows.front(), is_digit)) return {};
    // pandas and R number the rows, in a column that has no name.
    if (line[0] != '#' && table.fields(table.rows.front()).size() > names.size()) table.first = 1;
    std::vector<ListedCell> cells = listed_cells(table, names.size());
    if (cells.empty())
      text.fail(line.data(), fmt::format("each row under this heading must have {} whole numbers", names.size()));
    for (ListedCell& cell : cells) {
      if (is_row_first) std::swap(cell[0], cell[1]);
    }
    return cells;
  }
  return {};
}

/// The cells of a list with no heading. Empty if the rows are plainly a grid; throws InputError if they may be either.
std::vector<ListedCell> bare_list(const Text& text, const Grid& grid) {
  const std::size_t count = grid.fields(grid.sample().front()).size();
  std::vector<ListedCell> cells = count == 2 || count == 3 ? listed_cells(grid, count) : std::vector<ListedCell>{};
  if (cells.empty()) return {};
  Bounds all;
  Bounds later;
  std::set<std::pair<std::int64_t, std::int64_t>> places;
  for (const auto& [x, y, state] : cells) {
    if (!places.empty()) later.include({x, y}, {x, y});
    all.include({x, y}, {x, y});
    places.emplace(x, y);
  }
  const std::int64_t highest = std::min(all.low.x, all.low.y) < 0 ? farthest : std::max(all.high.x, all.high.y);
  const auto is_bit = [](std::int64_t number) { return number == 0 || number == 1 || number == 255; };
  const bool are_bits =
      std::ranges::all_of(places, [&](auto place) { return is_bit(place.first) && is_bit(place.second); });
  const bool repeats = places.size() < cells.size();
  const std::string_view top = grid.sample().front();
  if (count == 3) {
    const bool all_live = std::ranges::none_of(cells, [](const ListedCell& cell) { return cell[2] == 0; });
    if (!are_bits && !repeats && cells.size() >= (all_live ? 3U : 4U))
      refuse_numbers(text, top,
                     "these are three columns of a grid, or cells with their states, to be headed x,y,state");
    return {};
  }
  if (are_bits && repeats) return {};
  if (are_bits || (highest <= max_factions && (repeats || cells.size() < 3)))
    refuse_numbers(text, top, "these are two columns of a grid, or the coordinates of cells");
  const auto holds_later = [&](std::int64_t width, std::int64_t height) {
    return cells.size() > 2 && std::min(later.low.x, later.low.y) >= 0 && later.high.x < width && later.high.y < height;
  };
  if (holds_later(cells[0][0], cells[0][1]) || holds_later(cells[0][1], cells[0][0]))
    refuse_numbers(text, top, "the first pair is a cell, or the size of a board, which belongs in --size");
  return cells;
}

// From fields to states

/// The sides of the grid on which a field lies, as bits.
enum GridSide : unsigned { on_top = 1, on_bottom = 2, on_left = 4, on_right = 8, on_top_or_left = 16 };

/// One kind of field, and where it is found.
struct Symbol {
  std::string_view text;  ///< Its first appearance.
  unsigned ever_on = 0;
  unsigned always_on = ~0U;
  int state = 0;

  /// Its place in `empty_symbols`, or one past the last.
  [[nodiscard]] std::ptrdiff_t rank() const {
    const char32_t code = count_characters(text) == 1 ? first_character(text).code : 0;
    const auto has_code = [&](std::u32string_view symbols) { return symbols.find(code) != std::u32string_view::npos; };
    return std::ranges::find_if(empty_symbols, has_code) - empty_symbols.begin();
  }

  [[nodiscard]] bool is_dot() const { return rank() < 2; }
};

/// The different fields of a grid, apart from the blank one, and the grid's extent.
class SymbolTable {
 public:
  SymbolTable(const Text& text, const Grid& grid) {
    const auto separators_in = [&](std::string_view row) { return std::ranges::count(row, grid.separator); };
    const bool is_table = grid.separator != 0 && grid.separator != ' ' && are_alike(grid.rows, separators_in);
    for (const std::string_view row : grid.rows) {
      const Rows fields = grid.fields(row);
      std::int64_t end = std::ssize(fields);
      while (end > 0 && fields[end - 1].empty()) --end;
      const unsigned rows_sides =
          (box.y == 0 ? on_top | on_top_or_left : 0U) | (box.y + 1 == std::ssize(grid.rows) ? on_bottom : 0U);
      std::int64_t start = 0;
      while (start < end && fields[start].empty()) ++start;
      for (std::int64_t x = start; x < end; ++x) {
        has_blanks = has_blanks || fields[x].empty() || (start > 0 && grid.separator != 0);
        if (fields[x].empty()) continue;
        const unsigned sides =
            rows_sides | (x == start ? on_left | on_top_or_left : 0U) | (x + 1 == end ? on_right : 0U);
        Symbol& symbol = find_or_add(text, fields[x]);
        symbol.ever_on |= sides;
        symbol.always_on &= sides;
      }
      if (end > 0 && !filled.empty() && end != filled.high.x && !is_table && uneven_row.empty()) uneven_row = row;
      if (end > 0) filled.include({start, box.y}, {end, box.y + 1});
      box = {std::max(box.x, grid.separator == 0 && !grid.is_framed ? end : std::ssize(fields)), box.y + 1};
    }
  }

  [[nodiscard]] int state_of(std::string_view field) const {
    if (field.empty()) return 0;
    return symbols[(field.size() == 1 ? by_byte_[static_cast<std::uint8_t>(field[0])] : by_text_.at(field)) - 1].state;
  }

  std::vector<Symbol> symbols;  ///< In the order in which they first appear.
  FarPoint box;                 ///< The grid's width and height in cells.
  Bounds filled;                ///< The same without blank margins.
  bool has_blanks = false;      ///< Between cells.
  std::string_view uneven_row;  ///< The first row whose width differs from those above it.

 private:
  Symbol& find_or_add(const Text& text, std::string_view field) {
    std::size_t& number = field.size() == 1 ? by_byte_[static_cast<std::uint8_t>(field[0])] : by_text_[field];
    if (number != 0) return symbols[number - 1];
    if (symbols.size() == 1000) text.fail(field.data(), "not a pattern: a grid has a few whole numbers or two symbols");
    number = symbols.size() + 1;
    return symbols.emplace_back(Symbol{field});
  }

  // Places in `symbols`, counted from 1.
  std::array<std::size_t, 256> by_byte_{};
  std::map<std::string_view, std::size_t> by_text_;
};

/// Gives the numbers their states. Throws InputError if some of them may be coordinates or a header.
void read_numbers(const Text& text, const Grid& grid, SymbolTable& table) {
  int highest = 0;
  unsigned factions_on = ~0U;
  for (Symbol& symbol : table.symbols) {
    try {
      symbol.state = state_from(number_in(symbol.text).value_or(0));
    } catch (const InputError& error) {
      text.fail(symbol.text.data(), error.what());
    }
    if (symbol.state <= 1 || symbol.state == 255) continue;
    highest = std::max(highest, symbol.state);
    factions_on &= symbol.always_on;
  }
  const auto [width, height] = table.filled.size();
  const std::string_view top = grid.rows.front();
  const bool has_zero =
      std::ranges::any_of(table.symbols, [](const Symbol& symbol) { return number_in(symbol.text) == 0; });
  if (!table.uneven_row.empty() && (has_zero || highest > 1))
    text.fail(table.uneven_row.data(),
              "this row has another length than those above it. Make the rows alike, and start any line that is no row "
              "with #");
  const bool is_one_line = height == 1 && (grid.is_flat || (grid.separator != 0 && has_zero && width >= 3 * 3));
  if (is_one_line || (highest > 1 && (grid.is_flat || width == 1 || height == 1)))
    refuse_numbers(text, top, "this flat list has states or coordinates, and where its rows end");
  if (highest > 1 && grid.separator != 0 && (width == 2 || (height == 2 && width > 3)))
    refuse_numbers(text, top, "the numbers are states, or the coordinates of cells");
  if (highest > 2 && factions_on != 0)
    refuse_numbers(text, top, "the numbers above 1, which are all on one side, are factions or a header");
}

void read_symbols(const Text& text, const Grid& grid, SymbolTable& table, PatternHeader& header) {
  std::vector<Symbol>& symbols = table.symbols;
  const auto dots = std::ranges::count_if(symbols, &Symbol::is_dot);
  const auto others_are = [&](auto test) {
    return dots <= 1 && std::ranges::all_of(symbols, [&](const Symbol& one) { return one.is_dot() || test(one.text); });
  };
  const auto has = [&](std::string_view field) { return std::ranges::count(symbols, field, &Symbol::text) != 0; };
  const auto is_capital = [](std::string_view field) {
    return field.size() == 1 && field[0] >= 'A' && field[0] <= 'X';
  };
  const auto is_long = [](const Symbol& symbol) { return count_characters(symbol.text) > 1; };

  // Beside dots, 0 is a living cell.
  if (others_are(number_in) && (dots == 0 || !has("0"))) return read_numbers(text, grid, table);
  if (others_are(is_capital) && has("A") && (dots == 1 || table.has_blanks)) {
    for (Symbol& symbol : symbols) symbol.state = symbol.is_dot() ? 0 : symbol.text[0] - 'A' + 1;
    return;
  }
  const auto is_of_plaintext = [](std::string_view field) { return field == "O" || field == "o" || field == "*"; };
  if (symbols.size() == 1 || (grid.is_plaintext && others_are(is_of_plaintext))) {
    for (Symbol& symbol : symbols) symbol.state = static_cast<int>(symbol.rank() > 2);
    if (std::ranges::none_of(symbols, is_long)) return;
  }
  const auto odd =
      std::ranges::find_if(symbols, [&](const Symbol& one) { return is_long(one) && !number_in(one.text); });
  const bool has_third =
      symbols.size() > 2 || (table.has_blanks && std::min(symbols.front().rank(), symbols.back().rank()) > 2);
  if (odd != symbols.end() || has_third) {
    const std::string_view field =
        odd != symbols.end() ? odd->text : symbols[std::min<std::size_t>(2, symbols.size() - 1)].text;
    text.fail(field.data(),
              fmt::format("not a pattern as it stands: a grid has two symbols, and here is also {}. Write empty "
                          "cells as dots, and living ones as O, or as A, B, C for several factions",
                          in_quotes(field)));
  }
  Symbol& first = symbols.front();
  Symbol& second = symbols.back();
  if (first.rank() != second.rank()) {
    (first.rank() > second.rank() ? first : second).state = 1;
    return;
  }
  const std::string doubt = fmt::format("{}: it is unclear which of {} and {} is a living cell",
                                        text.locate(second.text.data()), in_quotes(first.text), in_quotes(second.text));
  if (second.ever_on != 0) throw InputError(doubt + "; write the empty one as a dot");
  second.state = 1;
  header.notes.push_back(fmt::format("{}; {} is taken", doubt, in_quotes(second.text)));
}

Pattern draw_list(const Text& text, const std::vector<ListedCell>& cells, PatternHeader header,
                  const HeaderReader& on_header) {
  header.notes.push_back(text.name + ": each row of numbers is taken for the place of a cell");
  header.position = FarPoint{};
  header.is_list = true;
  return draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    for (const auto& [x, y, number] : cells) {
      const int state = in_context(text.name, [value = number] { return state_from(static_cast<double>(value)); });
      if (state != 0) sink({x, y}, 1, state, nullptr);
    }
  });
}

/// Gives the header the grid's box and, unless it is plaintext, its board.
void measure_grid(const Text& text, const Grid& grid, const SymbolTable& table, PatternHeader& header) {
  if (header.box && table.box.y < header.box->y)
    throw InputError(fmt::format("{}: truncated: it has {} rows of {}", text.name, table.box.y, header.box->y));
  FarPoint box = table.box;
  if (std::max(box.x, box.y) > max_side)
    throw InputError(
        fmt::format("{}: too large: a side of a grid has at most {} cells", text.name, with_commas(max_side)));
  const bool spells_out_empty = std::ranges::count(table.symbols, 0, &Symbol::state) != 0;
  if (spells_out_empty && table.has_blanks)
    header.notes.push_back(text.name + ": blanks are taken for empty cells too");
  // A spreadsheet's last column may be empty in every row.
  const auto ends_in_separator = [&](std::string_view row) { return row.ends_with(grid.separator); };
  if (grid.separator != 0 && grid.separator != ' ' && !spells_out_empty &&
      std::ranges::all_of(grid.rows, ends_in_separator))
    ++box.x;
  header.box = {std::max(box.x, header.box.value_or(box).x), box.y};
  if (!grid.is_plaintext) header.board = spells_out_empty ? table.filled : Bounds{{}, box};
}

}  // namespace

Pattern parse_grid(const Text& text, const HeaderReader& on_header) {
  PatternHeader header;
  Grid grid{find_rows(text, header)};
  remove_size_line(grid.rows);
  if (const Rows sample = grid.sample(); !sample.empty()) {
    for (const char separator : std::string_view("\t;,| ")) {
      if (grid.separator == 0 && is_separator(separator, sample)) grid.separator = separator;
    }
    if (grid.separator != 0) {
      std::vector<ListedCell> cells = headed_list(text, grid);
      if (cells.empty()) cells = bare_list(text, grid);
      if (!cells.empty()) return draw_list(text, cells, std::move(header), on_header);
    }
    interpret_blank_lines(text, grid, header);
    grid.separator == 0 ? remove_spacing(text, grid, header) : remove_labels(text, grid, header);
  }
  SymbolTable table(text, grid);
  if (!table.symbols.empty()) read_symbols(text, grid, table, header);
  measure_grid(text, grid, table, header);
  header.states_are_factions = true;

  return draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    for (std::int64_t y = 0; const std::string_view row : grid.rows) {
      const Rows fields = grid.fields(row);
      scan_array(
          {static_cast<int>(fields.size()), 1}, [&](int x, int) { return table.state_of(fields[x]); },
          [&](FarPoint start, std::int64_t length, int state, const char*) {
            sink({start.x, y}, length, state, row.data());
          });
      ++y;
    }
  });
}

}  // namespace warlife
