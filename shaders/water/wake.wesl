// Reads the wakes: two tiles that wrap around the camera. The near one holds the short ripples, and the far one the long.
import package::water::fft::FFT_SIZE;
import package::water::field::{sea, wake_cells};

/// Metres across each tile.
const NEAR_TILE = 64.0;
const FAR_TILE = 256.0;
/// Metres. Taller wakes are squeezed under this.
const HIGHEST_WAKE = 1.0;

fn wake_cell(tile: u32, cell: vec2i) -> vec4f {
  let wrapped = vec2u(cell & vec2i(i32(FFT_SIZE) - 1));
  return wake_cells[(tile * FFT_SIZE + wrapped.y) * FFT_SIZE + wrapped.x];
}

fn wake_tile(tile: u32, turns: vec2f) -> vec4f {
  let place = turns * f32(FFT_SIZE);
  let cell = vec2i(floor(place));
  let f = fract(place);
  return mix(mix(wake_cell(tile, cell), wake_cell(tile, cell + vec2i(1, 0)), f.x), mix(wake_cell(tile, cell + vec2i(0, 1)), wake_cell(tile, cell + 1), f.x), f.y);
}

/// The wakes' height, slopes and foam at a point, less the ripples that are too short for this `blur` in metres.
fn wake_at(point: vec2f, blur: f32) -> vec4f {
  let inside = saturate(8.0 * (0.49 - length(point) / vec2f(NEAR_TILE, FAR_TILE)));
  if (sea.wake_eye.x < 0.0 || inside.y == 0.0) { return vec4f(0.0); }
  let kept = saturate(2.0 - blur / vec2f(0.3, 1.5));
  var sum = wake_tile(1u, sea.wake_eye.zw + point / FAR_TILE) * inside.y * vec4f(kept.yyy, 1.0);
  if (inside.x > 0.0) {
    let near = wake_tile(0u, sea.wake_eye.xy + point / NEAR_TILE);
    sum += inside.x * vec4f(near.xyz * kept.x, near.w - sum.w);
  }
  let squeeze = inverseSqrt(1.0 + sum.x * sum.x / (HIGHEST_WAKE * HIGHEST_WAKE));
  return vec4f(sum.xyz * squeeze, sum.w);
}
