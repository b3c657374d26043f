// A war is looked at a few times, each time in four generations: one, the next, one soon after and one some way on. The
// cells are reduced to blocks of 8 x 8, each with the faction that leads in it.
//
// The scores decide a search, which must give the same result on any machine. So they use only the four operations of
// arithmetic, whose rounding is fixed.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/cells/squares.hpp"
#include "core/rules/factions.hpp"
#include "lab/studies/invasion.hpp"
#include "lab/studies/search.hpp"

namespace warlife::lab {
namespace {

constexpr int lively_block_side = 8;
constexpr int lively_looks = 4;

/// The periods of common oscillators divide this, so they do not pass for motion.
constexpr int motion_generations = 48;

/// From 0 at `worst` to 1 at `best`.
double ramp(double value, double worst, double best) { return std::clamp((value - worst) / (best - worst), 0.0, 1.0); }

struct Glimpse {
  Glimpse(const Patch& cells, int factions) {
    const SquareCounts blocks(cells, lively_block_side, factions);
    size = blocks.size;
    leaders = blocks.holders();
    std::vector<std::int16_t> most(leaders.size());
    const std::vector<std::uint64_t> populations = blocks.populations();
    const auto living = static_cast<std::int64_t>(std::reduce(populations.begin(), populations.end()));
    const auto weakest = static_cast<std::int64_t>(std::ranges::min(populations));
    for (const std::vector<std::int16_t>& counts : blocks.by_faction) {
      std::ranges::transform(counts, most, most.begin(),
                             [](std::int16_t own, std::int16_t other) { return std::max(own, other); });
    }
    const auto of_living = [&](std::int64_t count) {
      return static_cast<double>(count) / static_cast<double>(std::max<std::int64_t>(1, living));
    };
    density = static_cast<double>(living) / static_cast<double>(cells.size().area());
    evenness = factions * of_living(weakest);
    purity = (factions * of_living(std::accumulate(most.begin(), most.end(), std::int64_t{0})) - 1) / (factions - 1);
  }

  /// The share of the blocks that have passed from one faction to another.
  [[nodiscard]] double change_to(const Glimpse& later) const {
    int changed = 0;
    for (std::size_t block = 0; block < leaders.size(); ++block)
      changed += leaders[block] != later.leaders[block] && leaders[block] != 0 && later.leaders[block] != 0 ? 1 : 0;
    return changed / static_cast<double>(leaders.size());
  }

  /// The cells from one change of leader to the next, along the rows and the columns.
  [[nodiscard]] double grain() const {
    int changes = 1;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const int own = leaders[y * size.width + x];
        for (const int other :
             {leaders[y * size.width + (x + 1) % size.width], leaders[(y + 1) % size.height * size.width + x]})
          changes += own != other && own != 0 && other != 0 ? 1 : 0;
      }
    }
    return 2.0 * lively_block_side * static_cast<double>(leaders.size()) / changes;
  }

  Size size;  ///< In blocks.
  std::vector<std::uint8_t> leaders;
  double density = 0;
  double evenness = 0;  ///< The weakest faction's cells, as a share of an equal part.
  double purity = 0;    ///< 1 if every block has one faction only, and near 0 if all are mixed.
};

struct Look {
  const Glimpse& first;
  const Glimpse& next;
  const Glimpse& soon;
  const Glimpse& later;
};

/// The best of all wars need only be free of faults. The best of a kind must be told apart from its like, so no part of
/// its score then reaches 1; and motion counts for less, since the slow wars are a kind of their own.
void add_look(const Look& look, bool has_kinds, Liveliness& war) {
  const auto& [first, next, soon, later] = look;
  const double flicker = first.change_to(next);
  const double swing = std::abs(next.density - first.density) / std::max(0.01, first.density);
  const double moved = first.change_to(later) - flicker;
  war.contest = std::min(war.contest, ramp(later.evenness, 0.1, has_kinds ? 1 : 0.7));
  war.order += ramp(later.purity, 0.5, has_kinds ? 1 : 0.95) / lively_looks;
  war.motion +=
      (has_kinds ? std::max(0.0, moved - 0.01) / std::max(0.01, moved + 0.005) : ramp(moved, 0.02, 0.5)) / lively_looks;
  war.calm = std::min({war.calm, ramp(flicker, 0.3, has_kinds ? 0 : 0.1), ramp(swing, 0.15, 0.05),
                       ramp(later.density, 0.1, 0.25), ramp(later.density, 0.9, 0.75)});
}

/// Adds a look's measures to their sums.
void add_manner(const Look& look, int factions, Manner& sum) {
  const auto& [first, next, soon, later] = look;
  sum.density += later.density;
  sum.grain += later.grain();
  sum.pace += std::max(0.0, first.change_to(later) - first.change_to(next));
  for (std::size_t block = 0; block < first.leaders.size(); ++block) {
    const int giver = first.leaders[block];
    const int taker = soon.leaders[block];
    if (giver != taker && giver != 0 && taker != 0) ++sum.takings[(taker - 1) * factions + giver - 1];
  }
}

double symmetry_of(const std::vector<double>& takings, int factions) {
  double all = 0;
  double answered = 0;
  for (int taker = 0; taker < factions; ++taker) {
    for (int giver = 0; giver < factions; ++giver) {
      all += takings[taker * factions + giver];
      answered += std::min(takings[taker * factions + giver], takings[giver * factions + taker]);
    }
  }
  return all == 0 ? 1 : answered / all;
}

/// Plays the stepper's games, and judges the later half of each. With kinds, `manners` gets a sum for each game too.
std::vector<Liveliness> measure_liveliness(GameStepper& stepper, const Round::Terms& terms,
                                           std::vector<Manner>& manners) {
  const std::int64_t generations = terms.setting.generations;
  std::int64_t now = 0;
  const auto glimpses_at = [&](std::int64_t generation) {
    stepper.advance(generation - std::exchange(now, generation));
    std::vector<Glimpse> glimpses;
    for (const Patch& cells : stepper.read()) glimpses.emplace_back(cells, stepper.factions());
    return glimpses;
  };
  const std::size_t earlier_games = manners.size();
  std::vector<Liveliness> wars;
  for (int look = 1; look <= lively_looks; ++look) {
    const std::int64_t start =
        std::max(now, generations / 2 + generations / 2 * look / lively_looks - motion_generations);
    const std::vector<Glimpse> first = glimpses_at(start);
    const std::vector<Glimpse> next = glimpses_at(start + 1);
    const std::vector<Glimpse> soon = glimpses_at(start + stillness_lag);
    const std::vector<Glimpse> later = glimpses_at(start + motion_generations);
    wars.resize(first.size());
    if (terms.has_kinds) manners.resize(earlier_games + wars.size(), terms.blank_merit(stepper.factions()).manner);
    for (std::size_t game = 0; game < wars.size(); ++game) {
      const Look own{first[game], next[game], soon[game], later[game]};
      add_look(own, terms.has_kinds, wars[game]);
      if (terms.has_kinds) add_manner(own, stepper.factions(), manners[earlier_games + game]);
    }
  }
  return wars;
}

/// Rounding hides the last bits, in which machines that fuse a product with a sum may differ.
double mean_of(double total, double count) { return std::round(total / count * 1e6) / 1e6 + 0.0; }

/// `manner` starts blank.
void take_mean(const std::vector<Manner>& sums, Size world, int factions, Manner& manner) {
  const auto looks = static_cast<double>(lively_looks * sums.size());
  for (const auto measure : {&Manner::density, &Manner::grain, &Manner::pace}) {
    for (const Manner& sum : sums) manner.*measure += sum.*measure;
    manner.*measure = mean_of(manner.*measure, looks);
  }
  for (const Manner& sum : sums)
    std::ranges::transform(sum.takings, manner.takings, manner.takings.begin(), std::plus{});
  manner.symmetry = mean_of(symmetry_of(manner.takings, factions), 1);
  const double blocks = static_cast<double>(world.area()) / (lively_block_side * lively_block_side);
  for (double& taken : manner.takings) taken = mean_of(taken, looks * blocks);
}

}  // namespace

std::vector<std::pair<int, int>> hunts_in(const Manner& manner, int factions) {
  const double all = std::accumulate(manner.takings.begin(), manner.takings.end(), 0.0);
  const double least_taking = std::max(0.002, all / (factions * factions));
  std::vector<std::pair<int, int>> hunts;
  for (int hunter = 0; hunter < factions && !manner.takings.empty(); ++hunter) {
    for (int prey = 0; prey < factions; ++prey) {
      const double taken = manner.takings[hunter * factions + prey];
      if (taken > least_taking && 0.6 * taken > manner.takings[prey * factions + hunter])
        hunts.emplace_back(hunter, prey);
    }
  }
  return hunts;
}

Merit Round::Terms::blank_merit(int factions) const {
  Merit merit{std::vector<double>(opponents.size())};
  if (has_kinds) merit.manner.takings.resize(std::size_t{1} * factions * factions);
  return merit;
}

ThumbnailFormat Round::thumbnail_format() const {
  const bool is_war = terms_.opponents.empty();
  ThumbnailFormat format(terms_.setting, is_war ? candidates_.front().size() : 2, runs(), 1, is_war);
  format.samples = 0;
  return format;
}

Game Round::game(std::int64_t candidate, std::int64_t number) const {
  const RuleSet& rules = candidates_[candidate];
  const std::uint64_t seed = terms_.seeds.of(number % terms_.seeds.trials);
  if (terms_.opponents.empty()) return game_of(rules, terms_.setting, seed);
  const Rule opponent = terms_.opponents[number / terms_.seeds.trials];
  return game_of(numbered_factions({rules.faction(1).rule, opponent}, Relation::enemy), terms_.setting, seed);
}

RunResult Round::judge(std::int64_t candidate, GameStepper& stepper) const {
  const auto& [opponents, setting, seeds, has_thumbnails, has_kinds] = terms_;
  const int factions = candidates_[candidate].size();
  Merit merit = terms_.blank_merit(factions);
  std::vector<Manner> manners;
  Liveliness& sum = merit.liveliness;
  std::string thumbnail;
  for (std::int64_t played = 0; played < games_each();) {
    const bool is_first = played == 0;
    const auto game_at = [&](std::int64_t index) { return game(candidate, played + index); };
    stepper.load({games_each() - played, game_at, setting.generations, seeds.trials});
    if (!opponents.empty()) {
      for (const double speed : measure_fronts(stepper, setting.generations))
        merit.speeds[played++ / seeds.trials] += speed;
      continue;
    }
    for (const Liveliness& war : measure_liveliness(stepper, terms_, manners)) {
      merit.score += war.score();
      sum = {sum.contest + war.contest, sum.order + war.order, sum.motion + war.motion, sum.calm + war.calm};
      ++played;
    }
    if (is_first && has_thumbnails) thumbnail_format().add_cells(thumbnail, stepper.read().front());
  }
  if (has_thumbnails && !opponents.empty()) {
    // Measuring fronts ends when all in a batch have met, which depends on the engine. A picture must not.
    stepper.load({1, [&](std::int64_t) { return game(candidate, 0); }, setting.generations, seeds.trials});
    stepper.advance(setting.size.width / 8);
    thumbnail_format().add_cells(thumbnail, stepper.read().front());
  }
  if (has_kinds) take_mean(manners, setting.size, factions, merit.manner);
  const auto mean = [&](double total) { return mean_of(total, terms_.seeds.trials); };
  sum = {mean(sum.contest), mean(sum.order), mean(sum.motion), mean(sum.calm)};
  std::ranges::transform(merit.speeds, merit.speeds.begin(), mean);
  merit.score = opponents.empty() ? mean(merit.score) : std::ranges::min(merit.speeds);
  return {std::move(merit), std::move(thumbnail)};
}

RunResults Round::play(Chunk runs, Worker& worker) const {
  RunResults results;
  for (std::int64_t run = runs.first; run < runs.end(); ++run) results.push_back(judge(run, worker.stepper));
  return results;
}

}  // namespace warlife::lab
