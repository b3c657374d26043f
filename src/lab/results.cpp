#include "lab/results.hpp"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"

namespace warlife::lab {

ThumbnailFormat::ThumbnailFormat(const Setting& setting, int factions, std::int64_t runs, int most_trials, bool cropped)
    : planes(planes_for(factions)), generations(setting.generations), area(setting.size.area()) {
  // Take the largest thumbnail with which one trial of every run fits in the budget of bytes. The largest size of all
  // is taken only if every trial fits.
  constexpr std::int64_t budget = 6 << 20;
  for (const int side : {128, 64, 32, 16}) {
    scale = cropped ? 1 : ceil_div(std::max(setting.size.width, setting.size.height), side);
    pixels = {std::min(side, ceil_div(setting.size.width, scale)),
              std::min(side, ceil_div(setting.size.height, scale))};
    samples = std::min(side, 64) + 1;
    const std::int64_t fitting = budget / runs / (pixels.area() * planes / 8 + samples * factions);
    trials = static_cast<int>(std::clamp<std::int64_t>(fitting, 1, most_trials));
    if (fitting >= (side > 64 ? most_trials : 1)) break;
  }
}

void ThumbnailFormat::add_populations(std::string& thumbnail, std::int64_t generation,
                                      std::span<const std::uint64_t> populations) const {
  for (auto sample = static_cast<int>(thumbnail.size() / populations.size());
       sample < samples && sampled_generation(sample) == generation; ++sample) {
    // The byte is the square root of the density, which keeps small populations distinct.
    for (const std::uint64_t population : populations)
      thumbnail +=
          static_cast<char>(std::lround(255 * std::sqrt(static_cast<double>(population) / static_cast<double>(area))));
  }
}

void ThumbnailFormat::add_cells(std::string& thumbnail, const Patch& cells) const {
  for (int plane = 0; plane < planes; ++plane) {
    std::string bits(ceil_div(pixels.area(), 8), 0);
    for (int y = 0; y < pixels.height && plane < Planes::count(cells); ++y) {
      const std::uint64_t* row = Planes::row(cells, y * scale, plane);
      for (unsigned x = 0, pixel = y * pixels.width; x < static_cast<unsigned>(pixels.width * scale);
           x += scale, ++pixel)
        bits[pixel / 8] = static_cast<char>(bits[pixel / 8] | (row[x / 64] >> x % 64 & 1) << pixel % 8);
    }
    thumbnail += bits;
  }
}

}  // namespace warlife::lab
