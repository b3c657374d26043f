// Copies a rectangle of the world into the layout of a Patch. An invocation makes one word of that.

@group(0) @binding(3) var<storage, read_write> result: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let word = index % settings.across;
  let line = index / settings.across;
  let x = settings.rect.x + 32 * word;
  let at = start_of(settings.rect.y, line) + (min(x, settings.width) >> 5u);
  result[index] = funnel(source[at], source[at + 1], u32(x & 31)) & low_bits(settings.rect.z - 32 * word);
}
