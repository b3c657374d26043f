// A sparse rule leaves many squares empty, and one that dies out leaves them all so, though nobody has advanced. So a
// square counts for whoever held it last. The first faction's share of the squares then gives the fronts' mean place,
// and the speed is the slope of a straight line through those places.

#include "lab/studies/front_speed.hpp"

#include <algorithm>

#include "core/cells/squares.hpp"
#include "core/rules/factions.hpp"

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

}  // namespace

Game duel_of(Rule first, Rule second, const Setting& setting, std::uint64_t seed) {
  Game game;
  game.scenario.rules = numbered_factions({first, second}, Relation::enemy);
  game.scenario.seed = seed;
  setting.apply(game.scenario);
  return game;
}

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

}  // namespace warlife::lab
