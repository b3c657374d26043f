// Where a strip lies in its slab, and how one plane of one of its rows is loaded and stored.
//
// A strip is WORDS words wide and u_strip_rows high. It reads straight across the seams of a torus, so a pass needs no
// command before it. The exceptions are the halo rows between slabs, and the sides of a RAGGED world, whose width is no
// multiple of a strip's: seam.comp continues those into the padding.
//
// Takes: WORDS, RING, RAGGED and DEAD_EDGES; the source at binding 0.
// Gives: Strip, strip_at() and own_columns(); first_row_start() and next_row_start(); Words, load_plane() and
//        store_plane(); the target at binding 1.

#include "slabs.glsl"

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
#if WORDS % 4 == 0
// The same buffers, four words at a time.
layout(std430, binding = 0) readonly buffer SourceFours { uvec4 source_fours[]; };
layout(std430, binding = 1) writeonly buffer TargetFours { uvec4 target_fours[]; };
#else
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };
#endif

struct Strip {
  int top, bottom;    // its own rows are from `top` up to `bottom`
  uint left;          // its first word
  uint west, east;    // the words on either side of it
  uint inside[RING];  // for each word of the ring, the columns that are in the world
};

// One plane of a strip's row. The words east and west of the strip follow its own.
struct Words { uint word[WORDS + 2]; };

Strip strip_at(int first_word, int top) {
  Strip strip;
  strip.top = top;
  strip.bottom = min(top + u_strip_rows, u_slab_rows);
  strip.left = uint(first_word);
  strip.west = strip.left - 1u;
  strip.east = strip.left + uint(WORDS);
  if (RAGGED == 0 && DEAD_EDGES == 0) {
    uint words = uint(u_width >> 5);
    strip.west = (strip.left == 0u ? words : strip.left) - 1u;
    strip.east = strip.east == words ? 0u : strip.east;
  }
  unrolled (word < WORDS) strip.inside[word] = low_bits(u_width - 32 * (first_word + word));
  strip.inside[WORDS] = low_bits(min(u_width - 32 * (first_word + WORDS), 16)) | (first_word > 0 ? 0xffff0000u : 0u);
  return strip;
}

// The columns of one of the strip's own words that are in the world.
uint own_columns(Strip strip, int word) { return RAGGED != 0 ? strip.inside[word] : ~0u; }

// Where the first row that a pass reads starts, which is u_depth above the strip.
uint first_row_start(Strip strip) {
  int wrapped_row = (strip.top - u_depth + HALO_ROWS * u_slab_rows) % u_slab_rows;
  return uint(word_index(u_halo_rows == 0 ? wrapped_row : strip.top - u_depth, 0, 0));
}

// After the last row of a whole torus, or of the halo, comes the first.
uint next_row_start(uint start) {
  start += uint(u_planes * u_stride);
  return start == uint(word_index(u_slab_rows + u_halo_rows, 0, 0)) ? uint(word_index(-u_halo_rows, 0, 0)) : start;
}

Words load_plane(Strip strip, uint row_start, int plane) {
  uint start = row_start + uint(plane * u_stride);
  Words words;
#if WORDS % 4 == 0
  uvec4 fours[WORDS / 4];
  for (int four = 0; four < WORDS / 4; ++four) fours[four] = source_fours[start / 4u + strip.left / 4u + uint(four)];
  unrolled (word < WORDS) words.word[word] = fours[word / 4][word % 4];
#else
  unrolled (word < WORDS) words.word[word] = source[start + strip.left + uint(word)];
#endif
  words.word[WORDS] = source[start + strip.east];
  words.word[WORDS + 1] = source[start + strip.west];
  return words;
}

// Stores the strip's own words.
void store_plane(Strip strip, uint row_start, int plane, Words words) {
  uint start = row_start + uint(plane * u_stride);
#if WORDS % 4 == 0
  uvec4 fours[WORDS / 4];
  unrolled (word < WORDS) fours[word / 4][word % 4] = words.word[word] & own_columns(strip, word);
  for (int four = 0; four < WORDS / 4; ++four) target_fours[start / 4u + strip.left / 4u + uint(four)] = fours[four];
#else
  unrolled (word < WORDS) target[start + strip.left + uint(word)] = words.word[word] & own_columns(strip, word);
#endif
}
