#include "lab/studies/tournament.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "core/cells/squares.hpp"
#include "lab/studies/survey.hpp"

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
class Scorer {
 public:
  Scorer(int factions, std::int64_t generations, std::int64_t scored, const ThumbnailFormat* format)
      : factions_(factions),
        generations_(generations),
        scored_(scored),
        result_{std::vector<double>(1 + factions), {}} {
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
    if (format_) format_->add_populations(result_.thumbnail, generation, populations);
    for (std::size_t faction = 0; faction < populations.size() && generation > generations_ - scored_; ++faction)
      result_.values[1 + faction] += static_cast<double>(populations[faction]);
    if (generation < std::max<std::int64_t>(1, generations_ - 1)) return;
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
    if (generation == last_quarter(generations_)) late_holders_ = SquareCounts(cells, ground_side, factions_).holders();
    if (generation == generations_) return finish(cells);
    if (generation == generations_ - stillness_lag) earlier_ = std::move(cells);
  }

  RunResult result() && { return std::move(result_); }

 private:
  static std::int64_t last_quarter(std::int64_t generations) {
    return generations - std::max<std::int64_t>(1, generations / 4);
  }

  void finish(const Patch& last) {
    std::vector<double>& values = result_.values;
    for (double& sum : values) sum /= static_cast<double>(scored_);
    const bool frozen = survivors_ > 1 && earlier_ && 100 * differences(last, *earlier_) < living_;
    values[0] = static_cast<int>(!has_life_ ? Finish::extinct : frozen ? Finish::frozen : Finish::lively);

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
    // Otherwise the sparser of two rules would lose by its empty squares, though nobody had taken them.
    for (int state = 1; state <= factions_; ++state)
      values.push_back(ground[state] == 0 ? 0 : ground[state] + deserted[state]);
    for (int state = 1; state <= factions_; ++state)
      values.push_back(conquests[state] / static_cast<double>(holders.size()));
    values.push_back(survivors_ > 1 && has_net_gain(late_holders_, holders, factions_) ? 1 : 0);
    values.push_back(static_cast<double>(generations_));
    if (format_) format_->add_cells(result_.thumbnail, last);
  }

  int factions_;
  std::int64_t generations_;
  std::int64_t scored_;
  std::optional<ThumbnailFormat> format_;
  RunResult result_;
  Holders first_holders_;
  Holders late_holders_;
  std::optional<Patch> earlier_;
  bool has_life_ = false;
  int survivors_ = 0;
  std::uint64_t living_ = 0;
};

class GameWorker final : public Worker {
 public:
  GameWorker(const Schedule& schedule, std::function<Fixture(std::int64_t)> fixture_of, GameStepper stepper)
      : schedule_(schedule), fixture_of_(std::move(fixture_of)), stepper_(std::move(stepper)) {}

  /// A game that is played on starts again with twice the length, since a batch cannot keep only some of its worlds.
  RunResults work(Chunk runs) override {
    RunResults results(runs.count);
    std::deque<Entry> queue;
    for (std::int64_t run = runs.first; run < runs.end(); ++run) {
      Fixture fixture = fixture_of_(run);
      const std::int64_t generations = schedule_.settings[fixture.setting].generations;
      queue.push_back({run, std::move(fixture), generations});
    }
    while (!queue.empty()) {
      for (RunResult& result : play(queue)) {
        Entry entry = std::move(queue.front());
        queue.pop_front();
        const bool goes_on =
            entry.generations < schedule_.play_on && GameResult(result, stepper_.factions()).is_moving();
        results[entry.run - runs.first] = std::move(result);
        entry.generations = std::min(2 * entry.generations, schedule_.play_on);
        if (goes_on) queue.push_back(std::move(entry));
      }
    }
    return results;
  }

 private:
  struct Entry {
    std::int64_t run;
    Fixture fixture;
    std::int64_t generations;
  };

  /// Plays as many from the front of the queue as the stepper takes together.
  RunResults play(const std::deque<Entry>& queue) {
    const std::int64_t generations = queue.front().generations;
    const std::int64_t scored = schedule_.scored(generations);
    const auto end = std::ranges::find_if(queue, [&](const Entry& entry) { return entry.generations != generations; });
    const int games = stepper_.load({end - queue.begin(), [&](std::int64_t index) { return queue[index].fixture.game; },
                                     generations, queue.front().fixture.alike});
    const int factions = stepper_.factions();
    const std::set<std::int64_t> looks = Scorer::looks_for(generations);
    std::set<std::int64_t> stops = looks;
    std::vector<Scorer> scorers;
    for (int game = 0; game < games; ++game)
      scorers.emplace_back(factions, generations, scored, queue[game].fixture.format).add_samples(stops);

    // Step from stop to stop. Counting populations costs time, so before the scored
    // generations only the stops themselves are counted.
    const std::int64_t unscored = generations - std::max<std::int64_t>(2, scored);
    stops.insert(unscored);
    for (std::int64_t now = 0;;) {
      if (looks.contains(now)) {
        for (int game = 0; Patch & cells : stepper_.read()) scorers[game++].see(now, std::move(cells));
      }
      if (now == generations) break;
      const std::int64_t stop = now < unscored ? *stops.upper_bound(now) : std::min(*stops.upper_bound(now), now + 256);
      const std::int64_t counted = now < unscored ? 1 : stop - now;
      const std::vector<std::uint64_t> rows = stepper_.advance(stop - now, counted);
      for (std::int64_t row = 0; row < counted * games; ++row)
        scorers[row % games].see(stop - counted + 1 + row / games, std::span(rows).subspan(row * factions, factions));
      now = stop;
    }
    RunResults results;
    for (Scorer& scorer : scorers) results.push_back(std::move(scorer).result());
    return results;
  }

  const Schedule& schedule_;
  std::function<Fixture(std::int64_t)> fixture_of_;
  GameStepper stepper_;
};

}  // namespace

std::int64_t Schedule::scored(std::int64_t generations) const {
  return score_last != 0 ? score_last : std::max<std::int64_t>(1, generations / 10);
}

std::string_view to_string(Finish finish) {
  if (finish == Finish::lively) return "lively";
  return finish == Finish::frozen ? "frozen" : "extinct";
}

double GameResult::share(int faction, Score score) const {
  double all = 0;
  for (int other = 0; other < factions_; ++other) all += amount(other, score);
  return all == 0 ? 1.0 / factions_ : amount(faction, score) / all;
}

std::unique_ptr<Worker> make_game_worker(const Schedule& schedule, std::function<Fixture(std::int64_t)> fixture_of,
                                         GameStepper stepper) {
  return std::make_unique<GameWorker>(schedule, std::move(fixture_of), std::move(stepper));
}

}  // namespace warlife::lab
