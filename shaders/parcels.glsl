// What sort.comp hands to step_list.comp: a list of parcels for each of the kernel's LISTS programs.
//
// Takes: LISTS. A dispatch has u_strips parcels, in reading order from u_first_strip on.
// Gives: the lists at binding 4, and the target's notes at binding 5.

#include "notes.glsl"
#include "tiles.glsl"

// Each list has a head of four words: the arguments of its dispatch, and its length. Then each has room for u_strips
// entries. An entry is two words. The first has the parcel's number, and below it the planes that are not empty in the
// target. The second is its palette.
layout(std430, binding = 4) buffer Lists { uint lists[]; };
layout(std430, binding = 5) buffer TargetNotes { uint target_notes[]; };

int groups_index(int list) { return 4 * list; }
int length_index(int list) { return 4 * list + 3; }
int entry_index(int list, int slot) { return 4 * LISTS + 2 * (list * u_strips + slot); }

// A parcel's column, and its row in the slab.
ivec2 parcel_at(int number) {
  return ivec2((u_first_strip + number) % u_strip_columns, (u_first_strip + number) / u_strip_columns);
}

ivec2 tile_of(ivec2 parcel) { return tile_at(parcel.x * PARCEL_WORDS, parcel.y * u_strip_rows); }
