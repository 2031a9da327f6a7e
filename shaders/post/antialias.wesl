// Temporal antialiasing. A pixel's alpha is the least share that the new frame gets: sky and water, which are filtered
// already and change by themselves, keep history only at their edges. Under a render scale, a sample counts by how
// near it fell to the output pixel's centre.
import package::common::frame::{frame, clamped, depth_at, opaque_at, on_screen, sample_sharp};
import package::common::maths::{luminance, storable};
import package::post::motion::motion_at;

struct AntialiasData { temporal: u32 }

@group(1) @binding(0) var current: texture_2d<f32>;
@group(1) @binding(1) var previous: texture_2d<f32>;
@group(1) @binding(2) var opaque_depth: texture_depth_2d;
@group(1) @binding(3) var water_depth: texture_depth_2d;
@group(1) @binding(4) var motion: texture_2d<f32>;
@group(1) @binding(5) var output: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var<uniform> data: AntialiasData;
@group(1) @binding(7) var sways: texture_2d<u32>;

const LEAST_SHARE = 0.1;
/// Sky and water have more alpha than this.
const FILTERED = 0.98;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2f(textureDimensions(output));
  let uv = (vec2f(id.xy) + 0.5) / size;
  if (!on_screen(uv)) { return; }
  let nearest = vec2u(clamp(uv * frame.size - frame.jitter, vec2f(0.0), frame.size - 0.5));
  let centre = textureLoad(current, nearest, 0);
  if (all(size == frame.size) && centre.a > FILTERED) {
    let half = 0.5 / size;
    if (all(textureGather(3, current, clamped, uv - half) == vec4f(centre.a)) && all(textureGather(3, current, clamped, uv + half) == vec4f(centre.a))) {
      textureStore(output, id.xy, centre);
      return;
    }
  }
  var low = centre;
  var high = centre;
  // An edge moves with the neighbour that most needs history.
  var leader = nearest;
  for (var i = 0; i < 9; i++) {
    if (i == 4) { continue; }
    let pixel = vec2u(clamp(vec2i(nearest) + vec2i(i % 3, i / 3) - 1, vec2i(0), vec2i(frame.size) - 1));
    let neighbour = textureLoad(current, pixel, 0);
    if (neighbour.a < low.a) { leader = pixel; }
    low = min(low, neighbour);
    high = max(high, neighbour);
  }
  var color = centre.rgb;
  var nearness = 1.0;
  let temporal = frame.history > 0.0 && data.temporal == 1u;
  if (any(size > frame.size)) {
    // Only meshes are jittered.
    let miss = (vec2f(nearest) + 0.5 + frame.jitter) * size / frame.size - uv * size;
    if (temporal && low.a < 0.5) { nearness = 2.5 * exp(-2.0 * dot(miss, miss)) + 0.05; }
    else { color = clamp(sample_sharp(current, frame.size, uv).rgb, low.rgb, high.rgb); }
  }
  if (temporal && low.a < 1.0) {
    let was = uv + motion_at(motion, sways, leader, opaque_at(opaque_depth, leader), depth_at(water_depth, leader));
    if (on_screen(was)) {
      let old = clamp(sample_sharp(previous, size, was).rgb * frame.history, low.rgb, high.rgb);
      let share = select(max(low.a, LEAST_SHARE), LEAST_SHARE, high.a > low.a) * nearness;
      // Weighing by inverse brightness keeps one glint from flickering through the mean (Karis 2014).
      let knee = 4.0 * luminance(low.rgb) + 0.05 * luminance(high.rgb) + 1e-9;
      let weights = vec2f(share, saturate(1.0 - share)) / (knee + vec2f(luminance(color), luminance(old)));
      color = mix(old, color, weights.x / (weights.x + weights.y));
    }
  }
  textureStore(output, id.xy, vec4f(storable(color), centre.a));
}
