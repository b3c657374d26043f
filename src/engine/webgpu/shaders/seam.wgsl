// Continues each row of a torus across its left and right sides, by 32 cells. An invocation takes one plane of one row.

@group(0) @binding(3) var<storage, read_write> result: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let start = start_of(0, index);
  let last = start + (settings.width >> 5u);
  let spare = u32(settings.width & 31);

  // The first and the last 32 cells; a narrower world repeats within them.
  let end = result[last] & low_bits(i32(spare));
  var head = result[start] & low_bits(settings.width);
  var tail = funnel(select(0u, result[last - 1], settings.width >= 32), end, spare);
  for (var period = u32(settings.width); period < 32u; period *= 2u) {
    head |= head << period;
    tail |= tail >> period;
  }
  result[start - 1] = tail;
  result[last] = end | (head << spare);
  result[last + 1] = (head >> 1u) >> (31u - spare);
}
