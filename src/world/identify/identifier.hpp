#pragma once

#include <functional>
#include <optional>
#include <span>

#include "warlife/world.hpp"
#include "world/identify/identity.hpp"

namespace warlife {

class Ash;

/// The most cells in the box of a pattern that is identified, or else in the plots that it occupies.
inline constexpr std::int64_t max_identified_cells = std::int64_t{8192} * 8192;

/// Throws InputError past max_identified_cells.
void check_identifiable(Size box);

/// All of a world's living cells. Throws as check_identifiable() does.
SparsePatch cells_to_identify(const World& world);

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
  Identity identify(const SparsePatch& cells, Limits limits, const Progress& progress = {});

 private:
  struct Verdict {
    std::optional<Identity> identity;
    bool is_final = false;  ///< Otherwise it stands only if the watch ends here.
  };

  void start(const SparsePatch& cells);
  [[nodiscard]] Rect box() const;
  [[nodiscard]] Placement phase() const;
  [[nodiscard]] std::vector<std::int64_t> populations() const;
  std::optional<int> find_return(int step, std::int64_t generations);
  Identity describe_cycle(const SparsePatch& cells, std::int64_t earliest, int period);
  std::optional<Identity> describe_ash(const SparsePatch& cells, const Ash& ash);
  std::optional<Identity> as_gun(Size first_box, int population_period);
  std::optional<Identity> as_lone_gun(const Patch& core, int period, int generations);
  Identity without_stream(Identity gun, const SparsePatch& cells);
  Verdict judge_calm(const SparsePatch& cells, std::span<const std::int64_t> totals);
  Verdict judge_growth(const SparsePatch& cells, std::span<const std::int64_t> totals);

  Scenario plane_;
  World world_;
};

}  // namespace warlife
