// The second half of the short waves' transform: a workgroup to each column of the tile.
import package::water::fft::{FFT_SIZE, HALF, transform_line};

@group(1) @binding(0) var<storage, read> halfway: array<vec2f>;
@group(1) @binding(1) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(128, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pair = transform_line(id.x, vec4f(halfway[id.y * FFT_SIZE + id.x], halfway[id.y * FFT_SIZE + id.x + HALF]));
  textureStore(output, id.yx, vec4f(pair.xy, 0.0, 0.0));
  textureStore(output, vec2u(id.y, id.x + HALF), vec4f(pair.zw, 0.0, 0.0));
}
