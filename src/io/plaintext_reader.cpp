// The formats with a line for each row or each cell: plaintext, Life 1.05 and Life 1.06.

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/pattern.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

bool is_comment(std::string_view line) { return trim(line).starts_with('#') || trim(line).starts_with('!'); }

/// Those at the start and the end; the first row keeps its indent.
std::string_view without_blank_lines(std::string_view text) {
  const std::string_view body = trim(text);
  const std::size_t start = text.substr(0, text.find_first_not_of(" \t\r\n")).find_last_of("\r\n") + 1;
  return body.empty() ? body : std::string_view(text.begin() + start, body.end());
}

FarPoint pair_on(const Text& text, std::string_view line) {
  if (const auto pair = read_pair(line)) return *pair;
  const bool only_digits = line.find_first_not_of("0123456789- \t") == std::string_view::npos;
  text.fail(line.data(), fmt::format("expected a column and a row, not {}{}", in_quotes(line),
                                     only_digits && line.size() > 15 ? ", which is too large" : ""));
}

/// Calls `visit(line, corner, row)` for each row of cells. Life 1.05 has blocks, each with a `#P` line for its corner.
/// An empty line is an empty row, except before the cells or the comments start.
template <class Visitor>
void for_each_row(const Text& text, Visitor visit) {
  FarPoint corner;
  std::int64_t row = 0;
  for (std::string_view rest = without_blank_lines(text.content); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with("#P")) {
      corner = trim(line.substr(2)).empty() ? FarPoint{} : pair_on(text, line.substr(2));
      row = 0;
    } else if (!is_comment(line)) {
      visit(line.substr(0, line.find_last_not_of(" \t") + 1), corner, row++);
    }
  }
}

PatternHeader read_comments(const Text& text) {
  PatternHeader header;
  for (std::string_view rest = trim(text.content); !rest.empty();) {
    if (const std::string_view line = trim(take_line(rest)); is_comment(line)) read_comment(text, line, header);
  }
  return header;
}

}  // namespace

Pattern parse_plaintext(const Text& text, const HeaderReader& on_header) {
  PatternHeader header = read_comments(text);
  FarPoint box;
  bool has_blocks = false;
  for_each_row(text, [&](std::string_view line, FarPoint corner, std::int64_t row) {
    box = {std::max(box.x, std::ssize(line)), row + 1};
    has_blocks = has_blocks || corner.x != 0 || corner.y != 0;
  });
  if (header.box && box.y < header.box->y) {
    throw InputError(fmt::format("{}: truncated: it has {} rows of {}", text.name, box.y, header.box->y));
  }
  if (has_blocks) {
    header.position = FarPoint{};
  } else {
    header.box = box;
  }
  return draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    for_each_row(text, [&](std::string_view line, FarPoint corner, std::int64_t row) {
      const auto lives = [&](std::size_t at) {
        return line[at] == 'O' || line[at] == '*' || line[at] == 'o' || line[at] == 'X';
      };
      for (std::size_t at = 0; at < line.size();) {
        const std::size_t start = at;
        while (at < line.size() && lives(at)) ++at;
        if (at > start) {
          sink({corner.x + static_cast<std::int64_t>(start), corner.y + row}, static_cast<std::int64_t>(at - start), 1,
               &line[start]);
        } else if (line[at++] != '.' && line[start] != ' ') {
          text.fail(&line[start],
                    fmt::format("a row of cells has . and O or *, not {}", in_quotes(line.substr(start, 1))));
        }
      }
    });
  });
}

Pattern parse_life106(const Text& text, const HeaderReader& on_header) {
  PatternHeader header = read_comments(text);
  header.position = FarPoint{};
  return draw_pattern(text, std::move(header), on_header, [&](const RunSink& sink) {
    for (std::string_view rest = text.content; !rest.empty();) {
      const std::string_view line = trim(take_line(rest));
      if (!line.empty() && !is_comment(line)) sink(pair_on(text, line), 1, 1, line.data());
    }
  });
}

}  // namespace warlife
