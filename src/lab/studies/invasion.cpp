#include "lab/studies/invasion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/cells/squares.hpp"
#include "core/text.hpp"
#include "lab/studies/front_speed.hpp"
#include "lab/studies/round_robin.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

constexpr int droplet_world_side = 256;

/// The soup, with the cells within the radius of its middle given to the invader and all others to its host.
Patch with_droplet(const Patch& soup, int radius, int invader) {
  Patch cells = renumbered(soup, {0, 3 - invader}, 2);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const Point cell{droplet_world_side / 2 + x, droplet_world_side / 2 + y};
      if (x * x + y * y <= radius * radius && soup.get(cell.x, cell.y) != 0) cells.set(cell.x, cell.y, invader);
    }
  }
  return cells;
}

/// The ground must be clearly more than the droplet covered, and no less than it was half way.
bool has_grown(int radius, std::int64_t half_way, std::int64_t last) {
  const double first = 3.15 * radius * radius / (ground_side * ground_side);
  return static_cast<double>(last) >= 1.25 * first + 6 && last >= half_way;
}

}  // namespace

class Invasion::InvasionWorker final : public Worker {
 public:
  InvasionWorker(const Invasion& study, const EngineOptions& options, const std::function<void()>& on_progress)
      : study_(study),
        fronts_(options, on_progress),
        droplets_(options, on_progress),
        soups_(study.droplet_setting_, 1) {}

  RunResults work(Chunk runs) override {
    RunResults results;
    for (std::int64_t first = runs.first; first < runs.end(); first = runs.first + std::ssize(results)) {
      const bool is_front = study_.is_front(first);
      const std::size_t pair = first / study_.runs_per_kernel();
      const std::int64_t end =
          std::min(runs.end(), is_front ? study_.front_run(pair, study_.seeds_.trials) : study_.front_run(pair + 1, 0));
      for (const double value : is_front ? play_fronts(first, end) : play_droplets(first, end))
        results.push_back({{value}, {}});
    }
    return results;
  }

 private:
  struct Droplet {
    int invader;  ///< Its state.
    int radius;
    int trial;
  };

  [[nodiscard]] Game game_of(std::int64_t run, const Setting& setting, int trial) const {
    const auto [first, second] = study_.pairs_[run / study_.runs_per_kernel()];
    return duel_of(study_.rules_[first], study_.rules_[second], setting, study_.seeds_.of(trial));
  }

  [[nodiscard]] Droplet droplet_of(std::int64_t run) const {
    const auto number = static_cast<int>(run % study_.runs_per_kernel() - study_.seeds_.trials);
    const int kind = number / study_.droplet_trials();
    return {1 + kind / static_cast<int>(droplet_radii.size()), droplet_radii.at(kind % droplet_radii.size()),
            number % study_.droplet_trials()};
  }

  std::vector<double> play_fronts(std::int64_t first, std::int64_t end) {
    const auto game_at = [&](std::int64_t index) {
      return game_of(first, study_.setting_, static_cast<int>((first + index) % study_.runs_per_kernel()));
    };
    fronts_.load({end - first, game_at, study_.setting_.generations, study_.seeds_.trials});
    return measure_fronts(fronts_, study_.setting_.generations);
  }

  std::vector<double> play_droplets(std::int64_t first, std::int64_t end) {
    const Setting& setting = study_.droplet_setting_;
    const auto game_at = [&](std::int64_t index) {
      const auto [invader, radius, trial] = droplet_of(first + index);
      Game game = game_of(first, setting, trial);
      game.cells = std::make_shared<const Patch>(with_droplet(soups_.of(game.scenario.seed), radius, invader));
      return game;
    };
    droplets_.load({end - first, game_at, setting.generations,
                    static_cast<int>(2 * droplet_radii.size()) * study_.droplet_trials()});
    const auto ground_after = [&](std::int64_t generations) {
      droplets_.advance(generations);
      std::vector<std::int64_t> squares;
      for (const Patch& cells : droplets_.read())
        squares.push_back(std::ranges::count(SquareCounts(cells, ground_side, 2).holders(),
                                             droplet_of(first + std::ssize(squares)).invader));
      return squares;
    };
    const std::vector<std::int64_t> half_way = ground_after(setting.generations / 2);
    const std::vector<std::int64_t> last = ground_after(setting.generations - setting.generations / 2);
    std::vector<double> grown(last.size());
    for (int game = 0; game < std::ssize(last); ++game)
      grown[game] = has_grown(droplet_of(first + game).radius, half_way[game], last[game]) ? 1 : 0;
    return grown;
  }

  const Invasion& study_;
  GameStepper fronts_;
  GameStepper droplets_;
  StartCache soups_;
};

Invasion::Invasion(std::vector<Rule> rules, const Setting& setting, Seeds seeds)
    : rules_(std::move(rules)), setting_(setting), droplet_setting_(setting), seeds_(seeds) {
  if (rules_.size() < 2 || rules_.size() > max_entrants)
    throw InputError(fmt::format("give from 2 to {} rules, not {}", max_entrants, with_commas(rules_.size())));
  check_batch_size(setting.size);
  if (setting.size.width < least_front_width)
    throw InputError(fmt::format("a front needs a world that is at least {} cells wide", least_front_width));
  droplet_setting_.size = {droplet_world_side, droplet_world_side};
  for (int first = 0; first < std::ssize(rules_); ++first) {
    for (int second = first + 1; second < std::ssize(rules_); ++second) pairs_.push_back({first, second});
  }
  check_runs(static_cast<double>(runs()));
}

std::int64_t Invasion::worker_bytes() const { return 8 * Planes::bytes(setting_.size, 2) + 2 * StartCache::most_bytes; }

std::unique_ptr<Worker> Invasion::make_worker(const EngineOptions& options, std::function<void()> on_progress) const {
  return std::make_unique<InvasionWorker>(*this, options, on_progress);
}

}  // namespace warlife::lab
