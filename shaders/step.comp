// Makes a dense pass over part of a slab: all factions, everywhere. An invocation walks down one strip, unless its tile
// sleeps. To follow it, read this, walk.glsl, pipeline.glsl and counts.glsl; dispatch.glsl has the conventions.
//
// Takes: a strip for each invocation, in reading order from u_first_strip on, with u_strip_columns to a row;
//        GROUP_IN_ONE_ROW if each row of them is padded to whole groups.
// Gives: the target's cells and stamps, and the populations.

#include "tiles.glsl"
#include "walk.glsl"

void main() {
  begin_group();

  // Where a group lies in one row of strips, the compiler can see that all of its tests of rows come out alike.
  int group_start = u_first_strip + u_first_invocation + int(gl_WorkGroupID.x) * GROUP_SIZE;
  int number = group_start + int(gl_LocalInvocationID.x);
  int strip_row = (GROUP_IN_ONE_ROW != 0 ? group_start : number) / u_strip_columns;
  int first_word = (number - strip_row * u_strip_columns) * WORDS;
  bool is_in_world = has_work() && 32 * first_word < u_width;
  ivec2 tile = tile_at(is_in_world ? first_word : 0, is_in_world ? strip_row * u_strip_rows : 0);
  if (is_awake(tile) && is_in_world) {
    // With all factions, a palette changes nothing, and a note says only whether anything lives.
    Palette all_factions = palette_of(~0u, 0u);
    Note note = walk_strip(strip_at(first_word, strip_row * u_strip_rows), all_factions);
    bool may_have_life = note.zone[WHOLE] != 0u;
    if (may_have_life) stamp(tile);
  }
  end_group();
}
