// What a walk leaves besides counts: the target's rows, and a note of the factions in them. A dense pass asks of the
// note only whether it is empty.
//
// Takes: EXACT_NOTES, to look for each faction in each zone. That is not worth it for a palette of one.
//        FADING, if the tallies leave cells out.
// Gives: finish_row() and final_note().

#include "notes.glsl"
#include "palette.glsl"

// Stores a finished row, and adds it to the note of the strip's parcel.
void finish_row(Strip strip, Palette palette, Line line, int row, uint row_start, inout Note note) {
  store_line(strip, palette, line, row_start);
#if FADING
  unrolled (word < WORDS) note.zone[WHOLE] |= alive(line.word[word]);
#endif
#if EXACT_NOTES
  Sides sides[WORDS];
  unrolled (word < WORDS) sides[word] = sides_of(int(strip.left) + word);
  uint in_row = 0u, in_west = 0u, in_east = 0u;
  unrolled (place < FACTIONS) {
    uint whole = 0u, west = 0u, east = 0u;
    unrolled (word < WORDS) {
      uint cells = in_state(line.word[word], place + 1) & own_columns(strip, word);
      whole |= cells;
      west |= cells & sides[word].west;
      east |= cells & sides[word].east;
    }
    in_row |= min(whole, 1u) << palette.faction[place];
    in_west |= min(west, 1u) << palette.faction[place];
    in_east |= min(east, 1u) << palette.faction[place];
  }
  note = with_row(note, row - strip.top, strip.bottom - row, in_row, in_west, in_east);
#endif
}

// Without EXACT_NOTES, a strip that may have life is noted as having its whole palette everywhere. Rows that are
// not counted may have life, whatever the tallies say.
Note final_note(Strip strip, Palette palette, Stage last, Note exact) {
  uint counted = FADING != 0 ? exact.zone[WHOLE] : 0u;
  unrolled (mark < FACTIONS) counted |= last.tallies[mark];
  bool may_be_alive = counted != 0u || strip.top < u_first_counted || strip.bottom > u_end_counted;
  if (EXACT_NOTES != 0) return exact;
  return note_everywhere(may_be_alive ? palette.factions : 0u);
}
