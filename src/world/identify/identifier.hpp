#pragma once

#include <functional>
#include <optional>
#include <span>

#include "warlife/world.hpp"
#include "world/identify/identity.hpp"

namespace warlife {

class Ash;

/// The most cells in the box of a pattern that is identified.
inline constexpr std::int64_t max_identified_cells = std::int64_t{8192} * 8192;

/// Throws InputError past max_identified_cells.
void check_identifiable(Size box);

/// Finds out what patterns are under one rule set, without its spontaneous births. identifier.cpp explains how.
class Identifier {
 public:
  /// A period must fit four times in the generations.
  struct Limits {
    std::int64_t generations = 1 << 16;  ///< Enough for the longest methuselahs of Life.
    std::int64_t growth = 100'000;       ///< A pattern is given up once it has gained this many cells.
  };

  /// Gets the progress from 0 to 1, and returns whether to go on.
  using Progress = std::function<bool(double done)>;

  /// Throws InputError if a faction has B0.
  explicit Identifier(const RuleSet& rules);

  /// Throws InputError if no cell lives.
  Identity identify(const Patch& cells, Limits limits, const Progress& progress = {});

 private:
  /// The living cells, cropped to their box.
  struct Phase {
    Patch cells;
    Point corner;
  };

  struct Verdict {
    std::optional<Identity> identity;
    bool is_final = false;  ///< Otherwise it stands only if the watch ends here.
  };

  void start(const Patch& cells);
  [[nodiscard]] Rect box() const;
  [[nodiscard]] Phase phase() const;
  [[nodiscard]] std::vector<std::int64_t> populations() const;
  std::optional<int> find_return(int step, std::int64_t generations);
  Identity describe_cycle(const Patch& cells, std::int64_t earliest, int period);
  std::optional<Identity> describe_ash(const Patch& cells, const Ash& ash);
  std::optional<Identity> as_gun(Size first_box, int population_period);
  std::optional<Identity> as_lone_gun(const Patch& core, int period, int generations);
  Identity without_stream(Identity gun, const Patch& cells);
  Verdict judge_calm(const Patch& cells, std::span<const std::int64_t> totals);
  Verdict judge_growth(const Patch& cells, std::span<const std::int64_t> totals);

  Scenario plane_;
  World world_;
};

}  // namespace warlife
