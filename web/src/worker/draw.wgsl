// Colours a buffer of shades, one to a pixel.

struct Colours {
  palette: array<u32, 256>,  // the background, and then each faction's from the faintest
  each: u32,                 // how many a faction has
  width: u32,
}

@group(0) @binding(0) var<storage, read> shades: array<u32>;
@group(0) @binding(1) var<storage, read> colours: Colours;

// One triangle that covers the canvas.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn pixel(@builtin(position) place: vec4f) -> @location(0) vec4f {
  let shade = shades[u32(place.y) * colours.width + u32(place.x)];
  let leader = shade & 255u;
  let entry = 1u + (leader - 1u) * colours.each + ((shade >> 8u) & 255u);
  return unpack4x8unorm(colours.palette[select(entry, 0u, leader == 0u)]);
}
