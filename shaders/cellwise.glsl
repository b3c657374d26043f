// The stages of circuit.glsl for a CellwiseCircuit, whose word is one cell and whose bit n is faction n. Its size and
// its registers do not grow with the factions.
//
// sum_row() turns a word's planes into states, one to a byte: Sums word k holds the cells k - 1, k + 7, k + 15 and
// k + 23. So one byte of the ten words is a run of eight cells with a neighbour on each side. next_cells() slides along
// each run, and a column's sums serve three cells.
//
// Takes: HAS_SUCCESSORS, TABLES, COLUMN_SUMS, TIE_KEYS and `tables`, whose last has the successors; and sum_column() and judge(), which the host prints.
// Gives: sum_row(), next_cells() and share_tables().

struct Seen { uint by[TABLES]; };  // for each table, the factions that count a cell in it
struct Column { uint sum[COLUMN_SUMS]; };
struct Outcomes { uint of[2 + TIE_KEYS]; };  // who qualifies, who survives, and the keys that break a tie

Column sum_column(Seen above, Seen middle, Seen below);
Outcomes judge(Column west, Column here, Column east);

shared uint shared_tables[TABLES * 32 + 32];

void share_tables() {
  for (int entry = int(gl_LocalInvocationID.x); entry < TABLES * 32 + 32; entry += GROUP_SIZE) {
    shared_tables[entry] = tables[entry];
  }
}

uint states_at(Cells cells, int bit) {
  uint states = 0u;
  for (int plane = 0; plane < PLANES; ++plane) states |= (cells.plane[plane] >> bit & 0x01010101u) << plane;
  return states;
}

Sums sum_row(Cells west, Cells here, Cells east) {
  Sums row;
  row.sum[0] = states_at(west, 0);
  for (int bit = 0; bit < 8; ++bit) row.sum[bit + 1] = states_at(here, bit);
  row.sum[9] = states_at(east, 7);
  return row;
}

Seen seen(uint state) {
  Seen result;
  for (int table = 0; table < TABLES; ++table) result.by[table] = shared_tables[uint(32 * table) + state];
  return result;
}

uint next_state(uint state, Outcomes outcomes) {
  // From the highest key down, whoever lacks a bit that another contender has drops out.
  uint contenders = outcomes.of[0] & (~0u >> 31 - FACTIONS) & ~1u;
  for (int key = 0; key < TIE_KEYS; ++key) {
    uint ahead = contenders & outcomes.of[2 + key];
    contenders = ahead != 0u ? ahead : contenders;
  }
  uint born = bitCount(contenders) == 1 ? uint(findMSB(contenders)) : 0u;
  bool survives = (outcomes.of[1] >> state & 1u) != 0u;
  return state == 0u ? born : survives ? state : HAS_SUCCESSORS != 0 ? shared_tables[uint(32 * TABLES) + state] : 0u;
}

Column column_at(Sums above, Sums middle, Sums below, int word, int shift) {
  return sum_column(seen(above.sum[word] >> shift & 31u), seen(middle.sum[word] >> shift & 31u),
                    seen(below.sum[word] >> shift & 31u));
}

Cells next_cells(Sums above, Sums middle, Sums below, Parameters parameters) {
  uint next[8];
  for (int cell = 0; cell < 8; ++cell) next[cell] = 0u;
  for (int shift = 0; shift < u_word_bits; shift += 8) {
    Column west = column_at(above, middle, below, 0, shift);
    Column here = column_at(above, middle, below, 1, shift);
    unrolled (cell < 8) {
      Column east = column_at(above, middle, below, cell + 2, shift);
      next[cell] |= next_state(middle.sum[cell + 1] >> shift & 31u, judge(west, here, east)) << shift;
      west = here;
      here = east;
    }
  }
  Cells cells;
  for (int plane = 0; plane < PLANES; ++plane) {
    cells.plane[plane] = 0u;
    for (int cell = 0; cell < 8; ++cell) cells.plane[plane] |= (next[cell] >> plane & 0x01010101u) << cell;
  }
  return cells;
}
