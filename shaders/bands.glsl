// The layout of a band, for every shader that touches one. The host defines HALO_ROWS, PAD_WORDS and TILE_BITS.
//
// A band is HALO_ROWS rows, the band's own rows, and HALO_ROWS more. A row is its planes, one after another. A plane
// is u_stride words: PAD_WORDS, then the cells with column 0 in the lowest bit, then padding. On a torus the halo rows,
// and at least 16 bits on each side of a row, repeat the cells across the seam. With dead edges they are empty.

uniform int u_width;     // of the world
uniform int u_height;
uniform int u_planes;
uniform int u_stride;
uniform int u_band_top;  // the world's row that is this band's row 0
uniform int u_band_rows;

int word_index(int row, int plane, int word) {
  return ((row + HALO_ROWS) * u_planes + plane) * u_stride + PAD_WORDS + word;
}

// A word with its lowest `count` bits set, for any count. GLSL leaves a shift by 32 undefined.
uint low_bits(int count) {
  return count >= 32 ? ~0u : (1u << uint(max(count, 0) & 31)) - 1u;
}
