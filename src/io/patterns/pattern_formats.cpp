// Which reader a pattern goes to, judged by its content alone. Binary formats have signatures. Text is cleaned of
// markup, and then tested for each format in turn, the most distinctive first. Whatever is left is read as a grid.

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

/// The text from the first line that starts with these words, in any letter case; empty if there is none.
std::string_view from_line(std::string_view text, std::string_view words) {
  for (std::size_t at = text.find(words[0]); at != std::string_view::npos; at = text.find(words[0], at + 1)) {
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
    const bool starts_line = before == std::string_view::npos || text[before] == '\n';
    if (starts_line && lower_case(text.substr(at, words.size())) == words) return text.substr(at);
  }
  return {};
}

Pattern parse_text(const Text& text, const HeaderReader& on_header) {
  const std::string_view content = text.content;
  if (trim(content).starts_with("@RULE")) throw InputError(text.name + ": a Golly rule table, not a pattern");
  if (const auto part = from_line(content, "[m2]"); !part.empty()) return parse_macrocell(text, part, on_header);
  if (const auto part = from_line(content, "#mcell"); !part.empty()) return parse_mcell(text, part, on_header);
  if (const auto start = find_rle(content)) return parse_rle(text, *start, on_header);
  for (const std::string_view heading : {"#life 1", "#lif 1"}) {
    if (const auto part = from_line(content, heading); !part.empty()) return parse_life105(text, part, on_header);
  }
  if (lower_case(trim(content).substr(0, 5)) == "#life" || has_life105_blocks(content))
    return parse_life105(text, content, on_header);
  if (is_dblife(content)) return parse_dblife(text, on_header);
  if (const auto code = find_apgcode(content)) return parse_apgcode(text, *code, on_header);
  return parse_grid(text, on_header);
}

/// LifeViewer runs commands between `[[` and `]]`, and some of them make cells.
void note_script(const Text& text, PatternHeader& header) {
  const std::string_view script =
      std::string_view(text.content).substr(std::min(text.content.size(), text.content.find("[[ ")));
  for (const std::string_view command : {"PASTE", "RANDOMIZE", "RANDCELLS"}) {
    const std::size_t at = script.find(fmt::format(" {} ", command));
    if (at == std::string_view::npos) continue;
    header.notes.push_back(fmt::format("{}: LifeViewer's script is not run, so the cells of its {} are left out",
                                       text.locate(&script[at]), command));
  }
}

Pattern parse_any(Text& text, const HeaderReader& on_header) {
  if (text.content.starts_with(npy_signature)) return parse_npy(text, on_header);
  if (text.content.starts_with(png_signature)) return parse_png(text, on_header);
  refuse_binary(text);
  const std::string opening = lower_case(trim(text.content).substr(0, 9));
  const bool is_page = opening.starts_with("<!doctype") || opening.starts_with("<html") || opening.starts_with("<?xml");
  remove_markup(text.content);
  if (is_page && !find_rle(text.content)) throw InputError(text.name + ": not a pattern, but a web page or XML");
  Pattern pattern = parse_text(text, on_header);
  note_script(text, pattern.header);
  return pattern;
}

}  // namespace

Pattern parse_pattern(Text text, const HeaderReader& on_header) {
  Pattern pattern = parse_any(text, on_header);
  if (pattern.cells.size().area() == 0) pattern.header.notes.push_back(text.name + ": the pattern has no living cells");
  return pattern;
}

}  // namespace warlife
