#include "lab/search/heat.hpp"

#include <algorithm>
#include <cmath>

#include "lab/search/liveliness.hpp"
#include "lab/studies/front_speed.hpp"

namespace warlife::lab {
namespace {

class RoundWorker final : public Worker {
 public:
  RoundWorker(const Round& round, GameStepper stepper) : round_(round), stepper_(std::move(stepper)) {}

  RunResults work(Chunk runs) override {
    RunResults results;
    for (std::int64_t run = runs.first; run < runs.end(); ++run) results.push_back(judge(run));
    return results;
  }

 private:
  RunResult judge(std::int64_t candidate) {
    const auto& [opponents, setting, seeds, has_thumbnails] = round_.terms();
    RunResult result{std::vector<double>(opponents.empty() ? 5 : 1 + opponents.size()), {}};
    std::vector<double>& values = result.values;
    for (std::int64_t played = 0; played < round_.games_each();) {
      const bool is_first = played == 0;
      stepper_.load({round_.games_each() - played,
                     [&](std::int64_t index) { return round_.game(candidate, played + index); }, setting.generations,
                     seeds.trials});
      if (opponents.empty()) {
        for (const Liveliness& war : measure_liveliness(stepper_, setting.generations)) {
          std::ranges::transform(values, std::array{war.score(), war.contest, war.order, war.motion, war.calm},
                                 values.begin(), std::plus{});
          ++played;
        }
      } else {
        for (const double speed : measure_fronts(stepper_, setting.generations))
          values[1 + played++ / seeds.trials] += speed;
      }
      if (is_first && has_thumbnails && opponents.empty())
        round_.thumbnail_format().add_cells(result.thumbnail, stepper_.read().front());
    }
    if (has_thumbnails && !opponents.empty()) add_front_thumbnail(candidate, result);
    // Rounding hides the last bits, in which machines that fuse a product with a sum may differ.
    for (double& value : values) value = std::round(value / round_.terms().seeds.trials * 1e6) / 1e6 + 0.0;
    if (!opponents.empty()) values[0] = *std::min_element(values.begin() + 1, values.end());
    return result;
  }

  /// Measuring fronts ends when all in a batch have met, which depends on the engine. A picture must not.
  void add_front_thumbnail(std::int64_t candidate, RunResult& result) {
    const Setting& setting = round_.terms().setting;
    stepper_.load(
        {1, [&](std::int64_t) { return round_.game(candidate, 0); }, setting.generations, round_.terms().seeds.trials});
    stepper_.advance(setting.size.width / 8);
    round_.thumbnail_format().add_cells(result.thumbnail, stepper_.read().front());
  }

  const Round& round_;
  GameStepper stepper_;
};

}  // namespace

ThumbnailFormat Round::thumbnail_format() const {
  const bool is_war = terms_.opponents.empty();
  ThumbnailFormat format(terms_.setting, is_war ? candidates_.front().size() : 2, runs(), 1, is_war);
  format.samples = 0;
  return format;
}

Game Round::game(std::int64_t candidate, std::int64_t number) const {
  const RuleSet& rules = candidates_[candidate];
  const std::uint64_t seed = terms_.seeds.of(number % terms_.seeds.trials);
  if (!terms_.opponents.empty())
    return duel_of(rules.faction(1).rule, terms_.opponents[number / terms_.seeds.trials], terms_.setting, seed);
  Game game;
  game.scenario.rules = rules;
  game.scenario.seed = seed;
  terms_.setting.apply(game.scenario);
  return game;
}

std::unique_ptr<Worker> Round::make_worker(const EngineOptions& options, std::function<void()> on_progress) const {
  return std::make_unique<RoundWorker>(*this, GameStepper(options, on_progress));
}

}  // namespace warlife::lab
