// A sparse rule leaves many squares empty, and one that dies out leaves them all so, though nobody has advanced. So a
// square counts for whoever held it last. The first faction's share of the squares then gives the fronts' mean place,
// and the speed is the slope of a straight line through those places.

#include "lab/studies/invasion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/cells/squares.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "lab/findings.hpp"
#include "lab/rule_list.hpp"
#include "lab/statistics.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

/// Even, so that a rule with B0 is always seen in the same phase.
constexpr std::int64_t sample_generations = 20;

/// The first samples are left out, since a soup takes that long to become what its rule makes of it.
constexpr std::size_t unsettled_samples = 2;

/// Once a side has less than this share, the two fronts are about to meet.
constexpr double least_share = 0.1;

class FrontTrack {
 public:
  [[nodiscard]] bool is_over() const { return !places_.empty() && std::min(share_, 1 - share_) < least_share; }

  void see(std::int64_t generation, const Patch& cells) {
    if (is_over()) return;
    const std::vector<std::uint8_t> holders = SquareCounts(cells, ground_side, 2).holders();
    last_holders_.resize(holders.size());
    std::ranges::transform(holders, last_holders_, last_holders_.begin(),
                           [](std::uint8_t now, std::uint8_t last) { return now != 0 ? now : last; });
    const auto lead = static_cast<double>(std::ranges::count(last_holders_, 1) - std::ranges::count(last_holders_, 2));
    share_ = 0.5 + lead / static_cast<double>(2 * holders.size());
    if (!is_over() || places_.size() < 2) places_.emplace_back(generation, share_ * cells.size().width / 2);
  }

  [[nodiscard]] double speed() const {
    const std::span used =
        std::span(places_).subspan(places_.size() >= 2 * unsettled_samples + 1 ? unsettled_samples : 0);
    double middle = 0;
    for (const auto& [generation, place] : used) middle += generation / static_cast<double>(used.size());
    double rise = 0;
    double spread = 0;
    for (const auto& [generation, place] : used) {
      rise += (generation - middle) * (place - used.front().second);
      spread += (generation - middle) * (generation - middle);
    }
    return spread == 0 ? 0 : rise / spread;
  }

 private:
  std::vector<std::uint8_t> last_holders_;
  double share_ = 0.5;
  std::vector<std::pair<double, double>> places_;  ///< Generations, and the cells that each front is from its middle.
};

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

std::vector<double> measure_fronts(GameStepper& stepper, std::int64_t generations) {
  std::vector<FrontTrack> tracks;
  for (std::int64_t now = 0;;) {
    const std::vector<Patch> cells = stepper.read();
    tracks.resize(cells.size());
    for (std::size_t game = 0; game < cells.size(); ++game) tracks[game].see(now, cells[game]);
    if (now == generations || std::ranges::all_of(tracks, &FrontTrack::is_over)) break;
    const std::int64_t step = std::min(generations - now, sample_generations * std::max<std::int64_t>(1, now / 2000));
    stepper.advance(step);
    now += step;
  }
  std::vector<double> speeds(tracks.size());
  std::ranges::transform(tracks, speeds.begin(), &FrontTrack::speed);
  return speeds;
}

Invasion::Invasion(std::vector<Rule> rules, const Setting& setting, Seeds seeds)
    : rules_(std::move(rules)), setting_(setting), droplet_setting_(setting), seeds_(seeds) {
  if (rules_.size() < 2 || rules_.size() > max_entrants)
    throw InputError(fmt::format("give from 2 to {} rules, not {}", max_entrants, with_commas(rules_.size())));
  check_pairs(rules_);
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

Game Invasion::game(std::int64_t run, const Setting& setting, int trial) const {
  const auto [first, second] = pairs_[run / runs_per_kernel()];
  return game_of(numbered_factions({rules_[first], rules_[second]}, Relation::enemy), setting, seeds_.of(trial));
}

Invasion::Droplet Invasion::droplet_of(std::int64_t run) const {
  const auto number = static_cast<int>(run % runs_per_kernel() - seeds_.trials);
  const int kind = number / droplet_trials();
  return {1 + kind / static_cast<int>(droplet_radii.size()), droplet_radii.at(kind % droplet_radii.size()),
          number % droplet_trials()};
}

void Invasion::play_fronts(Chunk runs, GameStepper& stepper, RunResults& results) const {
  const auto game_at = [&](std::int64_t index) {
    return game(runs.first, setting_, static_cast<int>((runs.first + index) % runs_per_kernel()));
  };
  stepper.load({runs.count, game_at, setting_.generations, seeds_.trials});
  for (const double speed : measure_fronts(stepper, setting_.generations))
    results.emplace_back().fields = FrontResult{speed};
}

void Invasion::play_droplets(Chunk runs, GameStepper& stepper, StartCache& soups, RunResults& results) const {
  const auto game_at = [&](std::int64_t index) {
    const auto [invader, radius, trial] = droplet_of(runs.first + index);
    Game own = game(runs.first, droplet_setting_, trial);
    own.cells = std::make_shared<const Patch>(with_droplet(soups.of(own.scenario.seed), radius, invader));
    return own;
  };
  const std::int64_t length = droplet_setting_.generations;
  stepper.load({runs.count, game_at, length, static_cast<int>(2 * droplet_radii.size()) * droplet_trials()});
  const auto ground_after = [&](std::int64_t generations) {
    stepper.advance(generations);
    std::vector<std::int64_t> squares;
    for (const Patch& cells : stepper.read())
      squares.push_back(std::ranges::count(SquareCounts(cells, ground_side, 2).holders(),
                                           droplet_of(runs.first + std::ssize(squares)).invader));
    return squares;
  };
  const std::vector<std::int64_t> half_way = ground_after(length / 2);
  const std::vector<std::int64_t> last = ground_after(length - length / 2);
  for (int index = 0; index < std::ssize(last); ++index)
    results.emplace_back().fields =
        DropletResult{has_grown(droplet_of(runs.first + index).radius, half_way[index], last[index])};
}

RunResults Invasion::play(Chunk runs, Worker& worker) const {
  StartCache soups(droplet_setting_, 1);
  RunResults results;
  for (std::int64_t first = runs.first; first < runs.end(); first = runs.first + std::ssize(results)) {
    const std::size_t pair = first / runs_per_kernel();
    const auto up_to = [&](std::int64_t end) { return Chunk{first, std::min(runs.end(), end) - first}; };
    if (is_front(first)) {
      play_fronts(up_to(front_run(pair, seeds_.trials)), worker.stepper, results);
    } else {
      play_droplets(up_to(front_run(pair + 1, 0)), worker.second_stepper, soups, results);
    }
  }
  return results;
}

// The findings of an invasion.

namespace {

class InvasionFindings final : public Findings {
 public:
  InvasionFindings(const Invasion& study, const RunResults& results, RuleNames names)
      : study_(study), results_(results), rules_(spellings(study.rules())), names_(std::move(names)) {}

  [[nodiscard]] Json json() const override {
    Json pairs = Json::array();
    std::vector<std::vector<Json>> speeds(rules_.size(), std::vector<Json>(rules_.size()));
    for (std::size_t pair = 0; pair < study_.pairs().size(); ++pair) {
      for (const int side : {0, 1}) {
        pairs.push_back(row(pair, side));
        speeds[study_.pairs()[pair][side]][study_.pairs()[pair][1 - side]] = pairs.back()["speed"];
      }
    }
    return merged(merged(row(0, 0), merged(describe(study_.seeds()), describe(study_.setting()))),
                  {{"rules", rules_}, {"names", names_.of(study_.rules())}, {"speeds", speeds}, {"pairs", pairs}});
  }

  void list_results(const RowSink& sink) const override {
    for (std::size_t pair = 0; pair < study_.pairs().size(); ++pair) {
      for (const int side : {0, 1}) sink(merged(row(pair, side), describe(study_.setting())));
    }
  }

  void list_runs(const RowSink& sink) const override {
    for (std::size_t pair = 0; const auto& [first, second] : study_.pairs()) {
      for (int trial = 0; trial < study_.seeds().trials; ++trial) {
        const std::uint64_t seed = study_.seeds().of(trial);
        sink({{"invader", rules_[first]},
              {"host", rules_[second]},
              {"seed", seed},
              {"speed", rounded(results_[study_.front_run(pair, trial)].as<FrontResult>().speed)},
              {"view", view_command({study_.rules()[first], study_.rules()[second]}, study_.setting(), seed)}});
      }
      ++pair;
    }
  }

  [[nodiscard]] Json page_data() const override {
    const Setting& setting = study_.setting();
    return merged(
        json(),
        {{"kind", "invasions"},
         {"options", setting.options()},
         {"largest_droplet", droplet_radii.back()},
         {"command",
          fmt::format("warlife invade {} --diplomacy {} --fill {} --size {}x{} --generations {} --seed {} --trials {}",
                      names_.words_for(study_.rules()), to_string(setting.diplomacy.value()),
                      setting.fill.value().density, setting.size.width, setting.size.height, setting.generations,
                      study_.seeds().first, study_.seeds().trials)}});
  }

 private:
  /// The least radius from which on at least half of the droplets grow; null if the largest do not.
  [[nodiscard]] Json least_droplet(std::size_t pair, int side) const {
    Json least;
    for (int radius = static_cast<int>(droplet_radii.size()) - 1; radius >= 0; --radius) {
      double grown = 0;
      for (int trial = 0; trial < study_.droplet_trials(); ++trial)
        grown += results_[study_.droplet_run(pair, side, radius, trial)].as<DropletResult>().has_grown ? 1 : 0;
      if (2 * grown < study_.droplet_trials()) break;
      least = droplet_radii.at(radius);
    }
    return least;
  }

  /// A pair, with the rule on that side as the invader.
  [[nodiscard]] Json row(std::size_t pair, int side) const {
    std::vector<double> speeds(study_.seeds().trials);
    for (int trial = 0; double& speed : speeds)
      speed = (side == 0 ? 1 : -1) * results_[study_.front_run(pair, trial++)].as<FrontResult>().speed;
    const Estimate speed = mean_within(speeds, -1, 1);
    return {{"invader", rules_[study_.pairs()[pair][side]]},
            {"host", rules_[study_.pairs()[pair][1 - side]]},
            {"speed", rounded(speed.value)},
            {"low", rounded(speed.low)},
            {"high", rounded(speed.high)},
            {"droplet", least_droplet(pair, side)}};
  }

  const Invasion& study_;
  const RunResults& results_;
  std::vector<std::string> rules_;
  RuleNames names_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const Invasion& study, const RunResults& results, const RuleNames& names) {
  return std::make_unique<InvasionFindings>(study, results, names);
}

}  // namespace warlife::lab
