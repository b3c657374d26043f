#include "io/link.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <map>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "core/text.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

constexpr std::string_view link_mark = "#warlife=";
constexpr std::uint64_t link_version = 1;

/// Room for the fields before the packed text.
constexpr std::size_t most_field_letters = 300;

constexpr std::size_t most_unpacked_bytes = 8 << 20;
constexpr std::int64_t most_pattern_bytes = 512 << 20;
constexpr std::size_t most_events = 8000;

// Work is counted in updates of one faction's cells, of which a browser's `cpu` makes about 10^10 a second.
constexpr double most_work = 2e11;
constexpr double work_of_a_kernel = 2e8;
constexpr double work_of_a_hit = 300;
constexpr double work_of_a_filled_cell = 50;
constexpr double least_cells = 1e5;  ///< A generation of a smaller world costs no less.

[[noreturn]] void refuse_as_too_long() {
  throw InputError(fmt::format("it does not fit a link, which has at most {} letters; save it as a file instead",
                               with_commas(max_link_letters)));
}

using Fields = std::map<std::string, std::string, std::less<>>;

/// Mail breaks long lines, and a sentence may end right after an address.
Fields fields_of(std::string_view address) {
  std::string fragment(address.substr(address.find(link_mark) + 1));
  std::erase_if(fragment, [](char letter) { return static_cast<unsigned char>(letter) <= ' '; });
  fragment.erase(fragment.find_last_not_of(".,;:!?)]>\"'") + 1);
  if (fragment.size() > max_link_letters)
    throw InputError(fmt::format("too large: a link has at most {} letters", with_commas(max_link_letters)));
  Fields fields;
  for (const std::string_view field : split(fragment, '&')) {
    const std::size_t equals = std::min(field.find('='), field.size());
    fields.emplace(field.substr(0, equals), field.substr(std::min(equals + 1, field.size())));
  }
  return fields;
}

template <class Parser>
auto field(const Fields& fields, std::string_view name, Parser parser) -> std::optional<decltype(parser(name))> {
  const auto found = fields.find(name);
  if (found == fields.end()) return std::nullopt;
  return in_context(name, [&] { return parser(found->second); });
}

Presentation presentation_of(const Fields& fields) {
  Presentation presentation;
  presentation.generation = field(fields, "generation", parse_generation);
  presentation.runs = field(fields, "runs", parse_switch);
  presentation.speed = field(fields, "speed", parse_speed);
  presentation.view = field(fields, "view", parse_view);
  presentation.zoom = field(fields, "zoom", parse_zoom);
  presentation.at = field(fields, "x", [&](std::string_view x) {
    return parse_point(fmt::format("{},{}", x, fields.contains("y") ? fields.at("y") : ""));
  });
  return presentation;
}

bool has_fill(const Scenario& scenario) {
  return scenario.fill ||
         std::ranges::any_of(scenario.events, [](const Event& event) { return event.fill.has_value(); });
}

/// The cells that a war may have to step. An unbounded world's are taken to spread as fast as any can.
class Cover {
 public:
  explicit Cover(const Scenario& scenario)
      : box_(Rect::of(scenario.size)), spreads_(scenario.edges == Edges::unbounded) {
    if (has_fill(scenario)) plots_ = std::numeric_limits<double>::infinity();
    const auto include = [&](const std::vector<Placement>& patterns) {
      for (const Placement& pattern : patterns) {
        box_ = hull(box_, checked_place(pattern, scenario.size, scenario.edges));
        plots_ += static_cast<double>(Sparse::of(pattern.cells).spread.plots);
      }
    };
    if (!spreads_) return;
    include(scenario.patterns);
    for (const Event& event : scenario.events) include(event.patterns);
  }

  [[nodiscard]] double cells_after(double generations) const {
    if (!spreads_) return std::max(least_cells, static_cast<double>(box_.size().area()));
    return std::max(least_cells, std::min((box_.width + generations) * (box_.height + generations),
                                          plots_ * (plot_side + generations) * (plot_side + generations)));
  }

  /// Of an event that goes over every cell.
  [[nodiscard]] double work_of(const Event& event) const {
    return event.fill || event.change != Event::Change::edit ? work_of_a_filled_cell * cells_after(0) : 0;
  }

 private:
  Rect box_;
  bool spreads_;
  double plots_ = 0;
};

/// At most.
double work_until(const Scenario& scenario, std::int64_t last) {
  const auto generations = static_cast<double>(last - scenario.generation);
  const Cover cover(scenario);
  RuleSet rules = scenario.rules;
  const auto weight = [&] {
    return rules.size() + planes_for(rules) - planes_for(rules.size()) + work_of_a_hit * hits_per_cell(rules);
  };
  double heaviest = weight();
  double work = 0;
  for (const Event& event : scenario.events) {
    if (event.generation > last) break;
    event.apply(rules);
    heaviest = std::max(heaviest, weight());
    if (event.edits_rules() && event.generation > scenario.generation) work += work_of_a_kernel * rules.size();
    work += cover.work_of(event);
  }
  return work + generations * cover.cells_after(generations) * heaviest;
}

/// One generation's events happen in one go, with no asking and no stopping.
void check_linked(const Scenario& scenario) {
  check_browser_size(scenario);
  // A few lines of a macrocell can stand for any number of cells.
  double laid = 0;
  const auto lay = [&](const std::vector<Placement>& patterns) {
    for (const Placement& pattern : patterns) laid += static_cast<double>(occupied_area(pattern.cells)) / 8;
  };
  lay(scenario.patterns);
  for (const Event& event : scenario.events) lay(event.patterns);
  if (laid > most_pattern_bytes)
    throw InputError("too large: its patterns cover too much for a link, though not for a file");
  const Cover cover(scenario);
  std::map<std::int64_t, double> work;
  const auto is_too_much = [&](const Event& event) {
    return (work[event.generation] += cover.work_of(event)) > most_work;
  };
  if (scenario.events.size() > most_events || std::ranges::any_of(scenario.events, is_too_much))
    throw InputError("too large: it has too many events for a link, though not for a file");
}

}  // namespace

std::string packed_for_link(std::string_view text) {
  if (text.size() > most_unpacked_bytes) refuse_as_too_long();
  uLongf size = compressBound(static_cast<uLong>(text.size()));
  std::string bytes(size, 0);
  if (::compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                 static_cast<uLong>(text.size())) != Z_OK)
    throw std::bad_alloc();
  std::string packed = to_base64({bytes.data(), size});
  if (packed.size() > max_link_letters - most_field_letters) refuse_as_too_long();
  return packed;
}

std::string packed_for_link(const Scenario& scenario) {
  check_linked(scenario);
  // The text of a large pattern takes long to make, only to be refused.
  constexpr std::int64_t most_cells = 2'000'000;
  Scenario whole;
  try {
    whole = with_cells_inline(scenario, most_cells);
  } catch (const InputError&) {
    refuse_as_too_long();
  }
  return packed_for_link(scenario_text(whole) + presentation_text(whole.presentation));
}

std::string fragment_of(const Link& link) {
  std::string fragment = fmt::format("{}{}", link_mark, link_version);
  const auto add = [&](std::string_view name, const auto& value) { fragment += fmt::format("&{}={}", name, value); };
  const Presentation& shown = link.presentation;
  if (shown.generation) add("generation", *shown.generation);
  if (shown.runs) add("runs", *shown.runs);
  if (shown.speed) *shown.speed == 0 ? add("speed", "full") : add("speed", *shown.speed);
  if (shown.view) add("view", to_string(*shown.view));
  if (shown.zoom) add("zoom", fmt::format("{:.4g}", *shown.zoom));
  if (shown.at) fragment += fmt::format("&x={}&y={}", shown.at->x, shown.at->y);
  if (link.is_duel()) fragment += fmt::format("&white={}&black={}", link.players[0], link.players[1]);
  // The text has a checksum and comes last, so that a link which has been cut short never opens as another.
  add(link.is_duel() ? "duel" : "war", link.packed);
  return fragment;
}

bool is_link(std::string_view text) {
  const std::string_view start = trim(text.substr(0, 4096));
  return start.substr(0, start.find_first_of("\r\n")).find(link_mark) != std::string_view::npos;
}

Link parse_link(std::string_view address) {
  return in_context("the link", [&] {
    if (!is_link(address)) throw InputError("it is not one of warlife's");
    const Fields fields = fields_of(address);
    if (field(fields, "warlife", parse_seed) != link_version)
      throw InputError("it was made by a later release of warlife");
    if (fields.contains("war")) return Link{fields.at("war"), presentation_of(fields)};
    if (!fields.contains("duel")) throw InputError("truncated: it holds neither a war nor a duel");
    const auto player = [&](const char* side) {
      const std::vector<std::string_view> words = {"person", "friend", "gentle", "easy", "medium", "hard"};
      const auto parse = [&](std::string_view text) { return parse_word(text, words, "player"); };
      return std::string(words[field(fields, side, parse).value_or(0)]);
    };
    return Link{fields.at("duel"), {}, {player("white"), player("black")}};
  });
}

std::string unpacked_text(const Link& link) {
  const std::string bytes = from_base64(link.packed).value_or("");
  // Deflate packs no more than about 1,000 bytes into one.
  auto size = static_cast<uLongf>(std::min(most_unpacked_bytes, 1100 * bytes.size() + 1));
  std::string text(size, 0);
  const int status = uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                                reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
  if (status == Z_BUF_ERROR && size == text.size()) throw InputError("the link: too large: it unpacks to over 8 MiB");
  if (status != Z_OK) throw InputError("the link: truncated or damaged; copy all of it, up to its last letter");
  text.resize(size);
  return text;
}

Scenario scenario_of(const Link& link) {
  if (link.is_duel()) throw InputError("the link holds a duel, not a war; `warlife duel play LINK` opens it");
  const std::string text = unpacked_text(link);
  const MemoryAllowance allowance(most_pattern_bytes);
  Scenario scenario = parse_scenario(text, {"the link", std::nullopt});
  Presentation& shown = scenario.presentation;
  const Presentation& given = link.presentation;
  shown = {given.speed ? given.speed : shown.speed,
           given.at ? given.at : shown.at,
           given.zoom ? given.zoom : shown.zoom,
           shown.fills_window,
           given.view ? given.view : shown.view,
           std::max(scenario.generation, given.generation.value_or(0)),
           given.runs.value_or(false)};
  in_context("the link", [&] { check_linked(scenario); });
  return scenario;
}

void check_browser_size(const Scenario& scenario) {
  if (scenario.edges != Edges::unbounded || has_fill(scenario)) check_browser_size(scenario.size);
}

void check_browser_size(Size size) {
  if (std::max(size.width, size.height) <= max_browser_side) return;
  throw InputError(
      fmt::format("a world of {} is too large for a browser or a link, where a side has at most {} "
                  "cells; the desktop program runs it from a file",
                  to_string(size), with_commas(max_browser_side)));
}

bool is_far(const Scenario& scenario) {
  const std::optional<std::int64_t> last = scenario.presentation.generation;
  return last && work_until(scenario, *last) > most_work;
}

}  // namespace warlife
