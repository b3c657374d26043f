// Copies a Patch over a rectangle of the world. An invocation changes one word of the world.

@group(0) @binding(3) var<storage, read_write> result: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let word = (settings.rect.x >> 5u) + index % settings.across;
  let row = index / settings.across / PLANES;
  let plane = index / settings.across % PLANES;
  var cells = 0u;
  if plane < settings.patch_planes {
    let patch_words = 2 * ((settings.rect.z + 63) >> 6u);
    let x = 32 * word - settings.rect.x;
    let at = (row * settings.patch_planes + plane) * patch_words + (x >> 5u);
    cells = funnel(source[max(at, 0)], source[at + 1], u32(x & 31));
  }
  let inside = columns_in(word, settings.rect.x, settings.rect.x + settings.rect.z);
  let at = start_of(settings.rect.y + row, plane) + word;
  result[at] = (result[at] & ~inside) | (cells & inside);
}
