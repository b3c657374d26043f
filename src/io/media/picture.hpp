#pragma once

// A picture, its zoom, and the legend below it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/media/lettering.hpp"
#include "warlife/geometry.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// A picture of up to 256 colours.
struct Picture {
  Size size;
  std::vector<Colour> palette;
  std::vector<std::uint8_t> pixels;  ///< Row by row.
};

inline constexpr int max_picture_side = 16'384;

/// Returns the zoom if a picture of the region can have it, and otherwise throws InputError. A zoom of 0 asks for the
/// default: one pixel a cell, or the largest zoom below that which keeps both sides within `fitting_side`.
double checked_zoom(double zoom, Size region, int fitting_side, int most_scale);

/// At any zoom, one of these two is 1.
int cells_per_pixel(double zoom);
int pixels_per_cell(double zoom);

Size picture_size(Size region, double zoom);

/// Repeats each pixel `side` times across and down.
Picture enlarged(Picture picture, int side);

/// What a picture's colours mean.
struct Legend {
  /// A sample of colour and its meaning.
  struct Key {
    Colour colour;
    std::optional<Colour> stripes;
    std::string text;
  };

  std::string title;

  /// A bar of colours, if the view has one, and the words at its two ends.
  std::vector<Colour> ramp;
  std::string ramp_start;
  std::string ramp_end;

  std::vector<Key> keys;
};

/// The size that add_legend() gives a picture.
Size size_with_legend(Size picture);

/// What add_legend() needs for pictures of this size.
Lettering legend_lettering(Size picture);

/// Adds the legend below the picture. Its colours must be in the palette, which starts with the background and ends
/// with the ink.
void add_legend(Picture& picture, const Legend& legend, Lettering& lettering);

}  // namespace warlife
