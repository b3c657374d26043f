#include "io/media/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

// Lengths here are in dots. Under a large picture a dot is several pixels.
constexpr int least_legend_width = 320;
constexpr int legend_margin = 6;
constexpr int legend_line = 13;
constexpr int legend_height = 3 * legend_line + legend_margin + 1;
constexpr int key_side = 8;
constexpr int font_size = 11;

/// The edges of letters get up to this many colours between the background and the ink.
constexpr int most_greys = 6;

int dot_side(Size picture) { return std::max(1, (picture.width + 100) / 500); }

/// Draws lines of a legend from left to right. What does not fit is replaced by an ellipsis.
class LegendPen {
 public:
  /// Adds greys to the picture's palette, as far as it has room.
  LegendPen(Picture& picture, int top, int dot, Lettering& lettering)
      : picture_(picture), lettering_(lettering), dot_(dot), at_{legend_margin * dot, top + legend_margin * dot} {
    std::vector<Colour>& palette = picture.palette;
    const int ink = static_cast<int>(palette.size()) - 1;
    const int greys = std::min(most_greys, 255 - ink);
    for (int grey = 1; grey <= greys; ++grey) {
      inks_.push_back(static_cast<std::uint8_t>(palette.size()));
      palette.push_back(blend(palette[0], palette[ink], grey / (greys + 1.0)));
    }
    inks_.push_back(static_cast<std::uint8_t>(ink));
  }

  void next_line() {
    at_ = {legend_margin * dot_, at_.y + legend_line * dot_};
    is_full_ = false;
  }

  /// Whether there is room for the text, and for that many dots before it.
  bool fits(std::string_view text, int before = 0) {
    int end = at_.x + before * dot_;
    for (const Lettering::Glyph* glyph : lettering_.glyphs_of(text)) end += glyph->advance;
    if (!is_full_ && end + 2 * legend_margin * dot_ > picture_.size.width) {
      write("...");
      is_full_ = true;
    }
    return !is_full_;
  }

  void write(std::string_view text) {
    for (const Lettering::Glyph* glyph : lettering_.glyphs_of(text)) {
      const Rect box = moved(glyph->box, {at_.x, at_.y + key_side * dot_});
      for (int index = 0; index < box.size().area(); ++index) {
        const std::size_t level = (glyph->coverage[index] * (inks_.size() - 1) + 127) / 255;
        if (level != 0) set({box.x + index % box.width, box.y + index / box.width, 1, 1}, inks_[level]);
      }
      at_.x += glyph->advance;
    }
    skip(legend_margin);
  }

  /// The rectangle counts from the pen's place.
  void fill(Rect dots, Colour colour) {
    set({at_.x + dots.x * dot_, at_.y + dots.y * dot_, dots.width * dot_, dots.height * dot_},
        static_cast<std::uint8_t>(std::ranges::find(picture_.palette, colour) - picture_.palette.begin()));
  }

  void skip(int dots) { at_.x += dots * dot_; }

 private:
  void set(Rect wanted, std::uint8_t entry) {
    const Rect pixels = intersection(Rect::of(picture_.size), wanted);
    for (int y = pixels.y; y < pixels.bottom() && !pixels.empty(); ++y)
      std::fill_n(&picture_.pixels[static_cast<std::size_t>(y) * picture_.size.width + pixels.x], pixels.width, entry);
  }

  Picture& picture_;
  Lettering& lettering_;
  int dot_;
  Point at_;                              ///< In pixels.
  std::vector<std::uint8_t> inks_ = {0};  ///< The palette's entries, from the background to the ink.
  bool is_full_ = false;
};

void draw_ramp(LegendPen& pen, const Legend& legend) {
  const int step = 64 / static_cast<int>(legend.ramp.size());
  pen.write(legend.ramp_start);
  for (const Colour colour : legend.ramp) {
    pen.fill({0, 0, step, key_side}, colour);
    pen.skip(step);
  }
  pen.skip(legend_margin);
  if (pen.fits(legend.ramp_end)) pen.write(legend.ramp_end);
}

void draw_key(LegendPen& pen, const Legend::Key& key) {
  pen.fill({0, 0, key_side, key_side}, key.colour);
  for (int dot = 0; key.stripes && dot < key_side * key_side; ++dot) {
    if ((dot % key_side + dot / key_side) % 4 == 0) pen.fill({dot % key_side, dot / key_side, 1, 1}, *key.stripes);
  }
  pen.skip(key_side + 3);
  pen.write(key.text);
}

}  // namespace

int cells_per_pixel(double zoom) { return static_cast<int>(std::lround(std::max(1.0, 1 / zoom))); }
int pixels_per_cell(double zoom) { return static_cast<int>(std::lround(std::max(1.0, zoom))); }

double checked_zoom(double zoom, Size region, int fitting_side, int most_scale) {
  if (zoom == 0) {
    // A tree is drawn at once if its nodes are the pixels, however many cells it has.
    constexpr int least_tree_side = 1 << 17;
    const int side = std::max(region.width, region.height);
    const auto scale = static_cast<unsigned>(ceil_div(side, fitting_side));
    return 1.0 / (side > least_tree_side ? std::bit_ceil(scale) : scale);
  }
  const double factor = std::max(zoom, 1 / zoom);
  if (!(zoom >= 1.0 / most_scale && zoom <= 256) || std::abs(factor - std::round(factor)) > 1e-6) {
    throw InputError(
        fmt::format("a zoom is a whole number up to 256, or one over a whole number up to {}", most_scale));
  }
  if (std::max(region.width, region.height) * zoom > max_picture_side) {
    throw InputError(fmt::format("too large: a picture has at most {} pixels a side; choose a smaller zoom or region",
                                 with_commas(max_picture_side)));
  }
  check_memory(4 * picture_size(region, zoom).area(), "the picture");
  return zoom;
}

Size picture_size(Size region, double zoom) {
  const auto pixels = [=](int cells) { return ceil_div(cells, cells_per_pixel(zoom)) * pixels_per_cell(zoom); };
  return {pixels(region.width), pixels(region.height)};
}

Picture enlarged(Picture picture, int side) {
  if (side == 1) return picture;
  Picture large{{picture.size.width * side, picture.size.height * side}, std::move(picture.palette), {}};
  large.pixels.reserve(large.size.area());
  std::vector<std::uint8_t> row;
  for (std::size_t first = 0; first < picture.pixels.size(); first += picture.size.width) {
    row.clear();
    for (const std::uint8_t pixel : std::span(picture.pixels).subspan(first, picture.size.width))
      row.insert(row.end(), side, pixel);
    for (int copy = 0; copy < side; ++copy) large.pixels.insert(large.pixels.end(), row.begin(), row.end());
  }
  return large;
}

Size size_with_legend(Size picture) {
  return {std::max(picture.width, least_legend_width), picture.height + legend_height * dot_side(picture)};
}

Lettering legend_lettering(Size picture) { return Lettering(font_size * dot_side(picture)); }

void add_legend(Picture& picture, const Legend& legend, Lettering& lettering) {
  const Size map = picture.size;
  picture.size = size_with_legend(map);
  std::vector<std::uint8_t> pixels(picture.size.area());
  for (std::size_t y = 0; y < static_cast<std::size_t>(map.height); ++y)
    std::copy_n(&picture.pixels[y * map.width], map.width,
                &pixels[y * picture.size.width + (picture.size.width - map.width) / 2]);
  picture.pixels = std::move(pixels);

  LegendPen pen(picture, map.height, dot_side(map), lettering);
  pen.write(legend.title);
  pen.next_line();
  if (!legend.ramp.empty()) {
    draw_ramp(pen, legend);
    pen.next_line();
  }
  for (const Legend::Key& key : legend.keys) {
    if (pen.fits(key.text, key_side + 3)) draw_key(pen, key);
  }
}

}  // namespace warlife
