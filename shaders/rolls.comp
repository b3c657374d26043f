// Lists one faction's successful rolls for the coming generations. An invocation walks one square of one generation
// from hit to hit, as docs/rules.md describes, and adds each hit to a list for the iteration in which a strip needs it.
// A hit near a strip's side or the seam goes to each strip that it can affect, and wakes that strip's tile.
//
// Takes: u_faction's table of misses at binding 4, the cells to cover, and the strips of the coming dispatch.
// Gives: the lists at bindings 0 and 1, and stamps.

#include "hits.glsl"
#include "random.glsl"
#include "slabs.glsl"
#include "tiles.glsl"

layout(std430, binding = 0) buffer Heads { uint heads[]; };    // by iteration, then strip; 0 is an empty list
layout(std430, binding = 1) buffer Links { uvec2 links[]; };  // the next in the list, and the hit
layout(std430, binding = 2) buffer Status { uint links_made; uint overflowed; };
layout(std430, binding = 4) readonly buffer Misses { uvec2 misses[]; };  // low word first

bool less(uvec2 a, uvec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

// The high half of a 128-bit product.
uvec2 times(uvec2 a, uvec2 b) {
  uvec4 high, low;
  umulExtended(a.xxyy, b.xyxy, high, low);
  uvec2 lower, upper;
  uaddCarry(uaddCarry(high.x, low.y, lower.x), low.z, lower.y);
  uint last;
  uint result = uaddCarry(uaddCarry(uaddCarry(low.w, high.y, upper.x), high.z, upper.y), lower.x + lower.y, last);
  return uvec2(result, high.w + upper.x + upper.y + last);
}

int gap(uvec2 draw) {
  if (less(draw, misses[2 * u_side_bits])) return 1 << 2 * u_side_bits;
  uvec2 all_miss = uvec2(~0u);
  int cells = 0;
  for (int power = 2 * u_side_bits - 1; power >= 0; --power) {
    uvec2 longer = times(all_miss, misses[power]);
    if (less(draw, longer)) {
      all_miss = longer;
      cells |= 1 << power;
    }
  }
  return cells;
}

void push(int list, uint hit) {
  uint index = atomicAdd(links_made, 1u) + 1u;
  if (index < uint(u_capacity)) {
    links[index] = uvec2(atomicExchange(heads[list], index), hit);
  } else {
    overflowed = 1u;
  }
}

// Tells the strips within `reach` of a cell, which is in the slab's rows and may lie outside the world.
void tell_strips(int x, int row, int stage, int reach) {
  if (x + reach < 0 || row + reach < 0) return;
  int strip_width = 32 * u_strip_words;
  int last_column = min((x + reach) / strip_width, u_strip_columns - 1);
  for (int down = max(row - reach, 0) / u_strip_rows; down <= (row + reach) / u_strip_rows; ++down) {
    for (int column = max(x - reach, 0) / strip_width; column <= last_column; ++column) {
      int strip = down * u_strip_columns + column - u_first_strip;
      if (strip < 0 || strip >= u_strips) continue;
      int inside = x - column * strip_width;
      int word = inside < 0 ? u_strip_words : inside >> 5;
      int iteration = row - down * u_strip_rows + u_depth + stage + 1;
      if (row - reach >= u_slab_rows) continue;
      stamp(tile_at(column * u_strip_words, down * u_strip_rows));
      push(iteration * u_strips + strip, make_hit(stage * (u_strip_words + 1) + word, inside & 31, u_faction));
    }
  }
}

void main() {
  if (!has_work()) return;
  int side = 1 << u_side_bits;
  int columns = (u_right - 1 >> u_side_bits) - (u_left >> u_side_bits) + 1;
  int stage = invocation() % u_depth;
  int square = invocation() / u_depth;
  ivec2 corner = (ivec2(u_left, u_top) >> u_side_bits) + ivec2(square % columns, square / columns) << u_side_bits;
  int end = min(side, u_bottom - corner.y) * side;
  int reach = u_depth - 1 - stage;
  uint carry;
  uvec2 generation = uvec2(uaddCarry(uint(u_generation_low), uint(stage), carry), u_generation_high);
  generation.y += carry;

  for (int cell = 0; cell < end; ++cell) {
    cell += gap(random_block(u_faction, corner.x + (cell & side - 1), corner.y + (cell >> u_side_bits), generation).xy);
    ivec2 hit = corner + ivec2(cell & side - 1, cell >> u_side_bits);
    if (cell >= end || hit.y < u_top || hit.x >= u_width) continue;
    int halo = u_wraps != 0 ? reach : 0;
    for (int x = (hit.x + halo) % u_width - halo; x < u_width + halo; x += u_width) {
      tell_strips(x, hit.y + u_shift, stage, reach);
    }
  }
}
