// Takes one strip through a pass, from the source to the target, and adds its populations to its group's. The walk
// starts a pass's depth above the strip, and ends as far below it.
//
// Takes: ROWS_AT_ONCE, for each iteration of the loop; PREFETCH, to load each row an iteration early.
// Gives: walk_strip().

#include "pipeline.glsl"  // start_pipeline(), run_pipeline()
#include "palette.glsl"   // load_row(), line_of()
#include "finish.glsl"    // finish_row(), which stores; final_note()
#include "counts.glsl"    // add_to_group()

Note walk_strip(Strip strip, Palette palette) {
  Pipeline pipeline = start_pipeline(u_depth);
  int depth = DEPTH - pipeline.first_stage;  // u_depth, but a constant where it can be
  Note note = note_everywhere(0u);
  uint row_start = first_row_start(strip);
  // The first row to go in is `depth` above the strip, and the row that comes out is as far above that.
  uint store_start = uint(word_index(strip.top - 2 * depth, 0, 0));
  Row loaded;
  if (PREFETCH != 0) loaded = load_row(strip, palette, row_start);

  // A last row that ROWS_AT_ONCE adds is not stored and not counted.
  for (int first = strip.top - depth; first < strip.bottom + depth; first += ROWS_AT_ONCE) {
    unrolled (later < ROWS_AT_ONCE) {
      int row = first + later;
      if (PREFETCH == 0) loaded = load_row(strip, palette, row_start);
      Line line = line_of(palette, loaded);
      row_start = next_row_start(row_start);
      if (PREFETCH != 0) loaded = load_row(strip, palette, row_start);
      line = run_pipeline(pipeline, strip, line, row, palette.parameters);
      if (is_within(row - depth, strip.top, strip.bottom))
        finish_row(strip, palette, line, row - depth, store_start, note);
      store_start += uint(u_planes * u_stride);
    }
  }
  add_to_group(pipeline, palette, 0);
  return final_note(strip, palette, pipeline.stage[DEPTH - 1], note);
}
