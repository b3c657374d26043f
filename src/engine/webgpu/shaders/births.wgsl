// Adds spontaneous births to the generation in `result`, which a step has just made from `source`. An invocation takes
// one hit from the list in `extra`: its row, and its column times 32 plus its faction. No cell is listed twice.

@group(0) @binding(3) var<storage, read_write> result: array<atomic<u32>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let row = i32(extra[settings.first + 2 * index]);
  let hit = extra[settings.first + 2 * index + 1];
  let faction = hit & 31u;
  let word = i32(hit >> 10u);
  let cell = 1u << ((hit >> 5u) & 31u);
  for (var plane = 0; plane < PLANES; plane++) {
    let at = start_of(row, plane) + word;
    if ((source[at] | atomicLoad(&result[at])) & cell) != 0u { return; }
  }
  for (var plane = 0; plane < PLANES; plane++) {
    if ((faction >> u32(plane)) & 1u) != 0u { atomicOr(&result[start_of(row, plane) + word], cell); }
  }
  for (var bits = faction; bits != 0u; bits = (bits - 1u) & faction) {
    atomicAdd(&counts[settings.first_count + i32(bits) - 1], 1u);
  }
}
