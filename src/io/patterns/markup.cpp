// The text is cleaned in place, a line at a time: quoting is cut from the line's start, and each tag, fence, entity,
// escape or unusual space is replaced by what it stands for. Prefixes that all lines of RLE share are then
// removed from the whole text. Many of these characters can also be cells, so most steps first test for such a picture.

#include <algorithm>
#include <array>
#include <optional>

#include "core/text.hpp"
#include "io/patterns/pattern.hpp"
#include "io/patterns/pattern_readers.hpp"

namespace warlife {
namespace {

/// The length of some markup, and the text that replaces it. That is never longer, so a text can be cleaned in place.
struct Markup {
  std::size_t length = 0;
  std::string_view replacement = {};
  bool breaks_line = false;  ///< Whether it is a line break when there is text on both sides of it.
};

constexpr std::array block_tags = {"code", "pre", "quote", "blockquote", "viewer", "rle",  "spoiler",
                                   "br",   "p",   "div",   "textarea",   "html",   "body", "li"};
constexpr std::array inline_tags = {"b", "i", "u", "a", "em", "strong", "tt", "span", "font", "size", "color", "url"};

/// `[code]`, `[quote="name"]`, `</pre>` or `<br />`.
std::optional<Markup> tag_at(std::string_view text) {
  const std::size_t end = text.substr(0, 300).find(text[0] == '[' ? ']' : '>');
  if (end == std::string_view::npos) return std::nullopt;
  std::string_view inside = text.substr(1, end - 1);
  if (inside.starts_with('/')) inside.remove_prefix(1);
  const std::string name = lower_case(inside.substr(0, inside.find_first_of(" =/")));
  const bool breaks_line = std::ranges::count(block_tags, name) != 0;
  if (!breaks_line && std::ranges::count(inline_tags, name) == 0) return std::nullopt;
  return Markup{end + 1, {}, breaks_line};
}

/// Three backticks, and the name of a language if that ends the line.
std::optional<Markup> fence_at(std::string_view text) {
  if (!text.starts_with("```")) return std::nullopt;
  const std::size_t ticks = std::min(text.size(), text.find_first_not_of('`'));
  const std::string_view rest = trim(text.substr(ticks));
  const bool is_language = is_made_of(rest, "abcdefghijklmnopqrstuvwxyz+") && !is_made_of(rest, "box");
  return Markup{is_language ? text.size() : ticks, {}, true};
}

std::optional<Markup> one_of(std::string_view text, std::initializer_list<std::pair<const char*, const char*>> known) {
  for (const auto& [written, replacement] : known) {
    if (text.starts_with(written)) return Markup{std::string_view(written).size(), replacement};
  }
  return std::nullopt;
}

std::optional<Markup> odd_space_at(std::string_view text) {
  const auto [code, length] = first_character(text);
  if (code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x205f || code == 0x3000 ||
      code == '\f' || code == '\v')
    return Markup{length, " "};
  if (code == U'…') return Markup{length, "..."};
  if (code == 0x85 || code == 0x2028 || code == 0x2029) return Markup{length, "\n"};
  // A soft hyphen, joiners and marks of direction, and what chooses how an emoji is drawn.
  const bool is_invisible = code == 0xad || (code >= 0x200b && code <= 0x200f) || code == 0x2060 || code == 0xfeff ||
                            code == 0xfe0e || code == 0xfe0f;
  return is_invisible ? std::optional(Markup{length}) : std::nullopt;
}

/// The markup at the start of `text`, the rest of a line. In a comment, only unusual spaces count as markup.
std::optional<Markup> markup_at(std::string_view text, bool in_comment) {
  if (static_cast<unsigned char>(text[0]) >= 0x80 || text[0] == '\f' || text[0] == '\v') return odd_space_at(text);
  if (in_comment) return std::nullopt;
  switch (text[0]) {
    case '[':
    case '<': return tag_at(text);
    case '`': return fence_at(text);
    case '&': return one_of(text, {{"&nbsp;", " "}, {"&#160;", " "}, {"&#36;", "$"}, {"&quot;", "\""}, {"&amp;", "&"}});
    case '\\':
      return one_of(text, {{"\\r", ""}, {"\\n", "\n"}, {"\\t", "\t"}, {"\\*", "*"}, {"\\#", "#"}, {"\\/", "/"}});
    default: return std::nullopt;
  }
}

constexpr auto may_start_markup = [] {
  std::array<bool, 256> starts{};
  std::fill(starts.begin() + 0x80, starts.end(), true);
  for (const char letter : std::string_view("[<`&\\\f\v")) starts[letter] = true;
  return starts;
}();

std::string_view without_quoting(std::string_view line) {
  while (true) {
    const std::string_view rest = line.substr(std::min(line.size(), line.find_first_not_of(" \t")));
    if (!rest.starts_with('>') && !rest.starts_with("&gt;")) return line;
    line = rest.substr(rest[0] == '>' ? 1 : 4);
    if (line.starts_with(' ')) line.remove_prefix(1);
  }
}

/// Whether the text is a picture with `>` as one of its symbols.
bool is_drawn_in_arrows(std::string_view text) {
  if (text.find('>') == std::string_view::npos || std::ranges::any_of(text, is_letter)) return false;
  while (!text.empty()) {
    if (without_quoting(take_line(text)).find('>') != std::string_view::npos) return true;
  }
  return false;
}

char* move_text(std::string_view text, char* out) {
  return std::char_traits<char>::move(out, text.data(), text.size()) + text.size();
}

/// Copies the line to `out` without its markup, and returns the copy's end. `out` is at or before the line's start.
char* write_plain(std::string_view line, bool is_comment, char* out) {
  const char* const start = out;
  while (!line.empty()) {
    const auto next =
        std::ranges::find_if(line, [](char letter) { return may_start_markup[static_cast<unsigned char>(letter)]; });
    const std::optional<Markup> markup = next == line.end() ? Markup{} : markup_at({next, line.end()}, is_comment);
    const std::size_t plain = next - line.begin() + (markup ? 0 : 1);
    out = move_text(line.substr(0, plain), out);
    line.remove_prefix(plain);
    if (!markup) continue;
    line.remove_prefix(markup->length);
    out = std::ranges::copy(markup->replacement, out).out;
    if (markup->breaks_line && !trim({start, out}).empty() && out[-1] != '\n' && !trim(line).empty()) *out++ = '\n';
  }
  return out;
}

/// The word that starts a line, with the blanks before it and one after it.
std::string_view prefix_of(std::string_view line) {
  return line.substr(0, std::min(line.size() - 1, line.find_first_of(" \t", line.find_first_not_of(" \t"))) + 1);
}

/// Whether the text is RLE with a word before each line: one mark of a comment or a speaker, such as `//` or `ann:`, or
/// the line's number.
bool has_line_prefixes(std::string_view text) {
  std::string_view first;
  std::string rows;
  int count = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (trim(line).empty()) continue;
    const std::string_view word = trim(prefix_of(line));
    if (count++ == 0) first = word;
    const bool counts_up = is_digit(first[0]) && word == std::to_string(count) + std::string(first.substr(1));
    if (counts_up ? !is_made_of(first.substr(1), ".:|") : word != first) return false;
    if (rows.size() < 4096) rows.append(line.substr(prefix_of(line).size()));
  }
  if (count < 2 || rows.find('$') == std::string::npos || rows.find_first_of("ob") == std::string::npos) return false;
  if (is_digit(first[0])) return rows.find('=') != std::string::npos;
  return is_made_of(first, "#/%;*") || first == "--" || first.ends_with('>') || first.ends_with(':');
}

/// Rewrites the text in place, and ends its lines with \n. `write(line, out)` must put no more than the line's length
/// at `out`, and return the end of that.
template <class Writer>
void rewrite_lines(std::string& text, Writer write) {
  char* out = text.data();
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    out = write(line, out);
    if (line.end() != rest.begin()) *out++ = '\n';
  }
  text.resize(out - text.data());
}

}  // namespace

void remove_markup(std::string& text) {
  const bool may_be_quoted = !is_drawn_in_arrows(text);
  const bool is_one_line = trim(text).find_first_of("\r\n") == std::string_view::npos;
  rewrite_lines(text, [&](std::string_view line, char* out) {
    if (may_be_quoted) line = without_quoting(line);
    const std::string_view words = trim(line);
    const bool is_comment =
        words.starts_with('!') || (words.starts_with('#') && words.size() > 1 && is_letter(words[1]));
    const bool has_names = is_comment && words.find(own_comment_mark) != std::string_view::npos;  // which must stay
    return has_names ? move_text(line, out) : write_plain(line, is_comment && !is_one_line, out);
  });
  if (!has_line_prefixes(text)) return;
  rewrite_lines(text,
                [](std::string_view line, char* out) { return move_text(line.substr(prefix_of(line).size()), out); });
}

}  // namespace warlife
