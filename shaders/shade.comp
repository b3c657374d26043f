// Reduces each pixel of a summary to one word, a Shade, so that a picture costs little to bring to the host. An
// invocation takes one pixel. engine/shades.hpp defines the levels.
//
// Takes: the counts of summary.comp at binding 0, and the steps between levels at binding 2.
// Gives: the shades at binding 1.

layout(std430, binding = 0) readonly buffer Pixels { uint pixels[]; };  // activity, then each faction
layout(std430, binding = 1) writeonly buffer Shades { uint shades[]; };

// For whole pixels, those of the last column, those of the last row, and the last; low word first.
layout(std430, binding = 2) readonly buffer Steps { uvec2 steps[4]; };

uint level(uint count, uvec2 step) {
  uint high, low;
  umulExtended(count, step.x, high, low);
  return min(count * step.y + high + (low >> 31), uint(u_levels));
}

void main() {
  if (!has_work()) return;
  int first = invocation() * (u_factions + 1);
  uint living = 0u;
  uint most = 0u;
  uint leader = 0u;
  for (int faction = 1; faction <= u_factions; ++faction) {
    uint count = pixels[first + faction];
    living += count;
    leader = count > most ? uint(faction) : leader;
    most = max(most, count);
  }
  bool in_last_column = invocation() % u_pixel_columns == u_pixel_columns - 1;
  bool in_last_row = invocation() >= u_invocations - u_pixel_columns;
  uvec2 step = steps[int(in_last_column) + 2 * int(in_last_row)];
  uint changed = pixels[first];
  shades[invocation()] = leader | level(living, step) << 8 | uint(changed != 0u) << 16 | level(changed, step) << 24;
}
