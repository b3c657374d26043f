#include "io/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/context.hpp"
#include "core/limits.hpp"
#include "core/planes.hpp"
#include "core/text.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

/// The pattern and the two copies of a world around it must fit.
Size checked_room(const Text& text, const Bounds& bounds, int highest_state) {
  return in_context(text.name, [&] {
    const Size size = checked_size(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
    check_memory(3 * Planes::bytes(size, highest_state), "a pattern of " + to_string(size));
    return size;
  });
}

/// `#CXRLE Pos=-3,4 Gen=12`.
void read_golly_line(std::string_view line, PatternHeader& header) {
  for (std::size_t equals = line.find('='); equals != std::string_view::npos; equals = line.find('=')) {
    const std::string_view key = trim(line.substr(0, equals));
    line = trim(line.substr(equals + 1));
    const std::string_view value = trim(line.substr(0, std::min(line.find("Pos"), line.find("Gen"))));
    if (key.ends_with("Gen")) header.generation = parse_generation(value);
    // A position too far to read is on no bounded grid, and matters on no other.
    if (key.ends_with("Pos")) header.position = read_pair(value).value_or(FarPoint{farthest, farthest});
  }
}

}  // namespace

void Bounds::include(FarPoint from, FarPoint to) {
  low = {std::min(low.x, from.x), std::min(low.y, from.y)};
  high = {std::max(high.x, to.x), std::max(high.y, to.y)};
}

StateMap states_as_written(const PatternHeader& /*header*/) {
  return [](int state) {
    if (state > max_factions)
      throw InputError(fmt::format("state {} has no faction: there are at most {}", state, max_factions));
    return state;
  };
}

Pattern parse_pattern(const Text& text, const HeaderReader& on_header) {
  std::string_view rest = trim(text.content);
  const auto refuse = [&](std::string_view cause) { throw InputError(fmt::format("{}: {}", text.name, cause)); };
  if (rest.starts_with("[M2]")) return parse_macrocell(text, on_header);
  if (rest.starts_with("#MCell")) refuse("an MCell file, which warlife does not read; save it as RLE in Golly");
  if (rest.starts_with("@RULE")) refuse("a Golly rule table, not a pattern");
  if (rest.starts_with('<')) refuse("not a pattern, but a web page or XML");
  if (lower_case(rest.substr(0, 10)) == "#life 1.06") return parse_life106(text, on_header);

  // The first line that is no comment tells the rest apart.
  const bool plain_comments = rest.starts_with('!') && rest.size() > 1;
  std::string_view line;
  while (!rest.empty() && (line.empty() || line[0] == '#' || (plain_comments && line[0] == '!')))
    line = trim(take_line(rest));
  const bool only_comments = line.starts_with('#');
  if (only_comments && lower_case(trim(text.content).substr(0, 5)) != "#life")
    refuse("truncated or empty: it has comments but no cells");
  if (read_pair(line)) return parse_life106(text, on_header);
  const bool is_picture = line.find_first_not_of(".O*oX \t") == std::string_view::npos;
  return plain_comments || only_comments || is_picture ? parse_plaintext(text, on_header) : parse_rle(text, on_header);
}

std::string_view PatternHeader::rule_name() const { return trim(std::string_view(rule).substr(0, rule.find(':'))); }

std::string_view PatternHeader::own_notes() const {
  std::string_view rest = notes;
  return !rest.empty() && trim(take_line(rest)) == fmt::format("# rule {}", rule_name()) ? rest : std::string_view();
}

bool has_marked_states(const PatternHeader& header) {
  const std::string name = lower_case(header.rule_name());
  return name.ends_with(history_suffix) && name != history_suffix && header.own_notes().empty();
}

void read_comment(const Text& text, std::string_view line, PatternHeader& header) {
  std::string_view rule;
  std::string_view words = line.substr(line.starts_with('!') ? 1 : std::min<std::size_t>(2, line.size()));
  if (line.starts_with("#CXRLE") || line.starts_with("!CXRLE") || line.starts_with("#G ")) {
    try {
      if (line[1] == 'G') header.generation = parse_generation(words);
      read_golly_line(line, header);
    } catch (const InputError& error) {
      text.fail(line.data(), fmt::format("the generation {}", error.what()));
    }
  } else if (words = trim(words); words.starts_with(note_mark)) {
    (header.notes += words.substr(note_mark.size())) += '\n';
  } else if (line.starts_with("#r ") ||
             (line.starts_with("#R ") && words.find_first_not_of("0123456789- \t") != std::string_view::npos)) {
    rule = words;  // a #R with two numbers is XLife's position
  } else if (line.starts_with("!Box: ")) {
    header.box = read_pair(line.substr(6));
  } else if (line.starts_with('!') && lower_case(words.substr(0, 5)) == "rule:") {
    rule = trim(words.substr(5));
  }
  if (rule.empty() || !header.rule.empty()) return;
  header.rule = rule;
  header.rule_place = text.locate(line.data());
}

std::optional<FarPoint> read_pair(std::string_view text) {
  std::array<std::int64_t, 2> numbers{};
  for (std::int64_t& number : numbers) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t,+")));
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || number <= -farthest / 2 || number >= farthest / 2) return std::nullopt;
    text.remove_prefix(end - text.data());
  }
  return trim(text).empty() ? std::optional(FarPoint{numbers[0], numbers[1]}) : std::nullopt;
}

Pattern blank_pattern(const Text& text, PatternHeader header, const Bounds& bounds, int highest_state) {
  if (bounds.empty()) return {std::move(header), {}, {}};
  return {std::move(header), Patch(checked_room(text, bounds, highest_state), highest_state), bounds.low};
}

Pattern draw_pattern(const Text& text, PatternHeader header, const HeaderReader& on_header,
                     const std::function<void(const RunSink&)>& scan) {
  const StateMap meaning = on_header(header);
  std::array<std::optional<int>, 256> states;
  Bounds bounds;
  int highest = 0;
  double checked_area = 1e8;
  scan([&](FarPoint start, std::int64_t length, int state, const char* place) {
    if (!states.at(state)) {
      try {
        highest = std::max(highest, states[state].emplace(meaning(state)));
      } catch (const InputError& error) {
        text.fail(place, error.what());
      }
    }
    if (states[state] == 0) return;
    bounds.include(start, {start.x + length, start.y + 1});
    // A pattern that has outgrown the limits is refused without reading the rest.
    const double area =
        static_cast<double>(bounds.high.x - bounds.low.x) * static_cast<double>(bounds.high.y - bounds.low.y);
    if (area < 2 * checked_area) return;
    checked_room(text, bounds, highest);
    checked_area = area;
  });

  Pattern pattern = blank_pattern(text, std::move(header), bounds, highest);
  scan([&](FarPoint start, std::int64_t length, int state, const char*) {
    if (states[state] == 0) return;
    pattern.cells.set_run(static_cast<int>(start.x - bounds.low.x), static_cast<int>(start.y - bounds.low.y),
                          static_cast<int>(length), *states[state]);
  });
  return pattern;
}

}  // namespace warlife
