// The tiling base noise: Perlin–Worley, dilated by an fbm of inverted Worley noise. A byte for each texel keeps it in
// the GPU's caches, and a shader can write that format only by way of a buffer.
import package::common::noise::{billows, gradient_noise_3d};
import package::clouds::density::dilate;

const SHAPE_TEXELS = 128u;
/// WebGPU copies rows of no less.
const ROW_BYTES = 256u;

@group(1) @binding(0) var<storage, read_write> output: array<u32>;

fn shape_noise_at(tile: vec3f) -> f32 {
  let heaps = vec3f(billows(tile, 6.0, 1u), billows(tile, 13.0, 2u), billows(tile, 27.0, 3u));
  let perlin = gradient_noise_3d(tile, 4.0, 4u) + 0.5 * gradient_noise_3d(tile, 9.0, 5u);
  return dilate(vec4f(saturate(0.5 + 1.9 * (dot(heaps, vec3f(0.64, 0.26, 0.1)) - 0.48) + 0.4 * perlin), heaps));
}

@compute @workgroup_size(8, 8, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var four = vec4f();
  for (var i = 0u; i < 4u; i++) {
    four = vec4f(four.yzw, shape_noise_at((vec3f(vec3u(4u * id.x + i, id.yz)) + 0.5) / f32(SHAPE_TEXELS)));
  }
  output[(id.z * SHAPE_TEXELS + id.y) * ROW_BYTES / 4u + id.x] = pack4x8unorm(four);
}
