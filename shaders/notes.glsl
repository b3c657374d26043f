// Which factions a pass has left where, so that the next one can step each part of the world with only those.
//
// For this the world is cut into parcels of PARCEL_WORDS words by u_strip_rows rows. A parcel's note has a set of
// factions for each of five zones: the whole parcel, and the columns or rows within a pass of each side. A set may have
// more factions than it needs, so ~0 says nothing.
//
// Takes: PARCEL_WORDS and PASS_DEPTH.
// Gives: Note, how to make one, and its place in a buffer.

#include "slabs.glsl"

#define WHOLE 0
#define WEST 1
#define EAST 2
#define NORTH 3
#define SOUTH 4

struct Note { uint zone[ZONES]; };

Note note_everywhere(uint factions) {
  Note note;
  unrolled (zone < ZONES) note.zone[zone] = factions;
  return note;
}

// A parcel is given by its column, and its row in the slab.
int note_index(ivec2 parcel) { return ZONES * ((u_slab_top / u_strip_rows + parcel.y) * u_strip_columns + parcel.x); }

// The columns of a word that are in its parcel's zones.
struct Sides { uint west, east; };

Sides sides_of(int word) {
  int from = -32 * (word % PARCEL_WORDS);
  int to = min(from + 32 * PARCEL_WORDS, u_width - 32 * word);
  Sides sides;
  sides.west = low_bits(min(from + PASS_DEPTH, to));
  sides.east = low_bits(to) & ~low_bits(to - PASS_DEPTH);
  return sides;
}

// Adds the factions of a row, which has so many of the parcel's rows above it, and so many from it on.
Note with_row(Note note, int above, int below, uint whole, uint west, uint east) {
  note.zone[WHOLE] |= whole;
  note.zone[WEST] |= west;
  note.zone[EAST] |= east;
  note.zone[NORTH] |= above < PASS_DEPTH ? whole : 0u;
  note.zone[SOUTH] |= below <= PASS_DEPTH ? whole : 0u;
  return note;
}
