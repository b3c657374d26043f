// Life 1.05 has blocks of rows, each after a `#P` line with its corner. Life 1.06 has a line for each cell. XLife and
// Golly allow both in one file.

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"

namespace warlife {
namespace {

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

}  // namespace warlife
