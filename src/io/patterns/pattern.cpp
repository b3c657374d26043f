#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

constexpr std::size_t most_comment_bytes = 16'000;

/// The start of a line, with a space for each control character and each byte of broken UTF-8.
std::string printable(std::string_view line) {
  std::string text;
  while (!line.empty() && text.size() < most_comment_bytes) {
    const auto [code, length] = first_character(line);
    text += length == 0 || code < ' ' || code == 0x7f ? " " : line.substr(0, length);
    line.remove_prefix(std::max<std::size_t>(1, length));
  }
  return text;
}

/// Reads a comment that is only for people: `#N`, `#O`, `#C` and `#D`, or `!Name:` and any other `!`.
void read_remark(std::string_view line, std::string_view words, PatternHeader& header) {
  const bool is_named = line.starts_with('!') && words.starts_with("Name:");
  if ((is_named || line.starts_with("#N ")) && header.title.empty()) {
    header.title = printable(trim(words.substr(is_named ? 5 : 0)));
  } else if (line.starts_with("#O ")) {
    header.add_comment(fmt::format("By {}{}", words, words.ends_with('.') ? "" : "."));
  } else if (line.starts_with('!') || is_made_of(line.substr(1, 1), "CcD ")) {
    header.add_comment(words);
  }
}

/// Golly's generations can pass warlife's limit, so one that cannot be read gives a note and not an error.
void read_generation(const Text& text, std::string_view value, PatternHeader& header) {
  try {
    header.generation = parse_generation(value);
  } catch (const InputError& error) {
    header.notes.push_back(
        fmt::format("{}: the generation {}, so the world starts at 0", text.locate(value.data()), error.what()));
  }
}

/// Reads Golly's extended header, such as `#CXRLE Pos=-3,4 Gen=12`.
void read_golly_line(const Text& text, std::string_view line, PatternHeader& header) {
  for (std::size_t equals = line.find('='); equals != std::string_view::npos; equals = line.find('=')) {
    const std::string_view key = trim(line.substr(0, equals));
    line.remove_prefix(equals + 1);
    std::string_view value = line.substr(0, line.find('='));
    while (value.size() < line.size() && !value.empty() && is_letter(value.back()))
      value.remove_suffix(1);  // the next key
    if (key.ends_with("Gen")) read_generation(text, trim(value).empty() ? value : trim(value), header);
    // An unreadable position is taken as very far: a bounded grid then refuses it, and an unbounded one ignores it.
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
      throw InputError(
          fmt::format("state {} has no faction: there are too many states, and the most is {}", state, max_factions));
    return state;
  };
}

std::string_view PatternHeader::rule_name() const { return trim(std::string_view(rule).substr(0, rule.find(':'))); }

void PatternHeader::add_comment(std::string_view line) {
  if (comments.size() < most_comment_bytes && !line.starts_with("[[")) (comments += printable(line)) += '\n';
}

std::string PatternHeader::description() const { return std::string(trim(title + '\n' + comments)); }

std::string_view PatternHeader::own_scenario() const {
  std::string_view rest = own_comments;
  return !rest.empty() && trim(take_line(rest)) == fmt::format("# rule {}", rule_name()) ? rest : std::string_view();
}

std::string_view unmarked_rule_name(const PatternHeader& header) {
  const std::string_view name = header.rule_name();
  for (const std::string_view suffix : {"history", "super"}) {
    if (name.size() > suffix.size() && lower_case(name).ends_with(suffix))
      return name.substr(0, name.size() - suffix.size());
  }
  return name;
}

bool has_marked_states(const PatternHeader& header) {
  return unmarked_rule_name(header) != header.rule_name() && header.own_scenario().empty();
}

void read_comment(const Text& text, std::string_view line, PatternHeader& header) {
  std::string_view rule;
  std::string_view words = trim(line.substr(line.starts_with('!') ? 1 : std::min<std::size_t>(2, line.size())));
  if (line.starts_with("#CXRLE") || line.starts_with("!CXRLE")) {
    read_golly_line(text, line, header);
  } else if (line.starts_with("#G ")) {
    read_generation(text, words, header);
  } else if (words.starts_with(own_comment_mark)) {
    (header.own_comments += words.substr(own_comment_mark.size())) += '\n';
  } else if (line.starts_with("#r ") || (line.starts_with("#U ") && words.find('/') != std::string_view::npos) ||
             (line.starts_with("#R ") && words.find_first_not_of("0123456789- \t") != std::string_view::npos)) {
    rule = words;  // XLife names its rule by #U, and its position by a #R with two numbers
  } else if (line.starts_with("!Box: ")) {
    header.box = read_pair(line.substr(6));
  } else if (line.starts_with('!') && lower_case(words.substr(0, 5)) == "rule:") {
    rule = trim(words.substr(5));
  } else {
    read_remark(line, words, header);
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

int state_from(double number) {
  if (number >= 0 && number <= 255 && number == std::floor(number)) return static_cast<int>(number);
  throw InputError(
      fmt::format("{} is no state: a cell is a whole number, 0 if it is empty or else its faction's", number));
}

Pattern draw_pattern(const Text& text, PatternHeader header, const HeaderReader& on_header,
                     const std::function<void(const RunSink&)>& scan) {
  const StateMap state_map = on_header(header);
  // The first scan finds the bounds, and maps each of the file's states when it first appears.
  std::array<std::optional<int>, 256> states;
  Bounds bounds;
  int highest = 0;
  double living = 0;
  double checked_living = 1e6;
  const auto checked_room = [&] {
    return in_context(text.name, [&] {
      const Size size = checked_sparse_size(bounds.size());
      check_memory(SparseBuilder::least_bytes(living, highest), "a pattern of " + to_string(size));
      return size;
    });
  };
  scan([&](FarPoint start, std::int64_t length, int state, const char* place) {
    if (!states.at(state)) {
      const bool is_mask = state == 255 && header.states_are_factions;  // as image libraries write true
      if (is_mask) header.notes.push_back(text.locate(place) + ": 255 is taken for state 1");
      try {
        highest = std::max(highest, states[state].emplace(state_map(is_mask ? 1 : state)));
      } catch (const InputError& error) {
        text.fail(place, error.what());
      }
      if (state == 6 && states[state] == 0)
        header.notes.push_back(text.locate(place) +
                               ": the boundary cells of state 6, which kill in Golly, are left out");
    }
    if (states[state] == 0) return;
    bounds.include(start, {start.x + length, start.y + 1});
    // A pattern that has outgrown the limits is refused without reading the rest.
    if ((living += static_cast<double>(length)) < 2 * checked_living) return;
    checked_room();
    checked_living = living;
  });
  if (bounds.empty()) return {std::move(header), {}, {}};

  const Size size = checked_room();
  SparseBuilder builder(highest);
  return in_context(text.name, [&] {
    scan([&](FarPoint start, std::int64_t length, int state, const char*) {
      if (states[state] == 0) return;
      builder.set_run({static_cast<int>(start.x - bounds.low.x), static_cast<int>(start.y - bounds.low.y)},
                      static_cast<int>(length), *states[state]);
    });
    return Pattern{std::move(header), std::move(builder).finish(size), bounds.low};
  });
}

}  // namespace warlife
