// The first half of the short waves' transform: a workgroup to each row of modes.
import package::water::chop_spectrum::{ChopData, slope_coefficient};
import package::water::fft::{FFT_SIZE, HALF, transform_line};

@group(1) @binding(0) var<uniform> data: ChopData;
@group(1) @binding(1) var<storage, read_write> halfway: array<vec2f>;

@compute @workgroup_size(128, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pair = transform_line(id.x, vec4f(slope_coefficient(data, id.xy), slope_coefficient(data, id.xy + vec2u(HALF, 0u))));
  halfway[id.x * FFT_SIZE + id.y] = pair.xy;
  halfway[(id.x + HALF) * FFT_SIZE + id.y] = pair.zw;
}
