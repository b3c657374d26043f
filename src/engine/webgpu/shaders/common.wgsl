// What every shader starts with, after the constants PLANES and FACTIONS.
//
// Every variable is given a value. In a loop, one without kept its old one in both Chromium 156 and Firefox 153.
//
// A copy of the world is its rows, one after another, and a row is its planes. A plane has a word before its cells and
// some after them, in which seam.wgsl continues a torus. Elsewhere they hold anything, as do the bits past the width.

struct Settings {
  invocations: i32,
  across: i32,  // how many invocations lie side by side
  width: i32,
  height: i32,
  stride: i32,       // the words from one plane to the next
  rows: i32,         // of a strip
  first: i32,        // where a list starts in `extra`
  first_count: i32,  // where the tallies go in `counts`
  rect: vec4i,       // x, y, width and height
  scale: i32,
  levels: i32,
  patch_planes: i32,
  chunks: i32,  // the invocations that share a pixel
  level_steps: array<vec4u, 2>,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read> extra: array<u32>;
@group(0) @binding(4) var<storage, read_write> counts: array<atomic<u32>>;

// The groups lie in rows of 4096, since there cannot be enough of them in one.
fn invocation(id: vec3u) -> i32 { return i32(id.y * 4096u * 64u + id.x); }

// Word 0 of a row's plane.
fn start_of(row: i32, plane: i32) -> i32 { return (row * PLANES + plane) * settings.stride + 1; }

// So many bits, from 0 to 32, or beyond either.
fn low_bits(count: i32) -> u32 { return select((1u << u32(clamp(count, 0, 31))) - 1u, ~0u, count >= 32); }

// The bits of a word that are from column `first` up to `end`.
fn columns_in(word: i32, first: i32, end: i32) -> u32 {
  return low_bits(end - 32 * word) & ~low_bits(first - 32 * word);
}

// The 32 bits from bit `shift` of two words.
fn funnel(low: u32, high: u32, shift: u32) -> u32 { return (low >> shift) | ((high << 1u) << (31u - shift)); }
