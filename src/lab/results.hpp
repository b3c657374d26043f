#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "lab/study.hpp"

namespace warlife::lab {

/// The layout of a thumbnail: a run in a few bytes, for the HTML report to draw. First come `samples` populations,
/// evenly spaced from the first generation to the last, with a byte for each faction. Then comes the cells of the last
/// generation, as planes of bits in reading order. The more runs a study has, the smaller its thumbnails are.
struct ThumbnailFormat {
  /// `runs` is the number of runs in one trial. If `cropped`, a thumbnail shows the world's top left corner; otherwise
  /// it samples the whole world, one cell in every `scale` along each axis.
  ThumbnailFormat(const Setting& setting, int factions, std::int64_t runs, int most_trials, bool cropped);

  Size pixels;
  int scale = 1;  ///< Cells from one pixel to the next.
  int planes = 1;
  int samples = 0;
  int trials = 1;  ///< Only this many of the first trials have thumbnails.
  std::int64_t generations;
  std::int64_t area;

  [[nodiscard]] std::int64_t sampled_generation(int sample) const { return generations * sample / (samples - 1); }

  /// Appends the populations once for each sample that falls on this generation. Generations must come in order.
  void add_populations(std::string& thumbnail, std::int64_t generation,
                       std::span<const std::uint64_t> populations) const;

  void add_cells(std::string& thumbnail, const Patch& cells) const;
};

}  // namespace warlife::lab
