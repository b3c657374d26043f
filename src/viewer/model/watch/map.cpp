// A Map is painted on the host, as arrays of texels that the window uploads as textures. The area asked for is cut at a
// torus's seams into at most four pieces, each a rectangle inside the world.

#include "viewer/model/watch/map.hpp"

#include <algorithm>
#include <array>

#include "core/cells/rectangles.hpp"
#include "engine/engine.hpp"

namespace warlife::viewer {
namespace {

/// Cuts a range of columns or rows into the one or two intervals that it covers inside the world, widened to whole
/// texels. Each is a start and a length.
std::vector<std::pair<int, int>> intervals_inside(int start, int length, int side, Edges edges, int scale) {
  if (edges == Edges::wrap && length + 2 * scale >= side) return {{0, side}};
  std::vector<std::pair<int, int>> found;
  for_each_piece(start, start + length, side, edges, [&](int, int inside, int cells) {
    const int least = first_in_range(side, edges);
    const int first = std::max(least, round_down(inside, scale));
    found.emplace_back(first,
                       std::min(round_up(inside + cells - first, scale), least + range_length(side, edges) - first));
  });
  return found;
}

std::vector<std::uint32_t> texels_of(const Picture& picture) {
  std::array<std::uint32_t, 256> palette{};
  std::ranges::transform(picture.palette, palette.begin(), texel_of);
  std::vector<std::uint32_t> texels(picture.pixels.size());
  std::ranges::transform(picture.pixels, texels.begin(), [&](std::uint8_t pixel) { return palette[pixel]; });
  return texels;
}

/// The box around the pixels that are not the background.
Rect marked_box(const Picture& picture) {
  const auto is_marked = [](std::uint8_t pixel) { return pixel != 0; };
  Rect box;
  for (int y = 0; y < picture.size.height; ++y) {
    const auto row =
        std::span(picture.pixels).subspan(static_cast<std::size_t>(y) * picture.size.width, picture.size.width);
    const auto first = static_cast<int>(std::find_if(row.begin(), row.end(), is_marked) - row.begin());
    const auto end = static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), is_marked));
    box = hull(box, {first, y, end - first, 1});
  }
  return box;
}

}  // namespace

int scale_for(double zoom, Edges edges) {
  int scale = 1;
  while (scale < most_scale(edges) && scale * zoom < 1) scale *= 2;
  return scale;
}

std::vector<Rect> pieces_of(const World& world, Rect area, int scale) {
  std::vector<Rect> rectangles;
  for (const auto& [top, height] : intervals_inside(area.y, area.height, world.size().height, world.edges(), scale)) {
    for (const auto& [left, width] : intervals_inside(area.x, area.width, world.size().width, world.edges(), scale))
      rectangles.push_back({left, top, width, height});
  }
  return rectangles;
}

Map draw_map(const World& world, Rect area, int scale, Painter& painter, const Aids& aids) {
  const std::vector<Rect> rectangles = pieces_of(world, area, scale);
  const std::vector<Picture> pictures = painter.paint(world, rectangles, scale, aids);
  Map map{scale, {}, {}, painter.legend()};
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    const Rect cells = rectangles[index];
    const Rect box = marked_box(pictures[index]);
    map.living = hull(map.living, intersection(cells, {cells.x + box.x * scale, cells.y + box.y * scale,
                                                       box.width * scale, box.height * scale}));
    map.pieces.push_back({cells, pictures[index].size, texels_of(pictures[index])});
  }
  return map;
}

Map draw_map_to_show(const World& world, Rect area, int scale, Painter& painter, const Aids& aids) {
  const std::vector<Rect> rectangles = pieces_of(world, area, scale);
  const auto pictures = painter.draw(world, rectangles, scale, aids);
  if (pictures.empty()) return draw_map(world, area, scale, painter, aids);
  Map map{scale, {}, {}, painter.legend()};
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    const Rect cells = rectangles[index];
    map.pieces.push_back({cells, {ceil_div(cells.width, scale), ceil_div(cells.height, scale)}, {}, pictures[index]});
  }
  return map;
}

}  // namespace warlife::viewer
