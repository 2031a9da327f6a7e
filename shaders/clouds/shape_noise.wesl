// The tiling 128³ base noise: Perlin–Worley in r, and three octaves of inverted Worley noise in gba.
import package::common::noise::{billows, gradient_noise_3d};

@group(1) @binding(0) var output: texture_storage_3d<rgba8unorm, write>;

fn shape_noise_at(tile: vec3f) -> vec4f {
  let heaps = vec3f(billows(tile, 6.0, 1u), billows(tile, 13.0, 2u), billows(tile, 27.0, 3u));
  let perlin = gradient_noise_3d(tile, 4.0, 4u) + 0.5 * gradient_noise_3d(tile, 9.0, 5u);
  return vec4f(saturate(0.5 + 1.9 * (dot(heaps, vec3f(0.64, 0.26, 0.1)) - 0.48) + 0.4 * perlin), heaps);
}

@compute @workgroup_size(8, 8, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  textureStore(output, id, shape_noise_at((vec3f(id) + 0.5) / vec3f(textureDimensions(output))));
}
