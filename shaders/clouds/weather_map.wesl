// The tiling weather map: coverage in r, type in g and precipitation in b, and in a the coverage of its large reading.
// Each is centred on a half. Beside it, the strands of a cirrus.
import package::common::noise::{gradient_noise_2d, stretched_noise};

@group(1) @binding(0) var output: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(1) var strands: texture_storage_2d<rgba8unorm, write>;

fn fbm(tile: vec2f, first_cells: f32, octaves: u32, gain: f32, salt: u32) -> f32 {
  var sum = 0.0;
  var weight = 1.0;
  var cells = first_cells;
  for (var i = 0u; i < octaves; i++) {
    // Shifted, or every octave would be zero on the same lattice.
    sum += weight * gradient_noise_2d(tile + 0.137 * f32(i), cells, salt + i).x;
    weight *= gain;
    cells = 2.0 * cells + 1.0;
  }
  return sum;
}

/// Ice that has been combed along x, in locks that bend.
fn strands_at(tile: vec2f) -> f32 {
  let bent = tile + vec2f(0.0, 0.1 * fbm(tile, 2.0, 3u, 0.35, 60u));
  var sum = 0.4 * fbm(bent, 5.0, 5u, 0.75, 65u);
  for (var i = 0u; i < 4u; i++) {
    sum += stretched_noise(bent, vec2f(f32(3u + 2u * i), f32(13u << i)), 70u + i).x * pow(0.87, f32(i));
  }
  return 0.5 + 0.5 * sum;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let tile = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output));
  let coverage = 0.5 + 0.5 * fbm(tile, 8.0, 4u, 0.6, 20u);
  textureStore(output, id.xy, vec4f(coverage, 0.5 + 0.8 * fbm(tile, 5.0, 2u, 0.5, 30u), 0.5 + 0.8 * fbm(tile, 6.0, 3u, 0.5, 40u), 0.5 + 0.52 * fbm(tile, 4.0, 5u, 0.75, 50u)));
  textureStore(strands, id.xy, vec4f(strands_at(tile)));
}
