// The layout of a slab, for every shader that touches one.
//
// A slab is HALO_ROWS rows, the slab's own rows, and HALO_ROWS more. A row is its planes, one after another. A plane
// is u_stride words: PAD_WORDS, then the cells with column 0 in the lowest bit, then padding. Where a world has several
// slabs, the halo rows repeat the neighbouring slabs' rows. Beyond a dead edge, halo and padding are empty.
//
// Takes: HALO_ROWS and PAD_WORDS.
// Gives: word_index() and low_bits().

int word_index(int row, int plane, int word) {
  return ((row + HALO_ROWS) * u_planes + plane) * u_stride + PAD_WORDS + word;
}

// A word with its lowest `count` bits set, for any count. GLSL leaves a shift by 32 undefined.
uint low_bits(int count) {
  return count >= 32 ? ~0u : (1u << uint(max(count, 0) & 31)) - 1u;
}
