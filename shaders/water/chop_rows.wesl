// The first half of the short waves' transform: a workgroup to each row of modes.
import package::water::chop_spectrum::{ChopData, coefficients};
import package::water::fft::{FFT_SIZE, HALF, transform_line};

@group(1) @binding(0) var<uniform> data: ChopData;
@group(1) @binding(1) var<storage, read_write> halfway: array<vec4f>;

@compute @workgroup_size(128, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pair = transform_line(id.x, mat2x4f(coefficients(data, id.xy), coefficients(data, id.xy + vec2u(HALF, 0u))));
  halfway[id.x * FFT_SIZE + id.y] = pair[0];
  halfway[(id.x + HALF) * FFT_SIZE + id.y] = pair[1];
}
