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

var<workgroup> sums: array<vec3f, 256>;

fn total(index: u32, value: vec3f) -> vec3f {
  workgroupBarrier();
  sums[index] = value;
  workgroupBarrier();
  if (index < 16u) {
    var sum = vec3f(0.0);
    for (var i = 0u; i < 16u; i++) { sum += sums[index + 16u * i]; }
    sums[index] = sum;
  }
  workgroupBarrier();
  var sum = vec3f(0.0);
  for (var i = 0u; i < 16u; i++) { sum += sums[i]; }
  return sum;
}

@compute @workgroup_size(16, 16)
fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  // A luminance, and 1 if it is of a mesh.
  var samples: array<vec2f, 16>;
  var roots = vec3f(0.0);
  for (var i = 0u; i < 16u; i++) {
    let texel = textureSampleLevel(image, clamped, (vec2f(id.xy * 4u + vec2u(i & 3u, i >> 2u)) + 0.5) / 64.0, 0.0);
    samples[i] = vec2f(luminance(texel.rgb) / frame.pre_exposure, f32(texel.a < 0.1));
    roots += vec3f(vec2f(1.0, samples[i].y) * sqrt(sqrt(samples[i].x)), samples[i].y);
  }
  // Rough levels first, so that the sun and its glints can be clipped out of the mean, as a camera's meter does.
  // Meshes have a level of their own, or a lamp-lit boat on a dark sea would be clipped out too, and burn white.
  let summed = total(index, roots);
  let rough = pow(summed.xy / vec2f(4096.0, summed.z + 8.0) + 1e-3, vec2f(4.0));
  let unit = max(rough.x, rough.y);
  var clipped = 0.0;
  for (var i = 0u; i < 16u; i++) { clipped += pow(min(samples[i].x, 6.0 * mix(rough.x, unit, samples[i].y)) / unit + 1e-9, 1.8); }
  // A mean of powers leans towards the bright parts, and keeps sunlit cloud from burning out.
  let metered = log2(unit * pow(total(index, vec3f(clipped)).x / 4096.0, 1.0 / 1.8) + DARKEST);
  if (index > 0u) { return; }

  // Not every GPU's clamp gets rid of NaN, and one that got in here would stay.
  let spoilt = (bitcast<u32>(exposure.adapted) & 0x7f800000u) == 0x7f800000u;
  exposure.adapted = select(mix(exposure.adapted, metered, data.adaptation), metered, spoilt);
  // The eye never adapts fully: sunlit cloud looks white, a storm dull, and night dark.
  let grey = 0.185 * exp2(0.11 * (exposure.adapted - 9.0) + 0.18 * clamp(exposure.adapted - 9.0, 0.0, 6.0));
  exposure.scale = grey * exp2(data.bias - exposure.adapted) / frame.pre_exposure;
}
