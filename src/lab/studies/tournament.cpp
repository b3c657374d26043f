// Games of one length are stepped together from stop to stop. At each stop a GameMeter for each game sees its
// populations, and at a few its cells; from those alone it makes the result and the thumbnail.
//
// Counting every generation would cost a third more time. So that is done only for the scored generations, and while a
// faction is in danger, to see when it dies. A game in which one dies without warning is played again, counted
// throughout.

#include "lab/studies/tournament.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/squares.hpp"

namespace warlife::lab {
namespace {

using Holders = std::vector<std::uint8_t>;

/// The generations from one stop to the next, at most.
constexpr std::int64_t longest_stride = 48;

/// How often in a game the holders of the squares are noted, for its territories.
constexpr int territory_looks = 8;

/// The faction with the greatest net gain, if that is more than twice what its gains and losses would give by chance;
/// or else -1.
int mover_between(const Holders& before, const Holders& after, int factions) {
  std::vector<std::int64_t> gained(factions + 1);
  std::vector<std::int64_t> lost(factions + 1);
  for (std::size_t square = 0; square < before.size(); ++square) {
    if (before[square] == after[square]) continue;
    ++gained[after[square]];
    ++lost[before[square]];
  }
  int mover = -1;
  std::int64_t most = 0;
  for (int state = 1; state <= factions; ++state) {
    const std::int64_t net = gained[state] - lost[state];
    if (net <= most || net * net <= 4 * (gained[state] + lost[state])) continue;
    most = net;
    mover = state - 1;
  }
  return mover;
}

/// For each state, the sides that its squares share with another's.
std::vector<double> front_lengths(const Holders& holders, Size squares, Edges edges, int factions) {
  std::vector<double> sides(1 + factions);
  const auto add = [&](int own, int other) {
    if (own == other) return;
    ++sides[own];
    ++sides[other];
  };
  const auto at = [&](int x, int y) { return holders[y % squares.height * squares.width + x % squares.width]; };
  for (int y = 0; y < squares.height; ++y) {
    for (int x = 0; x < squares.width; ++x) {
      if (x + 1 < squares.width || edges == Edges::wrap) add(at(x, y), at(x + 1, y));
      if (y + 1 < squares.height || edges == Edges::wrap) add(at(x, y), at(x, y + 1));
    }
  }
  return sides;
}

/// Whether a faction without cells may be born again.
bool can_return_to(const Scenario& scenario) {
  const RuleSet& rules = scenario.rules;
  for (int own = 1; own <= rules.size(); ++own) {
    for (int other = 1; other <= rules.size(); ++other) {
      if (other == own ? has_bit(rules.faction(own).rule.birth, 0) : rules.weight(own, other) > 0) return true;
    }
  }
  return rules.has_chance() || !scenario.events.empty();
}

/// Follows one faction's population, which may be seen in only some generations.
class Lifeline {
 public:
  void see(std::int64_t generation, std::uint64_t population) {
    if (population != 0) {
      extinction_ = -1;
    } else if (extinction_ < 0) {
      extinction_ = generation;
      is_exact_ = generation == seen_ + 1;
    }
    seen_ = generation;
    latest_ = population;
    if (generation % longest_stride == 0) before_ = std::exchange(at_stride_, population);
  }

  [[nodiscard]] bool is_in_danger(std::int64_t area, bool may_return) const {
    if (latest_ == 0) return may_return;
    return latest_ <= static_cast<std::uint64_t>(area) / 200 || 3 * latest_ < 2 * before_;
  }
  [[nodiscard]] bool has_died_unseen() const { return extinction_ >= 0 && !is_exact_; }
  [[nodiscard]] std::int64_t extinction() const { return extinction_; }

 private:
  std::int64_t extinction_ = -1;
  bool is_exact_ = true;
  std::int64_t seen_ = -1;
  std::uint64_t latest_ = 0;
  std::uint64_t at_stride_ = 0;
  std::uint64_t before_ = 0;  ///< A stride before that.
};

/// Makes a game's RunResult from its populations, and from its cells in a few generations.
class GameMeter {
 public:
  GameMeter(const Fixture& fixture, int factions, std::int64_t generations, std::int64_t scored)
      : start_(fixture.game),
        may_return_(can_return_to(start_.scenario)),
        factions_(factions),
        scored_(scored),
        game_{std::vector<GameResult::Side>(factions)},
        lifelines_(factions) {
    game_.generations = generations;
    if (fixture.format != nullptr) format_.emplace(*fixture.format).generations = generations;
  }

  /// The generations whose cells it must see. Those for the territories are even, since a rule with B0 flashes.
  static std::set<std::int64_t> looks_for(std::int64_t generations) {
    std::set<std::int64_t> looks = {last_quarter(generations), std::max<std::int64_t>(0, generations - stillness_lag),
                                    generations};
    for (int look = 0; look <= territory_looks; ++look) looks.insert(generations * look / territory_looks / 2 * 2);
    return looks;
  }

  [[nodiscard]] bool has_faction_in_danger() const {
    const std::int64_t area = start_.scenario.size.area();
    return std::ranges::any_of(lifelines_, [&](const Lifeline& own) { return own.is_in_danger(area, may_return_); });
  }

  [[nodiscard]] bool has_missed_a_death() const { return std::ranges::any_of(lifelines_, &Lifeline::has_died_unseen); }

  /// Adds the generations whose populations it must see, apart from the scored ones and the last two.
  void add_samples(std::set<std::int64_t>& stops) const {
    for (int sample = 0; format_ && sample < format_->samples; ++sample)
      stops.insert(format_->sampled_generation(sample));
  }

  void see(std::int64_t generation, std::span<const std::uint64_t> populations) {
    if (format_) format_->add_populations(thumbnail_, generation, populations);
    for (std::size_t faction = 0; faction < populations.size() && generation > game_.generations - scored_; ++faction)
      game_.sides[faction].cells += static_cast<double>(populations[faction]);
    for (int faction = 0; faction < factions_; ++faction) lifelines_[faction].see(generation, populations[faction]);
    if (generation < std::max<std::int64_t>(1, game_.generations - 1)) return;
    living_at_end_.resize(factions_);
    for (int faction = 0; faction < factions_; ++faction) living_at_end_[faction] += populations[faction];
    living_ = std::accumulate(populations.begin(), populations.end(), std::uint64_t{0});
    survivors_ = static_cast<int>(std::ssize(populations) - std::ranges::count(populations, 0U));
    has_life_ = has_life_ || living_ != 0;
  }

  void see(std::int64_t generation, Patch cells) {
    const SquareCounts squares(cells, ground_side, factions_);
    const Holders holders = squares.holders();
    if (generation == 0) {
      first_holders_ = holders;
      begin_territories(squares.size);
      see(0, squares.populations());
    } else if (generation % 2 == 0) {
      std::ranges::transform(holders, territories_, territories_.begin(),
                             [](std::uint8_t now, std::uint8_t last) { return now != 0 ? now : last; });
    }
    if (generation == last_quarter(game_.generations)) late_holders_ = holders;
    if (generation == game_.generations) return finish(cells, holders);
    if (generation == game_.generations - stillness_lag) earlier_ = std::move(cells);
  }

  RunResult result() && { return {std::move(game_), std::move(thumbnail_)}; }

 private:
  static std::int64_t last_quarter(std::int64_t generations) {
    return generations - std::max<std::int64_t>(1, generations / 4);
  }

  /// A matured soup may be too sparse to hold the squares that the layout has given it.
  void begin_territories(Size squares) {
    territories_ =
        start_.mature == 0 ? first_holders_ : SquareCounts(territories_of(start_), ground_side, factions_).holders();
    fronts_ = front_lengths(territories_, squares, start_.scenario.edges, factions_);
    for (int state = 1; state <= factions_; ++state)
      game_.sides[state - 1].first_held = static_cast<double>(std::ranges::count(territories_, state));
  }

  void finish_territories() {
    game_.has_holdings = true;
    for (int state = 1; state <= factions_; ++state) {
      GameResult::Side& own = game_.sides[state - 1];
      if (living_at_end_[state - 1] == 0) own.extinction = lifelines_[state - 1].extinction();
      own.held = own.extinction >= 0 ? 0 : static_cast<double>(std::ranges::count(territories_, state));
      own.advance = fronts_[state] == 0 ? 0 : (own.held - own.first_held) * ground_side / fronts_[state];
    }
  }

  void finish(const Patch& last, const Holders& holders) {
    const bool frozen = survivors_ > 1 && earlier_ && 100 * differences(last, *earlier_) < living_;
    game_.finish = !has_life_ ? Finish::extinct : frozen ? Finish::frozen : Finish::lively;

    std::vector<double> ground(1 + factions_);
    std::vector<double> deserted(1 + factions_);
    std::vector<double> conquests(1 + factions_);
    for (std::size_t square = 0; square < holders.size(); ++square) {
      ++ground[holders[square]];
      if (holders[square] == 0) ++deserted[first_holders_[square]];
      if (holders[square] == 0 || first_holders_[square] == 0) continue;
      ++conquests[holders[square]];
      --conquests[first_holders_[square]];
    }
    for (int state = 1; state <= factions_; ++state) {
      GameResult::Side& side = game_.sides[state - 1];
      side.cells /= static_cast<double>(scored_);
      // Otherwise the sparser of two rules would lose by its empty squares, though nobody had taken them.
      side.ground = ground[state] == 0 ? 0 : ground[state] + deserted[state];
      side.net_taken = conquests[state] / static_cast<double>(holders.size());
    }
    if (survivors_ > 1) game_.mover = mover_between(late_holders_, holders, factions_);
    game_.is_moving = game_.mover >= 0;
    finish_territories();
    if (format_) format_->add_cells(thumbnail_, last);
  }

  const Game& start_;
  bool may_return_;
  int factions_;
  std::int64_t scored_;
  std::optional<ThumbnailFormat> format_;
  GameResult game_;
  std::string thumbnail_;
  std::vector<Lifeline> lifelines_;
  std::vector<std::uint64_t> living_at_end_;  ///< In the last two generations together.
  Holders territories_;
  std::vector<double> fronts_;
  Holders first_holders_;
  Holders late_holders_;
  std::optional<Patch> earlier_;
  bool has_life_ = false;
  int survivors_ = 0;
  std::uint64_t living_ = 0;
};

struct Entry {
  std::int64_t run;
  Fixture fixture;
  std::int64_t generations;
  bool is_counted_throughout = false;
};

/// Plays as many from the front of the queue as the stepper takes together. A result that is not done is of a game that
/// must be counted throughout.
RunResults play_together(const std::deque<Entry>& queue, const Schedule& schedule, Worker& worker) {
  GameStepper& stepper = worker.stepper;
  const std::int64_t generations = queue.front().generations;
  const std::int64_t scored = schedule.scored(generations);
  const auto end = std::ranges::find_if(queue, [&](const Entry& entry) { return entry.generations != generations; });
  const auto game_at = [&](std::int64_t index) { return worker.nursery.joined(queue[index].fixture.game); };
  const int games = stepper.load({end - queue.begin(), game_at, generations, queue.front().fixture.alike});
  const int factions = stepper.factions();
  const std::set<std::int64_t> looks = GameMeter::looks_for(generations);
  std::set<std::int64_t> stops = looks;
  std::vector<GameMeter> meters;
  for (int game = 0; game < games; ++game)
    meters.emplace_back(queue[game].fixture, factions, generations, scored).add_samples(stops);

  const bool counts_all = std::ranges::any_of(queue.begin(), queue.begin() + games, &Entry::is_counted_throughout);
  const std::int64_t unscored = counts_all ? 0 : generations - std::max<std::int64_t>(2, scored);
  stops.insert(unscored);
  for (std::int64_t now = 0;;) {
    if (looks.contains(now)) {
      for (int game = 0; Patch & cells : stepper.read()) meters[game++].see(now, std::move(cells));
    }
    if (now == generations) break;
    const std::int64_t stop = std::min(*stops.upper_bound(now), round_up(now + 1, longest_stride));
    const bool is_counted =
        now == 0 || now >= unscored || std::ranges::any_of(meters, &GameMeter::has_faction_in_danger);
    const std::int64_t counted = is_counted ? stop - now : 1;
    const std::vector<std::uint64_t> rows = stepper.advance(stop - now, counted);
    for (std::int64_t row = 0; row < counted * games; ++row)
      meters[row % games].see(stop - counted + 1 + row / games, std::span(rows).subspan(row * factions, factions));
    now = stop;
  }
  RunResults results;
  for (GameMeter& meter : meters)
    results.push_back(meter.has_missed_a_death() ? RunResult{} : std::move(meter).result());
  return results;
}

}  // namespace

std::int64_t Schedule::scored(std::int64_t generations) const {
  return score_last != 0 ? score_last : std::max<std::int64_t>(1, generations / 10);
}

/// A game that is played on starts again with twice the length, since a batch cannot keep only some of its worlds.
RunResults Tournament::play(Chunk runs, Worker& worker) const {
  RunResults results(runs.count);
  for (std::int64_t run = runs.first; run < runs.end();) {
    const auto game_at = [&, first = run](std::int64_t index) { return fixture(first + index).game; };
    std::deque<Entry> queue;
    for (const auto end = run + worker.nursery.raise({runs.end() - run, game_at}, worker.second_stepper); run < end;
         ++run) {
      Fixture own = fixture(run);
      const std::int64_t generations = schedule_.settings[own.setting].generations;
      queue.push_back({run, std::move(own), generations});
    }
    while (!queue.empty()) {
      for (RunResult& result : play_together(queue, schedule_, worker)) {
        Entry entry = std::move(queue.front());
        queue.pop_front();
        if (!result.is_done()) {
          entry.is_counted_throughout = true;
        } else if (entry.generations < schedule_.play_on && result.as<GameResult>().is_moving) {
          entry.generations = std::min(2 * entry.generations, schedule_.play_on);
        } else {
          results[entry.run - runs.first] = std::move(result);
          continue;
        }
        queue.push_back(std::move(entry));
      }
    }
  }
  return results;
}

}  // namespace warlife::lab
