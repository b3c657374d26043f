// Makes a pass over the parcels of one list, whose palettes all suit this program's circuit. A parcel is one strip
// or several, side by side.
//
// Takes: list number LIST, from sort.comp. The host puts walk.glsl before this file, or IN_LAPS, laps.glsl.
// Gives: the target's cells, notes and stamps, and the populations.

#include "parcels.glsl"

#define STRIPS_IN_PARCEL (PARCEL_WORDS / WORDS)

void step_strip(int number) {
  int entry = entry_index(LIST, number / STRIPS_IN_PARCEL);
  ivec2 parcel = parcel_at(int(lists[entry] >> MAX_PLANES));
  int first_word = parcel.x * PARCEL_WORDS + number % STRIPS_IN_PARCEL * WORDS;
  if (32 * first_word < u_width) {
    Palette palette = palette_of(lists[entry + 1], lists[entry] & (1u << MAX_PLANES) - 1u);
    Note note = walk_strip(strip_at(first_word, parcel.y * u_strip_rows), palette);
    if (note.zone[WHOLE] != 0u) {
      unrolled (zone < ZONES) atomicOr(target_notes[note_index(parcel) + zone], note.zone[zone]);
      stamp(tile_of(parcel));
    }
  }
}

void main() {
  begin_group();
  int strips = int(lists[length_index(LIST)]) * STRIPS_IN_PARCEL;
  int number = int(gl_GlobalInvocationID.x);
#if IN_LAPS
  // Scratch memory is by invocation, so there are only so many of those, and each takes strips until the list is done.
  for (; number < strips; number += int(gl_NumWorkGroups.x) * GROUP_SIZE) step_strip(number);
#else
  if (number < strips) step_strip(number);
#endif
  end_group();
}
