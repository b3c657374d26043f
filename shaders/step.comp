// Makes up to DEPTH generations of one band, and counts each of them.
//
// An invocation walks down a strip that is WORDS words wide. The generations are a pipeline: in each turn a row of the
// source goes into stage 0, and each stage hands the next one a row that is one generation later and one row higher.
// So only the first generation is read and only the last is written. A shorter pass enters at a later stage.
//
// One more word holds the 16 cells right of the strip in its low half and the 16 left of it in its high half, which
// closes the words into a ring. That word goes wrong in its middle, by one cell a generation, so DEPTH is at most 16.
//
// The host defines WORDS, DEPTH, UNROLL, DEAD_EDGES and CHANCE, and the lists EACH_...(do), which unroll what must stay
// in registers.

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };
layout(std430, binding = 2) buffer Tallies { uint tallies[]; };  // 64 bits each, by generation and then faction
layout(std430, binding = 3) readonly buffer Awake { uint awake[]; };
layout(std430, binding = 4) writeonly buffer Occupied { uint occupied[]; };
#if CHANCE
layout(std430, binding = 5) buffer Heads { uint heads[]; };
layout(std430, binding = 6) readonly buffer Claims { uvec2 claims[]; };
#endif

#if WORDS % 4 == 0
// The same buffers, four words at a time.
layout(std430, binding = 0) readonly buffer SourceFours { uvec4 source_fours[]; };
layout(std430, binding = 1) writeonly buffer TargetFours { uvec4 target_fours[]; };
#endif

uniform int u_first_tally;
uniform int u_tile_columns;
uniform int u_first_counted;  // in the band's rows; only an excerpt leaves any out
uniform int u_end_counted;

#define RING (WORDS + 1)
#define SLOTS (DEPTH * RING)

Cells loaded[RING];
Cells line[RING];    // the row on its way through the stages
Sums fresh[RING];
Sums above[SLOTS];   // by stage, then word
Sums middle[SLOTS];
uint inside[RING];   // the columns that are in the world
uint counts[DEPTH * FACTIONS];
shared uint group_counts[DEPTH * FACTIONS];

#if CHANCE
uint was_alive[SLOTS];
Cells claimed[SLOTS];
uint cancelled[SLOTS];

uint alive(Cells cells) {
  uint any = 0u;
  for (int plane = 0; plane < PLANES; ++plane) any |= cells.plane[plane];
  return any;
}

void add_claim(int slot, uint claim) {
  uint cell = claim_slot(claim) == uint(slot) ? claim_cell(claim) : 0u;
  cancelled[slot] |= cell & alive(claimed[slot]);
  for (int plane = 0; plane < PLANES; ++plane) claimed[slot].plane[plane] |= cell & 0u - (claim >> plane & 1u);
}

// Takes this turn's list, and leaves it empty for the next dispatch.
void gather_claims(int turn) {
#define FORGET(slot) claimed[slot] = masked(loaded[0], 0u); cancelled[slot] = 0u;
#define ADD_CLAIM(slot) add_claim(slot, link.y + make_claim((DEPTH - u_depth) * RING, 0, 0));
  EACH_SLOT(FORGET)
  uvec2 link = uvec2(heads[turn * u_strips + invocation()], 0u);
  if (link.x == 0u) return;
  heads[turn * u_strips + invocation()] = 0u;
  do {
    link = claims[link.x];
    EACH_SLOT(ADD_CLAIM)
  } while (link.x != 0u);
}
#endif

void enter_word(int word, bool enters) {
  for (int plane = 0; plane < PLANES; ++plane) {
    line[word].plane[plane] = enters ? loaded[word].plane[plane] : line[word].plane[plane];
  }
}

void sum_word(int word) {
  Cells west, east;
  for (int plane = 0; plane < PLANES; ++plane) {
    west.plane[plane] = line[word].plane[plane] << 1 | line[(word + WORDS) % RING].plane[plane] >> 31;
    east.plane[plane] = line[word].plane[plane] >> 1 | line[(word + 1) % RING].plane[plane] << 31;
  }
  fresh[word] = sum_row(west, line[word], east);
}

void step_word(int stage, int word, uint row_inside) {
  int slot = stage * RING + word;
  Cells next = next_cells(above[slot], middle[slot], fresh[word]);
  above[slot] = middle[slot];
  middle[slot] = fresh[word];
#if CHANCE
  uint free = ~(was_alive[slot] | alive(next) | cancelled[slot]);
  for (int plane = 0; plane < PLANES; ++plane) next.plane[plane] |= claimed[slot].plane[plane] & free;
  was_alive[slot] = alive(line[word]);
#endif
#if DEAD_EDGES
  next = masked(next, inside[word] & row_inside);
#endif
  line[word] = next;
}

void count_word(int stage, int word, uint row_counts) {
  Marks marks = mark_cells(masked(line[word], inside[word] & row_counts));
#define COUNT(faction) counts[stage * FACTIONS + faction] += uint(bitCount(marks.mark[faction]));
  EACH_FACTION(COUNT)
}

// `row` is the source's row that came in this turn; the strip's own rows are from `top` up to `bottom`.
void run_stage(int stage, int row, int top, int bottom) {
  int generation = stage - (DEPTH - u_depth);
  int made = row - generation - 1;
  uint row_inside = uint(u_band_top + made) < uint(u_height) ? ~0u : 0u;
  uint row_counts = generation >= 0 && made >= max(top, u_first_counted) && made < min(bottom, u_end_counted) ? ~0u : 0u;
#define ENTER_WORD(word) enter_word(word, stage == 0 || generation == 0);
#define SUM_WORD(word) sum_word(word);
#define STEP_WORD(word) step_word(stage, word, row_inside);
#define COUNT_WORD(word) count_word(stage, word, row_counts);
  EACH_WORD(ENTER_WORD) ENTER_WORD(WORDS)
  EACH_WORD(SUM_WORD) SUM_WORD(WORDS)
  EACH_WORD(STEP_WORD) STEP_WORD(WORDS)
  EACH_WORD(COUNT_WORD)
}

#if WORDS % 4 == 0
#define LOAD(word) loaded[word].plane[plane] = fours[word / 4][word % 4];
#define STORE(word) fours[word / 4][word % 4] = line[word].plane[plane] & inside[word];
#else
#define LOAD(word) loaded[word].plane[plane] = source[start + word];
#define STORE(word) target[start + word] = line[word].plane[plane] & inside[word];
#endif

void load_line(int row, int left) {
  for (int plane = 0; plane < PLANES; ++plane) {
    int start = word_index(row, plane, left);
#if WORDS % 4 == 0
    uvec4 fours[WORDS / 4];
    for (int four = 0; four < WORDS / 4; ++four) fours[four] = source_fours[start / 4 + four];
#endif
    EACH_WORD(LOAD)
    loaded[WORDS].plane[plane] = source[start + WORDS] & 0xffffu | source[start - 1] & 0xffff0000u;
  }
}

void store_line(int row, int left) {
  for (int plane = 0; plane < PLANES; ++plane) {
    int start = word_index(row, plane, left);
#if WORDS % 4 == 0
    uvec4 fours[WORDS / 4];
    EACH_WORD(STORE)
    for (int four = 0; four < WORDS / 4; ++four) target_fours[start / 4 + four] = fours[four];
#else
    EACH_WORD(STORE)
#endif
  }
}

void take_turn(int row, int left, int top, int bottom) {
  load_line(min(row, bottom + u_depth - 1), left);
#if CHANCE
  gather_claims(row - top + u_depth);
#endif
#define RUN_STAGE(stage) run_stage(stage, row, top, bottom);
  EACH_STAGE(RUN_STAGE)
  if (row - u_depth >= top && row - u_depth < bottom) store_line(row - u_depth, left);
}

void walk_strip(int left, int top) {
  int bottom = min(top + u_strip_rows, u_band_rows);
#define FIND_INSIDE(word) inside[word] = low_bits(u_width - 32 * (left + word));
  EACH_WORD(FIND_INSIDE)
  inside[WORDS] = low_bits(min(u_width - 32 * (left + WORDS), 16)) | (left > 0 ? 0xffff0000u : 0u);

  // What the stages hold at first never reaches a row that is kept, but GLSL wants it defined.
  Cells empty;
  for (int plane = 0; plane < PLANES; ++plane) empty.plane[plane] = 0u;
  Sums nothing = sum_row(empty, empty, empty);
#if CHANCE
#define START(slot) above[slot] = middle[slot] = nothing; was_alive[slot] = 0u;
#else
#define START(slot) above[slot] = middle[slot] = nothing;
#endif
  EACH_SLOT(START)

  // A last turn that the unrolling adds is not stored and not counted.
#define TAKE_TURN(later) take_turn(row + later, left, top, bottom);
  for (int row = top - u_depth; row < bottom + u_depth; row += UNROLL) {
    EACH_UNROLLED(TAKE_TURN)
  }
}

void main() {
  int own = int(gl_LocalInvocationID.x);
  for (int tally = own; tally < DEPTH * FACTIONS; tally += GROUP_SIZE) group_counts[tally] = 0u;
  memoryBarrierShared();
  barrier();

  int strip = u_first_strip + min(invocation(), u_strips - 1);
  int left = strip % u_strip_columns * WORDS;
  int top = strip / u_strip_columns * u_strip_rows;
  int tile = (u_band_top + top >> TILE_BITS) * u_tile_columns + (32 * left >> TILE_BITS);
  if (has_work() && awake[tile] != 0u) {
#define CLEAR(tally) counts[tally] = 0u;
#define SHARE(tally) if (counts[tally] != 0u) atomicAdd(group_counts[tally], counts[tally]);
#define ANY_LIFE(faction) | counts[(DEPTH - 1) * FACTIONS + faction]
    EACH_TALLY(CLEAR)
    walk_strip(left, top);
    EACH_TALLY(SHARE)
    bool all_counted = top >= u_first_counted && min(top + u_strip_rows, u_band_rows) <= u_end_counted;
    if (!all_counted || (0u EACH_FACTION(ANY_LIFE)) != 0u) occupied[tile] = 1u;
  }
  memoryBarrierShared();
  barrier();

  for (int tally = own; tally < DEPTH * FACTIONS; tally += GROUP_SIZE) {
    uint count = group_counts[tally];
    int low = 2 * (u_first_tally + tally - (DEPTH - u_depth) * FACTIONS);
    if (count != 0u && atomicAdd(tallies[low], count) > ~count) atomicAdd(tallies[low + 1], 1u);
  }
}
