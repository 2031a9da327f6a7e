// Copies a band of a texture's rows into a buffer of floats.

struct Band {
  first: u32,
  rows: u32,
  channels: u32,
}

@group(1) @binding(0) var<uniform> band: Band;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var<storage, read_write> values: array<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let width = textureDimensions(image).x;
  if (id.x >= width || id.y >= band.rows) { return; }
  let texel = textureLoad(image, vec2u(id.x, band.first + id.y), 0);
  for (var c = 0u; c < band.channels; c++) { values[(id.y * width + id.x) * band.channels + c] = texel[c]; }
}
