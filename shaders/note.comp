// Makes the notes of the parcels whose cells have been filled or edited. An invocation takes one parcel of a slab.
//
// Takes: the source at binding 0, in PLANES planes; and PASS_DEPTH.
// Gives: the source's notes at binding 1, where they said nothing.

#include "cells.glsl"
#include "notes.glsl"
#include "slabs.glsl"

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) buffer SourceNotes { uint source_notes[]; };

void main() {
  if (!has_work()) return;
  ivec2 parcel = ivec2(invocation() % u_strip_columns, invocation() / u_strip_columns);
  if (source_notes[note_index(parcel) + WHOLE] != ~0u) return;

  int top = parcel.y * u_strip_rows;
  int bottom = min(top + u_strip_rows, u_slab_rows);
  Note note = note_everywhere(0u);
  for (int row = top; row < bottom; ++row) {
    unrolled (own < PARCEL_WORDS) {
      int word = parcel.x * PARCEL_WORDS + own;
      Cells cells;
      unrolled (plane < PLANES) cells.plane[plane] = source[word_index(row, plane, word)];
      // One faction at a time: that of the first cell that is left.
      for (uint left = alive(cells) & low_bits(u_width - 32 * word); left != 0u;) {
        int faction = 0;
        unrolled (plane < PLANES) faction |= int(cells.plane[plane] >> findLSB(left) & 1u) << plane;
        uint found = left & in_state(cells, faction);
        left &= ~found;
        Sides sides = sides_of(word);
        note = with_row(note, row - top, bottom - row, 1u << faction, min(found & sides.west, 1u) << faction,
                        min(found & sides.east, 1u) << faction);
      }
    }
  }
  unrolled (zone < ZONES) source_notes[note_index(parcel) + zone] = note.zone[zone];
}
