// Finds each parcel's palette, and lists the parcel for the program that steps palettes of that size. An invocation
// takes one parcel.
//
// Takes: the notes of both copies, and the stamps. `closures`: by faction, itself and all that could be born there.
//        `list_by_size`, for palettes of up to MOST_SMALL of the SERVED_FACTIONS; all others go into the last list.
//        `parcels_in_group`, by list. u_all_factions and u_whole_parcels switch shortcuts off.
// Gives: the lists, with their dispatches' sizes; and empty notes for the target.

#include "parcels.glsl"

layout(std430, binding = 6) readonly buffer SourceNotes { uint source_notes[]; };

// A neighbour adds the factions on its near side. A corner is in two zones, so it has only what both have.
uint factions_in_reach(ivec2 parcel) {
  ivec2 parcels = ivec2(u_strip_columns, (u_height + u_strip_rows - 1) / u_strip_rows);
  ivec2 own = 2 * parcels + parcel + ivec2(0, u_slab_top / u_strip_rows);  // shifted as neighbours() does
  ivec2 across = neighbours(own.x % parcels.x, parcels.x);
  ivec2 down = neighbours(own.y % parcels.y, parcels.y);
  uint factions = 0u;
  for (int y = down.x; y <= down.y; ++y) {
    for (int x = across.x; x <= across.y; ++x) {
      int note = ZONES * (y % parcels.y * parcels.x + x % parcels.x);
      int rows = y == own.y || u_whole_parcels != 0 ? WHOLE : (y < own.y ? SOUTH : NORTH);
      int columns = x == own.x || u_whole_parcels != 0 ? WHOLE : (x < own.x ? EAST : WEST);
      factions |= source_notes[note + rows] & source_notes[note + columns];
    }
  }
  return factions;
}

uint closed(uint present) {
  uint palette = present;
  for (uint rest = present; rest != 0u && bitCount(palette) <= MOST_SMALL; rest &= rest - 1u)
    palette |= closures[findLSB(rest)];
  return palette;
}

// The planes in which any of these factions' states has a one.
uint planes_of(uint factions) {
  uint planes = 0u;
  unrolled (plane < MAX_PLANES) {
    uint lacking = ~0u / ((1u << (1 << plane)) + 1u);  // 0x55555555, 0x33333333 ...
    planes |= (factions & ~lacking) != 0u ? 1u << plane : 0u;
  }
  return planes & (1u << u_planes) - 1u;
}

void main() {
  if (!has_work()) return;
  ivec2 parcel = parcel_at(invocation());
  // The target still has the cells of two passes ago, which this one must overwrite.
  uint old_planes = planes_of(target_notes[note_index(parcel) + WHOLE]);
  unrolled (zone < ZONES) target_notes[note_index(parcel) + zone] = 0u;
  if (u_all_factions == 0 && !is_awake(tile_of(parcel))) return;

  uint palette = u_all_factions != 0 ? ~0u : closed(factions_in_reach(parcel));
  if ((palette | old_planes) == 0u) return;
  bool is_small = bitCount(palette) <= MOST_SMALL && (palette & ~SERVED_FACTIONS) == 0u;
  int list = is_small ? int(list_by_size[min(bitCount(palette), MOST_SMALL)]) : LISTS - 1;
  uint slot = atomicAdd(lists[length_index(list)], 1u);
  lists[entry_index(list, int(slot))] = uint(invocation()) << MAX_PLANES | old_planes;
  lists[entry_index(list, int(slot)) + 1] = palette;

  // A program that needs scratch memory has only so many groups.
  uint most_groups = (u_lists_in_laps >> list & 1) != 0 ? uint(u_most_lap_groups) : ~0u;
  if (slot % parcels_in_group[list] == 0u)
    atomicMax(lists[groups_index(list)], min(slot / parcels_in_group[list] + 1u, most_groups));
}
