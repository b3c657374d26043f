// Counts factions and changed cells for each pixel of a summary. An invocation takes a piece of one pixel, of at most
// PIECE_WIDTH by PIECE_HEIGHT cells.
//
// Takes: FACTIONS and PLANES; both copies of a slab, at bindings 0 and 1.
// Gives: counts, which it adds to those at binding 2.

#include "cells.glsl"
#include "slabs.glsl"

layout(std430, binding = 0) readonly buffer Slab { uint cells[]; };
layout(std430, binding = 1) readonly buffer Other { uint other[]; };
layout(std430, binding = 2) buffer Pixels { uint pixels[]; };  // activity, then each faction

void main() {
  if (!has_work()) return;
  ivec2 piece_size = ivec2(PIECE_WIDTH, PIECE_HEIGHT);
  ivec2 per_pixel = (u_scale + piece_size - 1) / piece_size;
  int across = u_pixel_columns * per_pixel.x;
  ivec2 piece = ivec2(invocation() % across, u_first_piece_row + invocation() / across);
  ivec2 pixel = piece / per_pixel;
  ivec2 corner = ivec2(u_left, u_top) + pixel * u_scale;
  ivec2 start = corner + piece % per_pixel * piece_size;
  ivec2 end = min(min(start + piece_size, corner + u_scale), ivec2(u_right, u_bottom));

  uint activity = 0u;
  uint counts[FACTIONS];
  unrolled (faction < FACTIONS) counts[faction] = 0u;
  for (int row = max(start.y, 0); row < end.y; ++row) {
    for (int word = start.x >> 5; word << 5 < end.x; ++word) {
      uint inside = low_bits(end.x - (word << 5)) & ~low_bits(start.x - (word << 5));
      Cells found;
      uint changed = 0u;
      unrolled (plane < PLANES) {
        found.plane[plane] = cells[word_index(row, plane, word)] & inside;
        changed |= found.plane[plane] ^ other[word_index(row, plane, word)] & inside;
      }
      activity += uint(bitCount(changed));
      unrolled (faction < FACTIONS) counts[faction] += uint(bitCount(in_state(found, faction + 1)));
    }
  }
  int first = (pixel.y * u_pixel_columns + pixel.x) * (FACTIONS + 1);
  if (activity != 0u) atomicAdd(pixels[first], activity);
  unrolled (faction < FACTIONS) {
    if (counts[faction] != 0u) atomicAdd(pixels[first + faction + 1], counts[faction]);
  }
}
