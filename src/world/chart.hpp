#pragma once

// The lines and the axes of a population chart, for the window's and for the SVG.

#include <cstdint>
#include <map>
#include <vector>

#include "warlife/history.hpp"

namespace warlife {

/// Populations for a chart, in columns of `stride` generations. A column keeps its extremes, so no spike is lost.
class Series {
 public:
  /// One faction's populations in one column.
  struct Span {
    std::uint64_t least = UINT64_MAX;
    std::uint64_t most = 0;
    std::int64_t generation = 0;   ///< The column's last generation in which the faction took part.
    std::uint64_t population = 0;  ///< The population in that generation.

    [[nodiscard]] bool empty() const { return least > most; }
  };

  Series(std::int64_t first, std::int64_t stride) : first_(first), stride_(stride) {}

  [[nodiscard]] std::int64_t stride() const { return stride_; }

  /// By faction, then by column.
  [[nodiscard]] const std::map<FactionId, std::vector<Span>>& lines() const { return lines_; }

  /// These add the generations from `first` to `last`, which must come after all that the series has.
  void add(const History& history, std::int64_t first, std::int64_t last);
  void add(const Series& finer, std::int64_t first, std::int64_t last);

  /// Drops the column with this generation and all after it, and returns the first generation dropped.
  std::int64_t cut(std::int64_t generation);

 private:
  void include(std::vector<Span>& line, const Span& span) const;

  std::int64_t first_;
  std::int64_t stride_;
  std::map<FactionId, std::vector<Span>> lines_;
};

/// Keeps a coarse series of a growing history, so that a chart of millions of generations need not read them all. The
/// stride doubles whenever the series would outgrow `most_columns`.
class SeriesCache {
 public:
  explicit SeriesCache(std::int64_t first_generation, std::int64_t most_columns = 1 << 14)
      : coarse_(first_generation, 1), first_(first_generation), next_(first_generation), most_columns_(most_columns) {}

  /// Call when the history has been rewritten from this generation on.
  void forget_from(std::int64_t generation);

  /// Reads new generations, but only a bounded number. Returns whether the cache is now up to date.
  bool catch_up(const History& history);

  /// The last generation that has been read.
  [[nodiscard]] std::int64_t last_generation() const { return next_ - 1; }

  /// A series of about that many columns for the generations from `first` to `last`.
  [[nodiscard]] Series series(const History& history, std::int64_t first, std::int64_t last, int columns) const;

 private:
  Series coarse_;
  std::int64_t first_;
  std::int64_t next_;  ///< The first generation that has not been read.
  std::int64_t most_columns_;
};

struct GenerationRange {
  std::int64_t first = 0;
  std::int64_t last = 0;

  bool operator==(const GenerationRange&) const = default;
};

/// Where generations and populations lie in a plot, whose y runs downwards.
struct Axes {
  double left = 0;
  double top = 0;
  double width = 1;
  double height = 1;

  GenerationRange range = {};
  bool logarithmic = false;
  std::uint64_t low = 0;  ///< The population at the bottom.
  std::uint64_t high = 1;

  [[nodiscard]] double generations() const;  ///< Across the plot; at least 1.
  [[nodiscard]] double x(std::int64_t generation) const;
  [[nodiscard]] double y(std::uint64_t population) const;
  [[nodiscard]] std::int64_t generation_at(double x) const;

  /// Round numbers that cut the axis into at most that many steps.
  [[nodiscard]] std::vector<std::int64_t> generation_ticks(int steps) const;

  /// The multiples of a step; or on a long logarithmic axis, the powers of ten.
  [[nodiscard]] std::vector<std::uint64_t> population_ticks(std::uint64_t step) const;
};

/// 1, 2 or 5 times a power of ten that cuts the range into at most that many steps.
std::uint64_t tick_step(std::uint64_t range, int steps);

}  // namespace warlife
