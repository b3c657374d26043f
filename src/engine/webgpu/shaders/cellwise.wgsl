// One generation by a CellwiseCircuit, whose word is one cell and whose bit n is faction n, so that its size does not
// grow with the factions. An invocation walks down a strip of one word, and along each of its rows.
//
// Takes: strip.wgsl; TABLES, TIE_KEYS, and in `extra` the tables and then the successors; and Column, sum_column(),
//        judge() and mark_cells(), which are printed.

// The planes of a row, from the cell left of the word on: 32 cells, and then two more.
alias Row = array<vec2u, PLANES>;

fn load_row(strip: Strip, row: i32) -> Row {
  var cells = Row();
  for (var plane = 0; plane < PLANES; plane++) {
    let start = start_of((row + settings.height) % settings.height, plane);
    var own = source[start + strip.left];
    var ring = (source[start + strip.east] & 0xffffu) | (source[start + strip.west] & 0xffff0000u);
    if DEAD_EDGES {
      own &= columns_of(strip, 0) & if_within(row, 0, settings.height);
      ring &= columns_of(strip, 1) & if_within(row, 0, settings.height);
    }
    cells[plane] = vec2u(funnel(ring, own, 31u), funnel(own, ring, 31u));
  }
  return cells;
}

fn state_in(cells: Row, place: u32) -> u32 {
  var state = 0u;
  for (var plane = 0; plane < PLANES; plane++) {
    state |= ((select(cells[plane].x, cells[plane].y, place >= 32u) >> (place & 31u)) & 1u) << u32(plane);
  }
  return state;
}

// For each table, the factions that count a cell in it.
fn seen(state: u32) -> array<u32, TABLES> {
  var by = array<u32, TABLES>();
  for (var table = 0; table < TABLES; table++) { by[table] = extra[32 * table + i32(state)]; }
  return by;
}

fn next_state(state: u32, outcomes: array<u32, 2 + TIE_KEYS>) -> u32 {
  // From the highest key down, whoever lacks a bit that another contender has drops out.
  var contenders = outcomes[0] & low_bits(FACTIONS + 1) & ~1u;
  for (var key = 2; key < 2 + TIE_KEYS; key++) {
    let ahead = contenders & outcomes[key];
    contenders = select(contenders, ahead, ahead != 0u);
  }
  let born = select(0u, firstLeadingBit(contenders), countOneBits(contenders) == 1u);
  let survives = ((outcomes[1] >> state) & 1u) != 0u;
  return select(select(extra[32 * TABLES + i32(state)], state, survives), born, state == 0u);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let strip = strip_at(index);
  var tallies = array<u32, FACTIONS>();
  var above = load_row(strip, strip.top - 1);
  var middle = load_row(strip, strip.top);
  for (var row = strip.top; row < strip.bottom; row++) {
    let below = load_row(strip, row + 1);
    var made = array<u32, PLANES>();
    var west = Column();
    var here = Column();
    var state = 0u;
    for (var place = 0u; place < 34u; place++) {
      let east_state = state_in(middle, place);
      let east = sum_column(seen(state_in(above, place)), seen(east_state), seen(state_in(below, place)));
      let next = select(0u, next_state(state, judge(west, here, east)), place >= 2u);
      for (var plane = 0; plane < PLANES; plane++) { made[plane] |= ((next >> u32(plane)) & 1u) << ((place - 2u) & 31u); }
      west = here;
      here = east;
      state = east_state;
    }
    for (var plane = 0; plane < PLANES; plane++) { result[start_of(row, plane) + strip.left] = made[plane]; }
    let marks = mark_cells(made);
    for (var mark = 0; mark < FACTIONS; mark++) { tallies[mark] += countOneBits(marks[mark] & columns_of(strip, 0)); }
    above = middle;
    middle = below;
  }
  for (var mark = 0; mark < FACTIONS; mark++) { atomicAdd(&counts[settings.first_count + mark], tallies[mark]); }
}
