// Counting the cells under a pixel, for summary.wgsl and shade.wgsl. The world is in `source`, and its other copy in
// `extra`.

// The cells that differ between the copies, and then each faction's.
alias Sums = array<u32, FACTIONS + 1>;

// Its cells: x, y, right and bottom.
fn pixel_at(index: i32) -> vec4i {
  let corner = settings.rect.xy + settings.scale * vec2i(index % settings.across, index / settings.across);
  return vec4i(corner, min(corner + settings.scale, settings.rect.xy + settings.rect.zw));
}

fn sum_cells(cells: vec4i) -> Sums {
  var sums = Sums();
  for (var row = cells.y; row < cells.w; row++) {
    for (var word = cells.x >> 5u; 32 * word < cells.z; word++) {
      let inside = columns_in(word, cells.x, cells.z);
      var planes = array<u32, PLANES>();
      var changed = 0u;
      for (var plane = 0; plane < PLANES; plane++) {
        let at = start_of(row, plane) + word;
        planes[plane] = source[at];
        changed |= planes[plane] ^ extra[at];
      }
      sums[0] += countOneBits(changed & inside);
      for (var faction = 1; faction <= FACTIONS; faction++) {
        var own = inside;
        for (var plane = 0; plane < PLANES; plane++) { own &= planes[plane] ^ (u32((faction >> u32(plane)) & 1) - 1u); }
        sums[faction] += countOneBits(own);
      }
    }
  }
  return sums;
}
