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

class Shader {
 public:
  Shader(const RuleSet& rules, MapMode mode) : shows_heat_(mode == MapMode::activity), heat_(ramp_of(heat_colour)) {
    for (const Faction& faction : rules.factions()) {
      ramps_.push_back(ramp_of([&](double brightness) {
        const Colour shade = shade_for(faction.colour, brightness);
        return shows_heat_ ? blend(background, shade, 0.3) : shade;
      }));
    }
  }

  /// The texels of a row from `first` up to `end`, which stand for that many cells each. Returns those with any alive.
  Rect shade(const Summary& summary, int y, int first, int end, std::int64_t cells, std::uint32_t* row) const {
    // As in a saved picture, half of the cells make full brightness.
    const std::uint64_t step = (std::uint64_t{2 * levels} << 32) / cells;
    const auto level = [step](std::uint32_t count) { return std::min<std::uint64_t>(levels, count * step >> 32); };
    int left = end;
    int right = first;
    for (int x = first; x < end; ++x) {
      std::uint32_t total = 0;
      std::uint32_t most = 0;
      const Ramp* leader = ramps_.data();
      const Ramp* ramp = leader;
      for (const std::uint32_t count : summary.counts(x, y)) {
        total += count;
        leader = count > most ? ramp : leader;
        most = std::max(most, count);
        ++ramp;
      }
      if (total != 0) {
        row[x] = (*leader)[level(total)];
        left = std::min(left, x);
        right = x + 1;
      }
      if (shows_heat_ && summary.activity(x, y) != 0) row[x] = heat_[level(summary.activity(x, y))];
    }
    return {left, y, right - left, 1};
  }

 private:
  bool shows_heat_;
  Ramp heat_;
  std::vector<Ramp> ramps_;
};

/// Returns the texels with living cells.
Rect draw_summary(const World& world, int scale, const Shader& shader, Map::Piece& piece) {
  // A few rows at a time, so that the summary stays in the cache; but each call is a round trip to a GPU.
  const int words = world.engine() == EngineKind::gl ? 1 << 21 : 1 << 17;
  const int width = piece.size.width;
  const int rows = std::min(piece.size.height, std::max(16, words / (width * (world.rules().size() + 1))));
  Rect living;
  for (int top = 0; top < piece.size.height; top += rows) {
    const Rect strip =
        intersection(piece.cells, {piece.cells.x, piece.cells.y + top * scale, piece.cells.width, rows * scale});
    const Summary summary = world.summarise(strip, scale);
    Rect in_strip;
    for (int y = 0; y < summary.size().height; ++y) {
      std::uint32_t* row = &piece.texels[static_cast<std::size_t>(top + y) * width];
      const std::int64_t height = std::min(scale, strip.height - y * scale);
      in_strip = hull(in_strip, shader.shade(summary, y, 0, width - 1, height * scale, row));
      in_strip =
          hull(in_strip, shader.shade(summary, y, width - 1, width, height * (strip.width - (width - 1) * scale), row));
    }
    in_strip.y += top;
    living = hull(living, in_strip);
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
  const Shader shader(world.rules(), mode);
  for (const auto& [top, height] : stretches(area.y, area.height, world.size().height, world.edges(), scale)) {
    for (const auto& [left, width] : stretches(area.x, area.width, world.size().width, world.edges(), scale)) {
      const Size size{ceil_div(width, scale), ceil_div(height, scale)};
      Map::Piece piece{{left, top, width, height}, size, std::vector(size.area(), texel_of(background))};
      const Rect living = scale == 1 && mode == MapMode::factions ? draw_cells(world, piece)
                                                                  : draw_summary(world, scale, shader, piece);
      map.living = hull(map.living, intersection(piece.cells, {left + living.x * scale, top + living.y * scale,
                                                               living.width * scale, living.height * scale}));
      map.pieces.push_back(std::move(piece));
    }
  }
  return map;
}

}  // namespace warlife::viewer
