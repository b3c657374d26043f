// Games of one length are stepped together from stop to stop. At each stop a GameMeter for each game sees its
// populations, and at a few its cells; from those alone it makes the result and the thumbnail.

#include "lab/studies/tournament.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "core/cells/squares.hpp"

namespace warlife::lab {
namespace {

using Holders = std::vector<std::uint8_t>;

/// Whether some faction's net gain is more than twice what its gains and losses would give by chance.
bool has_net_gain(const Holders& before, const Holders& after, int factions) {
  std::vector<std::int64_t> gained(factions + 1);
  std::vector<std::int64_t> lost(factions + 1);
  for (std::size_t square = 0; square < before.size(); ++square) {
    if (before[square] == after[square]) continue;
    ++gained[after[square]];
    ++lost[before[square]];
  }
  for (int state = 1; state <= factions; ++state) {
    const std::int64_t net = gained[state] - lost[state];
    if (net > 0 && net * net > 4 * (gained[state] + lost[state])) return true;
  }
  return false;
}

/// Makes a game's RunResult from its populations, and from its cells in a few generations.
class GameMeter {
 public:
  GameMeter(int factions, std::int64_t generations, std::int64_t scored, const ThumbnailFormat* format)
      : factions_(factions), scored_(scored), game_{std::vector<GameResult::Standing>(factions)} {
    game_.generations = generations;
    if (format != nullptr) format_.emplace(*format).generations = generations;
  }

  /// The generations whose cells it must see.
  static std::set<std::int64_t> looks_for(std::int64_t generations) {
    return {0, last_quarter(generations), std::max<std::int64_t>(0, generations - stillness_lag), generations};
  }

  /// Adds the generations whose populations it must see, apart from the scored ones and the last two.
  void add_samples(std::set<std::int64_t>& stops) const {
    for (int sample = 0; format_ && sample < format_->samples; ++sample)
      stops.insert(format_->sampled_generation(sample));
  }

  void see(std::int64_t generation, std::span<const std::uint64_t> populations) {
    if (format_) format_->add_populations(thumbnail_, generation, populations);
    for (std::size_t faction = 0; faction < populations.size() && generation > game_.generations - scored_; ++faction)
      game_.standings[faction].cells += static_cast<double>(populations[faction]);
    if (generation < std::max<std::int64_t>(1, game_.generations - 1)) return;
    living_ = std::accumulate(populations.begin(), populations.end(), std::uint64_t{0});
    survivors_ = static_cast<int>(std::ssize(populations) - std::ranges::count(populations, 0U));
    has_life_ = has_life_ || living_ != 0;
  }

  void see(std::int64_t generation, Patch cells) {
    if (generation == 0) {
      const SquareCounts squares(cells, ground_side, factions_);
      first_holders_ = squares.holders();
      see(0, squares.populations());
    }
    if (generation == last_quarter(game_.generations))
      late_holders_ = SquareCounts(cells, ground_side, factions_).holders();
    if (generation == game_.generations) return finish(cells);
    if (generation == game_.generations - stillness_lag) earlier_ = std::move(cells);
  }

  RunResult result() && { return {std::move(game_), std::move(thumbnail_)}; }

 private:
  static std::int64_t last_quarter(std::int64_t generations) {
    return generations - std::max<std::int64_t>(1, generations / 4);
  }

  void finish(const Patch& last) {
    const bool frozen = survivors_ > 1 && earlier_ && 100 * differences(last, *earlier_) < living_;
    game_.finish = !has_life_ ? Finish::extinct : frozen ? Finish::frozen : Finish::lively;

    const Holders holders = SquareCounts(last, ground_side, factions_).holders();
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
      GameResult::Standing& standing = game_.standings[state - 1];
      standing.cells /= static_cast<double>(scored_);
      // Otherwise the sparser of two rules would lose by its empty squares, though nobody had taken them.
      standing.ground = ground[state] == 0 ? 0 : ground[state] + deserted[state];
      standing.conquest = conquests[state] / static_cast<double>(holders.size());
    }
    game_.is_moving = survivors_ > 1 && has_net_gain(late_holders_, holders, factions_);
    if (format_) format_->add_cells(thumbnail_, last);
  }

  int factions_;
  std::int64_t scored_;
  std::optional<ThumbnailFormat> format_;
  GameResult game_;
  std::string thumbnail_;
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
};

/// Plays as many from the front of the queue as the stepper takes together.
RunResults play_together(const std::deque<Entry>& queue, const Schedule& schedule, GameStepper& stepper) {
  const std::int64_t generations = queue.front().generations;
  const std::int64_t scored = schedule.scored(generations);
  const auto end = std::ranges::find_if(queue, [&](const Entry& entry) { return entry.generations != generations; });
  const int games = stepper.load({end - queue.begin(), [&](std::int64_t index) { return queue[index].fixture.game; },
                                  generations, queue.front().fixture.alike});
  const int factions = stepper.factions();
  const std::set<std::int64_t> looks = GameMeter::looks_for(generations);
  std::set<std::int64_t> stops = looks;
  std::vector<GameMeter> meters;
  for (int game = 0; game < games; ++game)
    meters.emplace_back(factions, generations, scored, queue[game].fixture.format).add_samples(stops);

  // Step from stop to stop. Counting populations costs time, so before the scored
  // generations only the stops themselves are counted.
  const std::int64_t unscored = generations - std::max<std::int64_t>(2, scored);
  stops.insert(unscored);
  for (std::int64_t now = 0;;) {
    if (looks.contains(now)) {
      for (int game = 0; Patch & cells : stepper.read()) meters[game++].see(now, std::move(cells));
    }
    if (now == generations) break;
    const std::int64_t stop = now < unscored ? *stops.upper_bound(now) : std::min(*stops.upper_bound(now), now + 256);
    const std::int64_t counted = now < unscored ? 1 : stop - now;
    const std::vector<std::uint64_t> rows = stepper.advance(stop - now, counted);
    for (std::int64_t row = 0; row < counted * games; ++row)
      meters[row % games].see(stop - counted + 1 + row / games, std::span(rows).subspan(row * factions, factions));
    now = stop;
  }
  RunResults results;
  for (GameMeter& meter : meters) results.push_back(std::move(meter).result());
  return results;
}

}  // namespace

std::int64_t Schedule::scored(std::int64_t generations) const {
  return score_last != 0 ? score_last : std::max<std::int64_t>(1, generations / 10);
}

/// A game that is played on starts again with twice the length, since a batch cannot keep only some of its worlds.
RunResults Tournament::play(Chunk runs, Worker& worker) const {
  RunResults results(runs.count);
  std::deque<Entry> queue;
  for (std::int64_t run = runs.first; run < runs.end(); ++run) {
    Fixture own = fixture(run);
    const std::int64_t generations = schedule_.settings[own.setting].generations;
    queue.push_back({run, std::move(own), generations});
  }
  while (!queue.empty()) {
    for (RunResult& result : play_together(queue, schedule_, worker.stepper)) {
      Entry entry = std::move(queue.front());
      queue.pop_front();
      const bool goes_on = entry.generations < schedule_.play_on && result.as<GameResult>().is_moving;
      results[entry.run - runs.first] = std::move(result);
      entry.generations = std::min(2 * entry.generations, schedule_.play_on);
      if (goes_on) queue.push_back(std::move(entry));
    }
  }
  return results;
}

}  // namespace warlife::lab
