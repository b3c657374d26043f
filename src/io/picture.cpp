#include "io/picture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/arithmetic.hpp"

namespace warlife {
namespace {

constexpr Colour background{0x0e, 0x10, 0x16};
constexpr int default_side = 2048;

int shades_for(int factions) { return std::min(32, 255 / factions); }

/// The background, then each faction's shades from the faintest, which must still show a lone glider.
std::vector<Colour> palette_for(const RuleSet& rules) {
  const int shades = shades_for(rules.size());
  std::vector<Colour> palette = {background};
  for (const Faction& faction : rules.factions()) {
    for (int shade = 0; shade < shades; ++shade) {
      const double strength = 0.35 + 0.65 * shade / (shades - 1);
      const auto mix = [&](std::uint8_t Colour::*channel) {
        return static_cast<std::uint8_t>(
            std::lround(std::lerp(background.*channel, faction.colour.*channel, strength)));
      };
      palette.push_back({mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)});
    }
  }
  return palette;
}

/// Few rules fill more than half of the cells, so that is full brightness.
std::uint8_t shade_of(std::span<const std::uint32_t> counts, int cells) {
  const auto leader = std::ranges::max_element(counts);
  if (*leader == 0) return 0;
  const int shades = shades_for(static_cast<int>(counts.size()));
  const double density = std::min(1.0, 2 * std::accumulate(counts.begin(), counts.end(), 0.0) / cells);
  return static_cast<std::uint8_t>(1 + (leader - counts.begin()) * shades + std::lround(density * (shades - 1)));
}

}  // namespace

Picture draw(const World& world) {
  const Rect region = Rect::of(world.size());
  const int scale = ceil_div(std::max(region.width, region.height), default_side);
  Picture picture{{ceil_div(region.width, scale), ceil_div(region.height, scale)}, palette_for(world.rules()), {}};
  picture.pixels.reserve(picture.size.area());
  const int step = scale * std::max(1, (1 << 18) / picture.size.width);
  for (int top = region.y; top < region.bottom(); top += step) {
    const Rect strip{region.x, top, region.width, std::min(step, region.bottom() - top)};
    const Summary summary = world.summarise(strip, scale);
    for (int y = 0; y < summary.size().height; ++y) {
      for (int x = 0; x < summary.size().width; ++x) {
        const int cells = std::min(scale, strip.width - x * scale) * std::min(scale, strip.height - y * scale);
        picture.pixels.push_back(shade_of(summary.counts(x, y), cells));
      }
    }
  }
  return picture;
}

}  // namespace warlife
