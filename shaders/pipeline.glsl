// Takes the rows of a strip through up to DEPTH generations at once, and counts each generation.
//
// A row goes into stage 0, and each stage hands the next one a row that is one generation later and one row higher. A
// stage remembers the sums of its last two rows. So only the first generation is read, and only the last is written.
// With DEPTH 3:
//
//     row 10 -> stage 0 makes row 9 -> stage 1 makes row 8 -> stage 2 makes row 7 ->
//
// Besides the strip's WORDS words, a row has one with the 16 cells right of the strip in its low half and the 16 left
// of it in its high half. That closes the words into a ring of RING. The two halves are no true neighbours, so from the
// middle outwards one more cell is invalid with each generation. After 16 that would reach the strip, which limits
// the depth.
//
//     word 0 | ... | word WORDS - 1 | 16 cells right, 16 cells left | word 0 again
//
// Takes: DEPTH, and FIXED_DEPTH if it never makes fewer generations; DEAD_EDGES; the rows to count, from
//        u_first_counted up to u_end_counted.
// Gives: Line, Stage, Pipeline, start_pipeline(), run_pipeline() and is_within().

#include "births.glsl"
#include "circuit.glsl"
#include "strip.glsl"

// A row of a strip.
struct Line { Cells word[RING]; };

struct Stage {
  Sums above[RING];
  Sums middle[RING];
  uint was_alive[RING];  // in the middle row; only hits need it
  uint tallies[FACTIONS];  // of each mark (circuit.glsl), in the rows that it has made
};

struct Pipeline {
  Stage stage[DEPTH];
  int first_stage;    // where rows go in; above 0 to make fewer than DEPTH generations
  uint counted_rows;  // bit n is set if the row that stage n is making is one to count
};

// `west` and `east` are the neighbouring words in the ring.
Sums sum_word(Cells west, Cells here, Cells east) {
  unrolled (plane < PLANES) {
    west.plane[plane] = here.plane[plane] << 1 | west.plane[plane] >> 31;
    east.plane[plane] = here.plane[plane] >> 1 | east.plane[plane] << 31;
  }
  return sum_row(west, here, east);
}

// Takes a row, and gives the next generation of the row above it.
Line run_stage(inout Stage stage, Line line, StageHits hits, Parameters parameters) {
  Sums below[RING];
  unrolled (word < RING)
    below[word] = sum_word(line.word[(word + RING - 1) % RING], line.word[word], line.word[(word + 1) % RING]);
  Line made;
  unrolled (word < RING) {
    // The outer rows are interchangeable, and NVIDIA's compiler makes fewer instructions of this order.
    made.word[word] = next_cells(below[word], stage.middle[word], stage.above[word], parameters);
    stage.above[word] = stage.middle[word];
    stage.middle[word] = below[word];
#if CHANCE
    uint free = ~(stage.was_alive[word] | alive(made.word[word]) | hits.cancelled[word]);
    unrolled (plane < PLANES) made.word[word].plane[plane] |= hits.born[word].plane[plane] & free;
    stage.was_alive[word] = alive(line.word[word]);
#endif
  }
  return made;
}

// Empties what lies beyond a dead edge.
Line within_edges(Strip strip, Line line, int row) {
#if DEAD_EDGES
  uint row_inside = uint(u_slab_top + row) < uint(u_height) ? ~0u : 0u;
  unrolled (word < WORDS) line.word[word] = masked(line.word[word], own_columns(strip, word) & row_inside);
  line.word[WORDS] = masked(line.word[WORDS], strip.inside[WORDS] & row_inside);
#endif
  return line;
}

// How many of the strip's own cells have each mark.
Marks tally_line(Strip strip, Line line) {
  Marks counts;
  unrolled (mark < FACTIONS) counts.mark[mark] = 0u;
  unrolled (word < WORDS) {
    Marks marks = mark_cells(masked(line.word[word], own_columns(strip, word)));
    unrolled (mark < FACTIONS) counts.mark[mark] += uint(bitCount(marks.mark[mark]));
  }
  return counts;
}

// Whether a row is from `first` up to `end`, by one comparison.
bool is_within(int row, int first, int end) { return uint(row - first) < uint(max(end - first, 0)); }

Pipeline start_pipeline(int generations) {
  Pipeline pipeline;
  pipeline.first_stage = FIXED_DEPTH != 0 ? 0 : DEPTH - generations;
  pipeline.counted_rows = 0u;

  // What the stages hold at first never reaches a row that is kept, but GLSL wants it defined.
  Stage empty;
  Sums nothing = sum_row(no_cells(), no_cells(), no_cells());
  unrolled (word < RING) {
    empty.above[word] = empty.middle[word] = nothing;
    empty.was_alive[word] = 0u;
  }
  unrolled (mark < FACTIONS) empty.tallies[mark] = 0u;
  unrolled (stage < DEPTH) pipeline.stage[stage] = empty;
  return pipeline;
}

// Takes the strip's next row, and gives the one that is a row higher for each generation that the pipeline makes.
Line run_pipeline(inout Pipeline pipeline, Strip strip, Line loaded, int row, Parameters parameters) {
  int first_stage = pipeline.first_stage;
  Hits hits = take_hits(row - strip.top + DEPTH - first_stage, first_stage);

  // The first stage makes row - 1 now, and each later stage makes it one call later, so the flags shift up by one. A
  // strip counts only its own rows, less those that an MPI rank counts elsewhere.
  bool is_counted = is_within(row - 1, max(strip.top, u_first_counted), min(strip.bottom, u_end_counted));
  pipeline.counted_rows = 2u * pipeline.counted_rows + (is_counted ? 1u << first_stage : 0u);

  Line line = loaded;
  unrolled (stage < DEPTH) {
    // In a short pass the earlier stages run too, but what they make is dropped here.
    if (FIXED_DEPTH == 0 && stage == first_stage) line = loaded;
    line = run_stage(pipeline.stage[stage], line, hits.stage[stage], parameters);
    line = within_edges(strip, line, row - (stage - first_stage) - 1);

    // Multiplying by the flag costs a GPU none of its logic units, which are what limits this kernel.
    Marks counts = tally_line(strip, line);
    unrolled (mark < FACTIONS)
      pipeline.stage[stage].tallies[mark] += (pipeline.counted_rows >> stage & 1u) * counts.mark[mark];
  }
  return line;
}
