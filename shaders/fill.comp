// A random fill. An invocation makes 128 cells of a row: a random block gives each of them one bit, and blocks are
// drawn only until every cell is decided.
//
// Takes: a FillPlan, in the settings and with its territories at binding 1.
// Gives: a slab at binding 0.

#include "random.glsl"
#include "slabs.glsl"

layout(std430, binding = 0) writeonly buffer Slab { uint cells[]; };
layout(std430, binding = 1) readonly buffer Territories { uint owners[]; };

const uvec4 none = uvec4(0u);
uvec4 planes[MAX_PLANES];

uvec4 living_cells(int block, int y, uvec4 open) {
  if (u_full != 0) return open;
  uvec4 living = none;
  uint rest = uint(u_threshold);
  for (uint index = 0u; rest != 0u && open != none; ++index, rest <<= 1) {
    uvec4 bits = random_block(LIVING_STREAM, block, y, uvec2(index, 0u));
    bool limit = rest >= 0x80000000u;
    if (limit) living |= open & ~bits;
    open &= limit ? bits : ~bits;
  }
  return living;
}

// Each try adds one to a random number, bit by bit, and keeps it where the number is below the count of factions.
void deal_mixed(int block, int y, uvec4 open) {
  uint index = 0u;
  while (open != none) {
    uvec4 carry = ~none;
    uvec4 below = none;
    for (int plane = 0; plane < MAX_PLANES; ++plane) {
      uvec4 bits = none;
      if (plane < u_faction_bits) bits = random_block(FACTION_STREAM, block, y, uvec2(index++, 0u));
      below = (u_factions >> plane & 1) != 0 ? below | ~bits : below & ~bits;
      planes[plane] = planes[plane] & ~open | (bits ^ carry) & open;
      carry &= bits;
    }
    open &= ~below;
  }
}

void deal_territories(int block, int y, uvec4 living) {
  int run = 1 << u_block_bits;
  for (int start = 0; start < 128 && block * 128 + start < u_width; start += run) {
    uint owner = owners[(y >> u_block_bits) * u_map_width + (block * 128 + start >> u_block_bits)];
    uvec4 owned;
    for (int word = 0; word < 4; ++word) owned[word] = low_bits(start + run - 32 * word) & ~low_bits(start - 32 * word);
    for (int plane = 0; plane < MAX_PLANES; ++plane) {
      if ((owner >> plane & 1u) != 0u) planes[plane] |= owned & living;
    }
  }
}

void main() {
  if (!has_work()) return;
  int blocks = (u_width + 127) / 128;
  int block = invocation() % blocks;
  int row = invocation() / blocks;
  int y = (u_first_row + u_slab_top + row) % u_plan_height;

  uvec4 inside;
  for (int word = 0; word < 4; ++word) inside[word] = low_bits(u_width - block * 128 - 32 * word);
  uvec4 living = living_cells(block, y, inside);
  for (int plane = 0; plane < MAX_PLANES; ++plane) planes[plane] = none;
  if (u_map_width == 0) {
    deal_mixed(block, y, living);
  } else {
    deal_territories(block, y, living);
  }
  for (int plane = 0; plane < MAX_PLANES; ++plane) {
    if (plane >= u_planes) break;
    for (int word = 0; word < 4; ++word) cells[word_index(row, plane, 4 * block + word)] = planes[plane][word];
  }
}
