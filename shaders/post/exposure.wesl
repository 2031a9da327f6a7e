// Meters the picture, and eases the exposure towards it. One workgroup reads a grid of 64 × 64 points.
import package::common::frame::{frame, clamped};
import package::common::maths::luminance;

struct ExposureData {
  /// The share of the way to the metered level that this frame goes.
  adaptation: f32,
  bias: f32,
}

struct Exposure {
  /// log₂ of the luminance that the eye is adapted to, in cd/m².
  adapted: f32,
  /// Takes pre-exposed light to the tone map's scale, on which middle grey is 0.18.
  scale: f32,
}

@group(1) @binding(0) var<uniform> data: ExposureData;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var<storage, read_write> exposure: Exposure;

/// cd/m². Anything darker stays dark.
const DARKEST = 0.0015;

var<workgroup> sums: array<f32, 256>;

fn total(index: u32, value: f32) -> f32 {
  workgroupBarrier();
  sums[index] = value;
  workgroupBarrier();
  if (index < 16u) {
    var sum = 0.0;
    for (var i = 0u; i < 16u; i++) { sum += sums[index + 16u * i]; }
    sums[index] = sum;
  }
  workgroupBarrier();
  var sum = 0.0;
  for (var i = 0u; i < 16u; i++) { sum += sums[i]; }
  return sum;
}

@compute @workgroup_size(16, 16)
fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  var values: array<f32, 16>;
  var roots = 0.0;
  for (var i = 0u; i < 16u; i++) {
    let uv = (vec2f(id.xy * 4u + vec2u(i & 3u, i >> 2u)) + 0.5) / 64.0;
    values[i] = luminance(textureSampleLevel(image, clamped, uv, 0.0).rgb) / frame.pre_exposure;
    roots += sqrt(sqrt(values[i]));
  }
  // A rough level first, so that the sun and its glints can be clipped out of the mean, as a camera's meter does.
  let rough = pow(total(index, roots) / 4096.0 + 1e-4, 4.0);
  var clipped = 0.0;
  for (var i = 0u; i < 16u; i++) { clipped += pow(min(values[i] / rough, 6.0) + 1e-6, 1.8); }
  // A mean of powers leans towards the bright parts, and keeps sunlit cloud from burning out.
  let metered = log2(rough * pow(total(index, clipped) / 4096.0, 1.0 / 1.8) + DARKEST);
  if (index > 0u) { return; }

  exposure.adapted = select(mix(exposure.adapted, metered, data.adaptation), metered, frame.history == 0.0);
  // The eye never adapts fully: sunlit cloud looks white, a storm dull, and night dark.
  let grey = 0.185 * exp2(0.11 * (exposure.adapted - 9.0) + 0.18 * clamp(exposure.adapted - 9.0, 0.0, 6.0));
  exposure.scale = grey * exp2(data.bias - exposure.adapted) / frame.pre_exposure;
}
