// Reduces each pixel to one word, a Shade, as engine/shades.hpp defines it. An invocation takes one pixel, of at most
// 65,536 cells.

@group(0) @binding(3) var<storage, read_write> result: array<u32>;

// The step is in units of 2^-32, low word first. There are no 64-bit products, so its low word is taken in halves.
fn level(count: u32, step: vec2u) -> u32 {
  let halves = (count * (step.x >> 16u) + ((count * (step.x & 0xffffu)) >> 16u)) >> 15u;
  return min(count * step.y + ((halves + 1u) >> 1u), u32(settings.levels));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let sums = sum_cells(pixel_at(index));
  var living = 0u;
  var most = 0u;
  var leader = 0u;
  for (var faction = 1; faction <= FACTIONS; faction++) {
    living += sums[faction];
    leader = select(leader, u32(faction), sums[faction] > most);
    most = max(most, sums[faction]);
  }
  // The pixels of the last column and the last row may be cut short.
  let steps = settings.level_steps[i32(index >= settings.invocations - settings.across)];
  let step = select(steps.xy, steps.zw, index % settings.across == settings.across - 1);
  result[index] = leader | (level(living, step) << 8u) | (u32(sums[0] != 0u) << 16u) | (level(sums[0], step) << 24u);
}
