#include "warlife/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"

namespace warlife {

void Resumption::read_cells_as(const RuleSet& rules, const Sink& sink) const {
  const std::vector<int> states = states_by_number(history.eras().back().rules, rules);
  if (changes_no_state(states)) return read_cells(sink);
  read_cells([&](Point corner, const Patch& cells) { sink(corner, renumbered(cells, states)); });
}

void Scenario::validate() const {
  checked_size(std::max(size.width, 0), std::max(size.height, 0));
  if (generation < 0 || generation > max_generation) throw InputError("generations run from 0 to 10^15");
  rules.validate();
  check_rules_suit(rules, edges);
  if (std::max({centre.x, centre.y, -1 - std::min(centre.x, centre.y)}) >= std::int64_t{1} << 50)
    throw InputError("the centre's coordinates are less than 2^50");
  check_cells(fill, patterns, size, edges, rules);
  if (resumed) {
    if (size != resumed->size)
      throw InputError(fmt::format("a snapshot keeps its size of {}; to resize it, save it as .rle first",
                                   to_string(resumed->size)));
    if (fill) throw InputError("a snapshot has its cells already, so it cannot be filled");
    if (generation != resumed->history.last_generation() ||
        rules.size() < resumed->history.eras().back().rules.size()) {
      throw InputError("a snapshot keeps its generation and its factions");
    }
  }

  RuleSet changing = rules;
  std::int64_t reached = generation;
  for (const Event& event : events) {
    in_context(event.origin, [&] {
      if (event.generation > max_generation) throw InputError("generations run from 0 to 10^15");
      if (event.generation < reached)
        throw InputError(fmt::format("the event at generation {} is too early: by then the world is at {}",
                                     event.generation, reached));
      event.apply(changing);
      check_rules_suit(changing, edges);
    });
    reached = event.generation;
    check_cells(event.fill, event.patterns, size, edges, changing);
  }
}

std::vector<std::string> Scenario::notes() const {
  std::vector<std::string> all;
  const auto add_notes_of = [&](const std::vector<Placement>& laid) {
    for (const Placement& pattern : laid) all.insert(all.end(), pattern.notes.begin(), pattern.notes.end());
  };
  add_notes_of(patterns);
  RuleSet changing = rules;
  for (const Event& event : events) {
    add_notes_of(event.patterns);
    const RuleSet before = changing;
    event.apply(changing);
    if (changing != before || event.fill || !event.patterns.empty()) continue;
    all.push_back(fmt::format("{}{}the event at generation {} changes nothing", event.origin,
                              event.origin.empty() ? "" : ": ", event.generation));
  }
  return all;
}

RuleSet Scenario::rules_at(std::int64_t when) const {
  RuleSet changing = rules;
  for (const Event& event : events) {
    if (event.generation <= when) event.apply(changing);
  }
  return changing;
}

}  // namespace warlife
