// The tiling detail noise: an inverted-Worley fbm in r, and a Perlin fbm in g.
import package::common::noise::{billows, gradient_noise_3d};

@group(1) @binding(0) var output: texture_storage_3d<rgba8unorm, write>;

@compute @workgroup_size(8, 8, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let tile = (vec3f(id) + 0.5) / vec3f(textureDimensions(output));
  let fbm = 0.62 * billows(tile, 4.0, 6u) + 0.27 * billows(tile, 9.0, 7u) + 0.11 * billows(tile, 19.0, 8u);
  // Swirled, so that shreds curl.
  let bent = tile + 0.09 * vec3f(gradient_noise_3d(tile, 5.0, 10u), gradient_noise_3d(tile, 5.0, 11u), gradient_noise_3d(tile, 5.0, 14u));
  let shreds = 0.7 * gradient_noise_3d(bent, 4.0, 9u) + 0.55 * gradient_noise_3d(bent, 9.0, 12u) + 0.4 * gradient_noise_3d(bent, 19.0, 13u);
  textureStore(output, id, vec4f(0.5 + 2.0 * (fbm - 0.48), 0.5 + shreds, 0.0, 0.0));
}
