#include "viewer/model/map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/runs.hpp"
#include "core/strips.hpp"
#include "io/picture.hpp"

namespace warlife::viewer {
namespace {

constexpr int levels = 64;
using Ramp = std::array<std::uint32_t, levels + 1>;

template <class Shade>
Ramp ramp_of(Shade shade) {
  Ramp ramp{};
  for (int level = 0; level <= levels; ++level) ramp.at(level) = texel_of(shade(1.0 * level / levels));
  return ramp;
}

/// The start and length of the one or two stretches inside the world, widened to whole texels.
std::vector<std::pair<int, int>> stretches(int start, int length, int side, Edges edges, int scale) {
  if (edges == Edges::wrap && length + 2 * scale >= side) return {{0, side}};
  std::vector<std::pair<int, int>> found;
  for_each_piece(start, start + length, side, edges, [&](int, int inside, int cells) {
    const int first = inside / scale * scale;
    found.emplace_back(first, std::min(side, round_up(inside + cells, scale)) - first);
  });
  return found;
}

Rect draw_cells(const World& world, Map::Piece& piece) {
  const Patch cells = world.read(piece.cells);
  Rect living;
  for (int y = 0; y < piece.size.height; ++y) {
    std::uint32_t* row = &piece.texels[static_cast<std::size_t>(y) * piece.size.width];
    int first = piece.size.width;
    int end = 0;
    for_each_run(cells, y, [&](int x, int length, int state) {
      std::fill_n(row + x, length, texel_of(world.rules().factions()[state - 1].colour));
      first = std::min(first, x);
      end = x + length;
    });
    living = hull(living, {first, y, end - first, 1});
  }
  return living;
}

/// Returns the texels with living cells.
Rect draw_summary(const World& world, int scale, MapMode mode, Map::Piece& piece) {
  std::vector<Ramp> ramps;
  for (const Faction& faction : world.rules().factions()) {
    ramps.push_back(ramp_of([&](double brightness) {
      const Colour shade = shade_for(faction.colour, brightness);
      return mode == MapMode::factions ? shade : blend(background, shade, 0.3);
    }));
  }
  const Ramp heat = ramp_of(heat_colour);

  // A few rows at a time, so that the summary stays in the cache.
  const int rows = std::max(16, (1 << 17) / (piece.size.width * (world.rules().size() + 1)));
  Rect living;
  for (int top = 0; top < piece.size.height; top += rows) {
    const Rect strip = intersection(piece.cells, {piece.cells.x, piece.cells.y + top * scale, piece.cells.width,
                                                  std::min(rows, piece.size.height) * scale});
    const Summary summary = world.summarise(strip, scale);
    for (int y = 0; y < summary.size().height; ++y) {
      std::uint32_t* row = &piece.texels[static_cast<std::size_t>(top + y) * piece.size.width];
      // As in a saved picture, half of the cells make full brightness.
      const auto step_for = [&](int columns) {
        return 2.0F * levels / static_cast<float>(columns) /
               static_cast<float>(std::min(scale, strip.height - y * scale));
      };
      const std::array steps = {step_for(scale), step_for(strip.width - (piece.size.width - 1) * scale)};
      int first = piece.size.width;
      int end = 0;
      for (int x = 0; x < piece.size.width; ++x) {
        const auto level = [&](std::uint32_t count) {
          return static_cast<int>(
              std::min(1.0F * levels, static_cast<float>(count) * steps[x + 1 == piece.size.width ? 1 : 0]));
        };
        std::uint32_t total = 0;
        std::uint64_t leader = 0;  // its count, and below that its place from the end
        int place = max_factions;
        for (const std::uint32_t count : summary.counts(x, y)) {
          total += count;
          leader = std::max(leader, std::uint64_t{count} << 8 | place--);
        }
        if (total != 0) {
          row[x] = ramps[max_factions - (leader & 0xff)][level(total)];
          first = std::min(first, x);
          end = x + 1;
        }
        if (mode == MapMode::activity && summary.activity(x, y) != 0) row[x] = heat[level(summary.activity(x, y))];
      }
      living = hull(living, {first, top + y, end - first, 1});
    }
  }
  return living;
}

}  // namespace

Colour heat_colour(double heat) {
  constexpr std::array<Colour, 4> stops = {
      {{0x6a, 0x3d, 0xb8}, {0xd8, 0x45, 0x6c}, {0xfb, 0x97, 0x3c}, {0xfc, 0xf0, 0xa8}}};
  const int stop = std::min(2, static_cast<int>(3 * heat));
  return blend(stops.at(stop), stops.at(stop + 1), 3 * heat - stop);
}

int scale_for(double zoom) {
  int scale = 1;
  while (scale < max_scale && scale * zoom < 1) scale *= 2;
  return scale;
}

Map draw_map(const World& world, Rect area, int scale, MapMode mode) {
  Map map{scale, {}, {}};
  for (const auto& [top, height] : stretches(area.y, area.height, world.size().height, world.edges(), scale)) {
    for (const auto& [left, width] : stretches(area.x, area.width, world.size().width, world.edges(), scale)) {
      const Size size{ceil_div(width, scale), ceil_div(height, scale)};
      Map::Piece piece{{left, top, width, height}, size, std::vector(size.area(), texel_of(background))};
      const Rect living =
          scale == 1 && mode == MapMode::factions ? draw_cells(world, piece) : draw_summary(world, scale, mode, piece);
      map.living = hull(map.living, intersection(piece.cells, {left + living.x * scale, top + living.y * scale,
                                                               living.width * scale, living.height * scale}));
      map.pieces.push_back(std::move(piece));
    }
  }
  return map;
}

}  // namespace warlife::viewer
