// Adds up a Summary in `counts`, which starts as zero. An invocation takes some of one pixel's rows.

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = invocation(id);
  if index >= settings.invocations { return; }
  let pixel = index / settings.chunks;
  var cells = pixel_at(pixel);
  cells.y += index % settings.chunks * settings.rows;
  cells.w = min(cells.w, cells.y + settings.rows);
  let sums = sum_cells(cells);
  for (var channel = 0; channel <= FACTIONS; channel++) {
    atomicAdd(&counts[pixel * (FACTIONS + 1) + channel], sums[channel]);
  }
}
