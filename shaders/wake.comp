// Decides which tiles the next pass must compute: those with life within reach, and those whose old cells in the
// buffer about to be written need clearing. An invocation takes one tile.

layout(std430, binding = 0) readonly buffer Source { uint occupied[]; };
layout(std430, binding = 1) buffer Target { uint occupied_next[]; };
layout(std430, binding = 2) writeonly buffer Awake { uint awake[]; };

uniform int u_columns;
uniform int u_rows;
uniform int u_all;

// The neighbours along one side, shifted up by two periods so as to stay positive. The last tile may be so short that
// life passes right through it, so the tiles on either side of it count as neighbours too.
ivec2 reach(int tile, int tiles) {
  return 2 * tiles + ivec2(tile == 0 ? -2 : tile - 1, tile == tiles - 2 ? tiles : tile + 1);
}

void main() {
  if (!has_work()) return;
  int tile = invocation();
  ivec2 across = reach(tile % u_columns, u_columns);
  ivec2 down = reach(tile / u_columns, u_rows);
  uint life = uint(u_all) | occupied_next[tile];
  for (int y = down.x; y <= down.y; ++y) {
    for (int x = across.x; x <= across.y; ++x) life |= occupied[y % u_rows * u_columns + x % u_columns];
  }
  awake[tile] = life;
  occupied_next[tile] = 0u;
}
