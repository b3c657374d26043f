// Every rule against every other: which games there are. standings.cpp says who has won.

#include <fmt/format.h>

#include <algorithm>

#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "lab/rule_list.hpp"
#include "lab/studies/tournament.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {

RoundRobin::RoundRobin(const std::vector<Rule>& rules, Schedule schedule)
    : Tournament(std::move(schedule)), entrants_(sorted(rules)) {
  given_ = rules;
  if (rules.size() < 2 || rules.size() > max_entrants)
    throw InputError(
        fmt::format("a round robin takes from 2 to {} rules, not {}", max_entrants, with_commas(rules.size())));
  check_pairs(rules);
  for (int first = 0; first < std::ssize(rules); ++first) {
    for (int second = first + 1; second < std::ssize(rules); ++second) pairs_.push_back({first, second});
  }
  check_runs(static_cast<double>(runs()));
  for (const Setting& setting : schedule_.settings) {
    check_batch_size(setting.size);
    scenarios_.push_back(game_of(numbered_factions({{}, {}}, Relation::enemy), setting, 1).scenario);
    formats_.emplace_back(setting, 2, games() / schedule_.seeds.trials, schedule_.seeds.trials, false);
  }
}

int RoundRobin::trials_alone() const { return std::min(schedule_.seeds.trials, 2); }

RoundRobin::Run RoundRobin::run(std::int64_t number) const {
  if (number >= games()) {
    const auto alone = static_cast<int>(number - games());
    const auto count = static_cast<int>(entrants_.size());
    return {alone / trials_alone() / count, {alone / trials_alone() % count}, alone % trials_alone()};
  }
  const std::int64_t pairing = number / runs_per_kernel();
  return {static_cast<int>(pairing / std::ssize(pairs_)), pairs_[pairing % std::ssize(pairs_)],
          static_cast<int>(number % runs_per_kernel() / 2), number % 2 == 1};
}

Fixture RoundRobin::fixture(std::int64_t number) const {
  const auto [setting, entrants, trial, swapped] = run(number);
  const bool is_alone = entrants.size() == 1;
  Scenario scenario = scenarios_[setting];
  scenario.seed = schedule_.seeds.of(trial);
  if (is_alone) scenario.rules.remove(2);
  for (int faction = 1; const int entrant : entrants) scenario.rules.faction(faction++).rule = entrants_[entrant];
  return {
      {std::move(scenario), swapped ? 1 : 0, nullptr, is_alone ? 0 : schedule_.settings[setting].mature.value_or(0)},
      setting,
      is_alone ? trials_alone() : static_cast<int>(runs_per_kernel()),
      !is_alone && trial < formats_[setting].trials ? &formats_[setting] : nullptr};
}

std::int64_t RoundRobin::runs() const {
  return games() + std::ssize(schedule_.settings) * std::ssize(entrants_) * trials_alone();
}

double RoundRobin::cells(std::int64_t number) const { return schedule_.settings[run(number).setting].cells(); }

std::int64_t RoundRobin::worker_bytes() const {
  const Size largest =
      std::ranges::max_element(schedule_.settings, {}, [](const Setting& own) { return own.size.area(); })->size;
  return 12 * Planes::bytes(largest,
                            std::min(max_factions, 2 * std::ranges::max(entrants_, {}, &Rule::states).states - 2)) +
         3 * StartCache::most_bytes;
}

RunResult::Fields RoundRobin::blank_result(std::int64_t number) const {
  return GameResult{std::vector<GameResult::Side>(number < games() ? 2 : 1)};
}

}  // namespace warlife::lab
