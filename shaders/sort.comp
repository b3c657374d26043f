// Lists the parcels of one dispatch as homelands and fronts, and sizes the dispatches that step them. An invocation
// takes one parcel. parcels.glsl explains the terms.

layout(std430, binding = 6) readonly buffer SourceSignatures { uvec2 source_signatures[]; };

// The note of all that can reach a parcel in this pass. A corner is in two zones, so it has only what both have.
uint note_in_reach(ivec2 parcel) {
  ivec2 parcels = ivec2(u_strip_columns, (u_height + u_strip_rows - 1) / u_strip_rows);
  ivec2 own = 2 * parcels + parcel + ivec2(0, u_slab_top / u_strip_rows);
  ivec2 across = neighbours(own.x % parcels.x, parcels.x);
  ivec2 down = neighbours(own.y % parcels.y, parcels.y);
  uint note = 0u;
  for (int y = down.x; y <= down.y; ++y) {
    for (int x = across.x; x <= across.y; ++x) {
      uvec2 other = source_signatures[y % parcels.y * parcels.x + x % parcels.x];
      uint rows = y == own.y || u_whole_parcels != 0 ? ~0u : zone(other.y, y < own.y ? 1 : 0);
      note |= rows & zone(other.x, x == own.x || u_whole_parcels != 0 ? 0 : (x < own.x ? 2 : 1));
    }
  }
  return note;
}

void main() {
  if (!has_work()) return;
  ivec2 parcel = parcel_of(uint(invocation()));
  int index = signature_index(parcel);
  uint old_planes = target_signatures[index] & (1u << u_planes) - 1u;
  target_signatures[index] = target_signatures[index + 1] = 0u;
  if (u_all_fronts == 0 && !is_awake(tile_at(parcel.x * PARCEL_WORDS, parcel.y * u_strip_rows))) return;

  uint note = note_in_reach(parcel);
  uint state = note & ALL_PLANES;
  bool is_alone = (state & note >> MAX_PLANES) == 0u && (state == 0u || (u_lone_factions >> state & 1) != 0);
  if (u_all_fronts != 0 || !is_alone) {
    uint place = atomicAdd(fronts, 1u);
    entries[uint(u_strips) + place] = make_entry(invocation(), 0u, 0u);
    uint group = place / uint(u_front_group);
    if (place % uint(u_front_group) == 0u) atomicMax(front_groups[0], min(group + 1u, uint(u_most_front_groups)));
  } else if ((state | old_planes) != 0u) {
    uint place = atomicAdd(homelands, 1u);
    entries[place] = make_entry(invocation(), state, old_planes);
    if (place % uint(u_homeland_group) == 0u) atomicMax(homeland_groups[0], place / uint(u_homeland_group) + 1u);
  }
}
