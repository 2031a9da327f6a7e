// Moves the wakes on in time, exactly (after Tessendorf's eWave). A tile is one complex field, the height plus i times
// its rate over ω, so each mode only turns by ω dt: every length of ripple has its own speed, and no step is too long.
// This finishes the transform, turns the modes, and begins the transform back.
import constants::GRAVITY;
import package::common::maths::TAU;
import package::water::fft::{FFT_SIZE, HALF, phasor, times, transform_line};
import package::water::wake::{FAR_TILE, NEAR_TILE};

struct WakeStep {
  /// Where the camera is in each tile.
  eye: vec4f,
  elapsed: f32,
  depth: f32,
  /// Metres that the camera has moved over the water. What has wrapped round since is cleared.
  travel: f32,
  blobs: u32,
}

@group(1) @binding(0) var<uniform> data: WakeStep;
@group(1) @binding(1) var<storage, read> rows: array<vec4f>;
@group(1) @binding(2) var<storage, read_write> columns: array<vec4f>;

fn turn_by(k: f32) -> vec2f {
  let omega = sqrt(GRAVITY * k * tanh(min(k * data.depth, 10.0)));
  // Short ripples die first. The last factor undoes the growth of the two transforms.
  let decay = exp(-abs(data.elapsed) * (0.03 + k * (0.03 + 0.006 * k)));
  return phasor(-omega * data.elapsed / TAU) * decay / f32(FFT_SIZE * FFT_SIZE);
}

fn advance(modes: vec4f, index: vec2u) -> vec4f {
  let cycles = TAU * length(vec2f(min(index, FFT_SIZE - index)));
  return vec4f(times(modes.xy, turn_by(cycles / NEAR_TILE)), times(modes.zw, turn_by(cycles / FAR_TILE)));
}

@compute @workgroup_size(128, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let modes = transform_line(id.x, mat2x4f(rows[id.y * FFT_SIZE + id.x], rows[id.y * FFT_SIZE + id.x + HALF]));
  let pair = transform_line(id.x, mat2x4f(advance(modes[0], id.xy), advance(modes[1], id.xy + vec2u(HALF, 0u))));
  columns[id.x * FFT_SIZE + id.y] = pair[0];
  columns[(id.x + HALF) * FFT_SIZE + id.y] = pair[1];
}
