// As walk.glsl, for a pass that is deeper than the pipeline. The strip is copied with its halo into scratch memory,
// walked there in laps of DEPTH generations, and copied out.
//
// Takes: scratch memory at binding 6.
// Gives: walk_strip().

#include "counts.glsl"
#include "finish.glsl"

layout(std430, binding = 6) buffer Scratch { uvec4 scratch[]; };  // by row, then four words, then invocation

#define FOURS ((PLANES * RING + 3) / 4)

// The first rows that a lap makes are wrong, and fall above the halo.
int scratch_index(Strip strip, int row, int four) {
  int invocations = int(gl_NumWorkGroups.x) * GROUP_SIZE;
  return ((row - strip.top + PASS_DEPTH + DEPTH) * FOURS + four) * invocations + int(gl_GlobalInvocationID.x);
}

void put_line(Strip strip, int row, Line line) {
  uvec4 fours[FOURS];
  fours[FOURS - 1] = uvec4(0u);
  unrolled (plane < PLANES) unrolled (word < RING)
    fours[(plane * RING + word) / 4][(plane * RING + word) % 4] = line.word[word].plane[plane];
  for (int four = 0; four < FOURS; ++four) scratch[scratch_index(strip, row, four)] = fours[four];
}

Line get_line(Strip strip, int row) {
  uvec4 fours[FOURS];
  for (int four = 0; four < FOURS; ++four) fours[four] = scratch[scratch_index(strip, row, four)];
  Line line;
  unrolled (plane < PLANES) unrolled (word < RING)
    line.word[word].plane[plane] = fours[(plane * RING + word) / 4][(plane * RING + word) % 4];
  return line;
}

Note walk_strip(Strip strip, Palette palette) {
  uint row_start = first_row_start(strip);
  for (int row = strip.top - u_depth; row < strip.bottom + u_depth; ++row) {
    put_line(strip, row, line_of(palette, load_row(strip, palette, row_start)));
    row_start = next_row_start(row_start);
  }
  Stage last;
  for (int done = 0; done < u_depth; done += DEPTH) {
    int halo = u_depth - done;
    Pipeline pipeline = start_pipeline(min(DEPTH, halo));
    for (int row = strip.top - halo; row < strip.bottom + halo; ++row) {
      Line made = run_pipeline(pipeline, strip, get_line(strip, row), row, palette.parameters);
      put_line(strip, row - min(DEPTH, halo), made);
    }
    add_to_group(pipeline, palette, done);
    last = pipeline.stage[DEPTH - 1];
  }
  Note note = note_everywhere(0u);
  for (int row = strip.top; row < strip.bottom; ++row)
    finish_row(strip, palette, get_line(strip, row), row, uint(word_index(row, 0, 0)), note);
  return final_note(strip, palette, last, note);
}
