// Populations are noisy, and a chart with a mark for every crossing of two lines says nothing. So:
//
// - A faction takes the lead only when it has been well ahead of the last leader for a while, and that while grows with
//   the age of the war. Nobody challenges just after a faction has joined, whose fresh cells say little.
// - A faction dies out once in an era, though neutrals may bring it back. One with spontaneous births never does.
// - The populations have settled when a whole block of generations repeats the block before.

#include "viewer/model/watch/milestones.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/rules/stances.hpp"
#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "world/watcher.hpp"

namespace warlife::viewer {
namespace {

constexpr int block_generations = Watcher::interval;
constexpr int least_challenge = 40;
constexpr int settling_in = 400;
constexpr std::size_t most_details = 3;

/// Nothing if neither counts the other otherwise than before. `was` is the same two factions' numbers in `before`.
std::optional<std::string> pair_news(const RuleSet& before, std::pair<int, int> was, const RuleSet& after, int first,
                                     int second) {
  if (before.weight(was.first, was.second) == after.weight(first, second) &&
      before.weight(was.second, was.first) == after.weight(second, first))
    return std::nullopt;
  if (after.one_way_weight(first, second) || after.one_way_weight(second, first))
    return pair_sentence(after, first, second);
  const std::string& own = after.faction(first).name;
  const std::string& other = after.faction(second).name;
  const Relation relation = after.relation(first, second);
  if (before.relation(was.first, was.second) == Relation::ally && relation == Relation::enemy)
    return fmt::format("Betrayal: {} against {}", own, other);
  return fmt::format("{} and {} {}", own, other,
                     std::array{"turn neutral", "become allies", "go to war"}.at(static_cast<int>(relation)));
}

/// What differs between two rule sets, the most notable first. Names and colours do not count.
std::vector<std::string> differences(const RuleSet& before, const RuleSet& after) {
  std::vector<std::string> news;
  std::vector<std::string> lesser;
  for (int number = 1; number <= before.size(); ++number) {
    if (!after.find(before.id(number))) news.push_back(before.faction(number).name + " leaves");
  }
  for (int number = 1; number <= after.size(); ++number) {
    const Faction& faction = after.faction(number);
    const std::optional<int> old = before.find(after.id(number));
    if (!old) {
      news.push_back(faction.name + " joins");
      continue;
    }
    if (faction.rule != before.faction(*old).rule)
      lesser.push_back(faction.name + " takes up " + to_string(faction.rule));
    if (faction.spontaneous != before.faction(*old).spontaneous) lesser.push_back(faction.name + "'s chance changes");
    for (int other = number + 1; other <= after.size(); ++other) {
      const std::optional<int> old_other = before.find(after.id(other));
      if (const auto told = old_other ? pair_news(before, {*old, *old_other}, after, number, other) : std::nullopt)
        news.push_back(*told);
    }
  }
  if (before.ties() != after.ties())
    lesser.emplace_back(after.ties() == Ties::none ? "Ties give no birth" : "Ties go to the majority");
  news.insert(news.end(), lesser.begin(), lesser.end());
  return news;
}

void add_news(std::int64_t generation, const std::vector<std::string>& news, std::vector<Milestone>& milestones) {
  if (news.empty()) return;
  const std::span details = std::span(news).subspan(1, std::min(news.size() - 1, most_details));
  const std::size_t more = news.size() - 1 - details.size();
  milestones.push_back(
      {generation, news.front(),
       fmt::format("{}{}", fmt::join(details, ". "), more == 0 ? "" : fmt::format(", and {} more", more)), true});
}

}  // namespace

std::vector<Milestone> coming_milestones(RuleSet rules, std::span<const Event> events) {
  std::vector<Milestone> milestones;
  for (std::size_t index = 0; index < events.size();) {
    const std::int64_t generation = events[index].generation;
    const RuleSet before = rules;
    std::string cells;
    for (; index < events.size() && events[index].generation == generation; ++index) {
      const Event& event = events[index];
      event.apply(rules);
      if (!event.patterns.empty()) cells = "A pattern is laid";
      if (event.fill) cells = event.fill->density > 0 ? "A new soup" : "All is cleared";
    }
    std::vector<std::string> news = differences(before, rules);
    if (!cells.empty()) news.push_back(cells);
    add_news(generation, news, milestones);
  }
  return milestones;
}

void MilestoneFinder::forget_from(std::int64_t generation) {
  if (generation >= now_.next) return;
  while (!saved_.empty() && saved_.back().next > generation) saved_.pop_back();
  now_ = saved_.empty() ? Reading{} : saved_.back();
  milestones_.resize(now_.milestones);
}

void MilestoneFinder::begin_era(const History& history) {
  const RuleSet& before = history.eras()[now_.era].rules;
  const History::Era& era = history.eras()[++now_.era];
  add_news(era.first_generation, differences(before, era.rules), milestones_);
  now_.have_lived = now_.have_died = 0;
  if (fighter_count(era.rules) > fighter_count(before)) now_.contest_from = era.first_generation + settling_in;
}

void MilestoneFinder::look_for_extinction(std::int64_t generation, const RuleSet& rules, History::Row row) {
  std::uint32_t living = 0;
  for (std::size_t index = 0; index < row.size(); ++index) living |= (row[index] != 0 ? 1U : 0U) << index;
  const std::uint32_t dying = now_.have_lived & ~living & ~now_.have_died;
  now_.have_lived |= living;
  if (dying == 0) return;
  now_.have_died |= dying;
  std::vector<std::string> news;
  for (int number = 1; number <= rules.size(); ++number) {
    if (has_bit(dying, number - 1) && rules.faction(number).spontaneous == 0)
      news.push_back(rules.faction(number).name + " dies out");
  }
  add_news(generation, news, milestones_);
  if (!news.empty()) milestones_.back().is_event = false;
}

void MilestoneFinder::look_for_leader(std::int64_t generation, const RuleSet& rules, History::Row row) {
  const auto number = static_cast<int>(std::ranges::max_element(row) - row.begin()) + 1;
  const std::uint64_t most = row[number - 1];
  // With no leader yet, the one to beat is the second.
  const std::optional<int> leader = now_.leader ? rules.find(*now_.leader) : std::nullopt;
  std::uint64_t rival = 0;
  for (int other = 1; other <= rules.size(); ++other) {
    if (leader ? other == *leader : other != number) rival = std::max(rival, row[other - 1]);
  }
  if (most <= rival + rival / 10 || generation < now_.contest_from) return now_.challenger.reset();
  if (std::exchange(now_.challenger, rules.id(number)) != rules.id(number)) now_.challenged_at = generation;
  if (generation - now_.challenged_at < std::max<std::int64_t>(least_challenge, (now_.challenged_at - first_) / 8))
    return;
  now_.leader = rules.id(number);
  if (now_.challenged_at > first_)
    milestones_.push_back({now_.challenged_at, rules.faction(number).name + " takes the lead", ""});
}

void MilestoneFinder::end_block(const RuleSet& rules, History::Row row) {
  const bool repeats = std::exchange(now_.last_hash, now_.hash) == now_.hash;
  const std::int64_t since = now_.next - 2 * block_generations;
  const bool has_cells = std::ranges::any_of(row, [](std::uint64_t cells) { return cells != 0; });
  if (repeats && !now_.is_settled && since > first_ && has_cells && !rules.has_chance())
    milestones_.push_back({since, "Settled", "The populations repeat"});
  now_.is_settled = repeats;
  now_.hash = 0;

  // The newest reading is always kept, for edits of the present. The one before it stays if it is far enough on.
  now_.milestones = milestones_.size();
  const std::size_t count = saved_.size();
  if (count >= 2 && saved_[count - 1].next - saved_[count - 2].next < (now_.next - first_) / 32) saved_.pop_back();
  saved_.push_back(now_);
}

void MilestoneFinder::catch_up(const History& history, std::int64_t last) {
  first_ = history.first_generation();
  now_.next = std::max(now_.next, first_);
  std::vector<std::uint64_t> row;
  history.visit(now_.next, last, [&](std::int64_t generation, const History::Era& era, History::Row all) {
    row.assign(all.begin(), all.end());
    const FactionSet fighters = fighters_of(era.rules);
    for (int number = 1; number <= era.rules.size(); ++number) row[number - 1] *= has_bit(fighters, number) ? 1 : 0;
    while (&history.eras()[now_.era] != &era) begin_era(history);
    now_.next = generation + 1;
    for (const std::uint64_t cells : row) now_.hash = (now_.hash ^ cells) * 0x9e3779b97f4a7c15 + 1;
    look_for_extinction(generation, era.rules, row);
    // A lone faction must not take the lead when another joins.
    if (std::popcount(fighters) == 1) now_.leader = era.rules.id(std::countr_zero(fighters));
    if (std::popcount(fighters) > 1 && (generation - first_) % 8 == 0) look_for_leader(generation, era.rules, row);
    if ((now_.next - first_) % block_generations == 0) end_block(era.rules, row);
  });
}

}  // namespace warlife::viewer
