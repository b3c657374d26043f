// Where a strip lies, for the kernel that step_shader() prints after this. A strip is WORDS words wide.
//
// Besides its own words, a row has one with the 16 cells right of the strip in its low half, and the 16 left of it in
// its high half. That closes the words into a ring. The two halves are no true neighbours, so from the middle outwards
// one more cell is invalid with each generation, and after 16 that would reach the strip.

@group(0) @binding(3) var<storage, read_write> result: array<u32>;

struct Strip {
  top: i32,
  bottom: i32,
  left: i32,  // its first word
  west: i32,  // the words on either side of it
  east: i32,
}

// A torus whose width is no multiple of a strip's is RAGGED, and has been continued by seam.wgsl.
fn strip_at(index: i32) -> Strip {
  let top = index / settings.across * settings.rows;
  let left = index % settings.across * WORDS;
  var strip = Strip(top, min(top + settings.rows, settings.height), left, left - 1, left + WORDS);
  if !RAGGED && !DEAD_EDGES {
    let words = settings.width >> 5u;
    strip.west = (strip.west + words) % words;
    strip.east %= words;
  }
  return strip;
}

// The columns of a word of the ring that are in the world.
fn columns_of(strip: Strip, word: i32) -> u32 {
  let right = low_bits(settings.width - 32 * (strip.left + word));
  return select(right, (right & 0xffffu) | select(0u, 0xffff0000u, strip.left > 0), word == WORDS);
}

// All ones if the row is from `first` up to `end`.
fn if_within(row: i32, first: i32, end: i32) -> u32 { return select(0u, ~0u, u32(row - first) < u32(end - first)); }
