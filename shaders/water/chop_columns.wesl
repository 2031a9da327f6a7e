// The second half of the short waves' transform: a workgroup to each column of the tile.
import package::water::fft::{FFT_SIZE, HALF, transform_line};

@group(1) @binding(0) var<storage, read> halfway: array<vec4f>;
@group(1) @binding(1) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(128, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pair = transform_line(id.x, mat2x4f(halfway[id.y * FFT_SIZE + id.x], halfway[id.y * FFT_SIZE + id.x + HALF]));
  textureStore(output, id.yx, pair[0]);
  textureStore(output, vec2u(id.y, id.x + HALF), pair[1]);
}
