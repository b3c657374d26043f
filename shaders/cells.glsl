// A word of 32 cells, as planes.
//
// Takes: PLANES.
// Gives: Cells, and what can be asked of them.

struct Cells { uint plane[PLANES]; };

// A word that is all that bit.
uint spread(uint bits, int bit) { return 0u - (bits >> bit & 1u); }

Cells no_cells() {
  Cells cells;
  unrolled (plane < PLANES) cells.plane[plane] = 0u;
  return cells;
}

Cells masked(Cells cells, uint mask) {
  unrolled (plane < PLANES) cells.plane[plane] &= mask;
  return cells;
}

uint alive(Cells cells) {
  uint found = 0u;
  unrolled (plane < PLANES) found |= cells.plane[plane];
  return found;
}

uint in_state(Cells cells, int state) {
  uint found = ~0u;
  unrolled (plane < PLANES) found &= cells.plane[plane] ^ ~spread(uint(state), plane);
  return found;
}
