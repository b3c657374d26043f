// Makes one generation of many small tori, each with birth and survival sets of its own.
//
// Worlds follow one another, then rows, then planes, with no halos. An invocation walks STRIP_ROWS rows down a column
// one word wide, and adjacent invocations take adjacent words. The rules are data: each of their bits is spread over a
// word of `parameters`, which the circuit reads. A circuit that was compiled for its rules reads none.
//
// Takes: the worlds at binding 0, and RULE_BITS for each of their factions at binding 2.
// Gives: the worlds at binding 1, and their populations at binding 3, from u_counts_start on.

#include "circuit.glsl"

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };
layout(std430, binding = 2) readonly buffer Rules { uint rules[]; };  // by world, then faction
layout(std430, binding = 3) buffer Counts { uint populations[]; };    // by generation, then as the rules

int line_start(int world, int row, int plane) { return ((world * u_height + row) * PLANES + plane) * u_stride; }

// Bits past the width are zero, so the cell across the seam can be put right after the last.
Sums sums_at(int world, int row, int word) {
  int last_word = (u_width - 1) / 32;
  uint last_bit = uint(u_width - 1) & 31u;
  Cells west, here, east;
  for (int plane = 0; plane < PLANES; ++plane) {
    int start = line_start(world, (row + u_height) % u_height, plane);
    uint cells = source[start + word];
    uint before = source[start + (word == 0 ? last_word : word - 1)] >> (word == 0 ? last_bit : 31u);
    uint after = (source[start + (word == last_word ? 0 : word + 1)] & 1u) << (word == last_word ? last_bit : 31u);
    west.plane[plane] = cells << 1 | before;
    here.plane[plane] = cells;
    east.plane[plane] = cells >> 1 | after;
  }
  return sum_row(west, here, east);
}

void main() {
  if (!has_work()) return;
  int columns = (u_width + 31) / 32;
  int strips = (u_height + STRIP_ROWS - 1) / STRIP_ROWS;
  int word = invocation() % columns;
  int top = invocation() / columns % strips * STRIP_ROWS;
  int world = invocation() / columns / strips;
  uint inside = ~0u >> uint(max(0, 32 * (word + 1) - u_width));

  Parameters parameters;
  uint counts[FACTIONS];
  unrolled (faction < FACTIONS) {
    uint rule = rules[world * FACTIONS + faction];
    unrolled (bit < RULE_BITS) parameters.bit[faction * RULE_BITS + bit] = spread(rule, bit);
    counts[faction] = 0u;
  }

  Sums above = sums_at(world, top - 1, word);
  Sums middle = sums_at(world, top, word);
  for (int row = top; row < min(top + STRIP_ROWS, u_height); ++row) {
    Sums below = sums_at(world, row + 1, word);
    Cells next = masked(next_cells(above, middle, below, parameters), inside);
    for (int plane = 0; plane < PLANES; ++plane) {
      int place = line_start(world, row, plane) + word;
      target[place] = next.plane[plane];
      if (word == columns - 1 && columns < u_stride) target[place + 1] = 0u;  // the host's words have 64 bits
    }
    unrolled (faction < FACTIONS) counts[faction] += uint(bitCount(in_state(next, faction + 1)));
    above = middle;
    middle = below;
  }
  if (u_counts_start < 0) return;
  unrolled (faction < FACTIONS) {
    if (counts[faction] != 0u) atomicAdd(populations[u_counts_start + world * FACTIONS + faction], counts[faction]);
  }
}
