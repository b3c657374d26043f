// Which strips a pass can skip.
//
// Passes are numbered, and each tile of the world has a stamp: the last pass that left life in it. A pass reads the
// copy of the world that the pass before wrote, and overwrites the copy from two passes before. So a tile must be
// computed if it or a neighbour was stamped by the last pass, or if it was itself stamped by the one before that.
//
// A stamp may be read while another strip renews it. The new value can only wake a strip that would have slept, and
// computing a strip is always right. The same holds when the numbers wrap round.
//
// Takes: TILE_BITS, u_pass, and u_all_awake to skip nothing.
// Gives: tile_at() and neighbours(); is_awake() and stamp(), on the stamps at binding 3.

layout(std430, binding = 3) buffer Stamps { uint stamps[]; };

// The tile of a word in one of the slab's rows.
ivec2 tile_at(int word, int row) { return ivec2(32 * word, u_slab_top + row) >> TILE_BITS; }

uint age(ivec2 tile) { return uint(u_pass) - stamps[tile.y * u_tile_columns + tile.x]; }
void stamp(ivec2 tile) { stamps[tile.y * u_tile_columns + tile.x] = uint(u_pass); }

// The first and last neighbour along one side, plus 2 * tiles so as to stay positive. The last tile may be
// so short that life passes right through it, so the tiles on either side of it count as neighbours too.
ivec2 neighbours(int tile, int tiles) {
  return 2 * tiles + ivec2(tile == 0 ? -2 : tile - 1, tile == tiles - 2 ? tiles : tile + 1);
}

bool is_awake(ivec2 tile) {
  if (u_all_awake != 0 || age(tile) <= 2u) return true;
  ivec2 across = neighbours(tile.x, u_tile_columns);
  ivec2 down = neighbours(tile.y, u_tile_rows);
  uint youngest = ~0u;
  for (int y = down.x; y <= down.y; ++y) {
    for (int x = across.x; x <= across.y; ++x)
      youngest = min(youngest, age(ivec2(x % u_tile_columns, y % u_tile_rows)));
  }
  return youngest <= 1u;
}
