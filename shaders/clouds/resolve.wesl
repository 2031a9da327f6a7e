// Builds the cloud buffer from this frame's sparse rays and its own history, which follows both camera and wind.
// A thread takes one block: the pixels that one ray serves.
import package::common::frame::{frame, clamped, on_screen, previous_uv, sample_sharp, view_ray};
import package::clouds::depths::decode_depths;
import package::clouds::trace::TraceData;

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var traced_color: texture_2d<f32>;
@group(1) @binding(2) var traced_depths: texture_2d<f32>;
@group(1) @binding(3) var previous_color: texture_2d<f32>;
@group(1) @binding(4) var previous_depths: texture_2d<f32>;
@group(1) @binding(5) var previous_ages: texture_2d<f32>;
@group(1) @binding(6) var color: texture_storage_2d<rgba16float, write>;
@group(1) @binding(7) var depths: texture_storage_2d<rgba16float, write>;
/// How many frames' rays each block's history holds, and for how many it has had no cloud.
@group(1) @binding(8) var ages: texture_storage_2d<rgba16float, write>;

/// Each pixel's history holds at most this many of its own visits.
const MOST_VISITS = 2.5;
/// Metres.
const FINEST_WISP = 8.0;

/// Where the cloud at a distance along a ray lay in the last picture.
fn reproject(uv: vec2f, distance: f32) -> vec2f {
  return previous_uv(normalize(view_ray(uv)) * distance - vec3f(data.drifted.x, 0.0, data.drifted.y));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let blocks = vec2f(textureDimensions(traced_color));
  if (any(vec2f(id.xy) >= blocks)) { return; }
  var low = vec4f(1e9);
  var high = vec4f(0.0);
  var mean = vec4f(0.0);
  var around = vec4f(0.0);
  for (var i = 0; i < 9; i++) {
    let block = clamp(vec2i(id.xy) + vec2i(i % 3, i / 3) - 1, vec2i(0), vec2i(blocks) - 1);
    let ray = textureLoad(traced_color, block, 0);
    mean += ray / 9.0;
    low = min(low, ray);
    high = max(high, ray);
    around += textureLoad(traced_depths, block, 0);
  }
  var new_depths = textureSampleLevel(traced_depths, clamped, (vec2f(id.xy) + 1.0 - (data.offset + 0.5) / data.block) / blocks, 0.0);
  // Most of what is seen lies between the first two marks. The neighbours speak for a ray that missed an edge.
  let marks = decode_depths(new_depths + 0.05 * around);
  let distance = min(2.0 / (1.0 / marks.x + 1.0 / marks.y), 1e6);

  let to_blocks = data.size / (data.block * blocks);
  let was = reproject((vec2f(id.xy) + 0.5) * data.block / data.size, distance);
  var age = 0.0;
  if (data.follows == 1u && on_screen(was * to_blocks)) {
    // One distance cannot undo the parallax of a volume, so history is kept only while the error stays near a pixel.
    let travel = length(frame.moved - vec3f(data.drifted.x, 0.0, data.drifted.y));
    let parallax = travel / distance * data.size.y / (2.0 * frame.tan_half.y);
    let longest = min(MOST_VISITS * data.block * data.block + 4.0, 5.0 + 25.0 / max(parallax, 1e-3));
    // What comes in over the picture's edge is new.
    let from_edge = min(was * to_blocks, 1.0 - was * to_blocks) * blocks;
    let known = saturate(2.0 * min(from_edge.x, from_edge.y));
    age = min(known * known * textureSampleLevel(previous_ages, clamped, was * to_blocks, 0.0).x + 1.0, longest);
    new_depths = mix(textureSampleLevel(previous_depths, clamped, was * to_blocks, 0.0), new_depths, max(1.0 / (1.0 + age), 0.1));
  }
  textureStore(depths, id.xy, new_depths);
  // A block that has been clear for two frames is already zero in both buffers.
  let clear_for = select(0.0, min(textureLoad(previous_ages, id.xy, 0).y + 1.0, 3.0), high.a == 0.0 && data.follows == 1u);
  textureStore(ages, id.xy, vec4f(age, clear_for, 0.0, 0.0));
  if (clear_for == 3.0) { return; }

  // A ray counts for the pixels around it: widely while they have had few rays, and ever more narrowly after that.
  // Cloud so near that its finest wisp spans several blocks has nothing sharp to keep, and only noise to lose.
  let wisp = FINEST_WISP / marks.z * data.size.y / (2.0 * frame.tan_half.y * data.block);
  let soft = saturate(0.5 * wisp - 0.5);
  let spread = max(0.55 * data.block * data.block / (age + 1.0), mix(0.3, data.block * data.block, soft));
  let gain = min(max(data.block * data.block / (6.0 * spread), 1.0) / (age + 1.0), 1.0);
  let margin = 0.25 * (high - low);
  for (var i = 0u; i < u32(data.block * data.block); i++) {
    let pixel = id.xy * u32(data.block) + vec2u(i % u32(data.block), i / u32(data.block));
    if (any(vec2f(pixel) >= data.size)) { continue; }
    var result = vec4f(0.0);
    if (high.a > 0.0) {
      let place = (vec2f(pixel) - data.offset) / data.block;
      let gap = (place - round(place)) * data.block;
      let share = gain * exp(-0.5 * dot(gap, gap) / spread);
      // The nearer a ray is, the less its neighbours are mixed in.
      result = textureSampleLevel(traced_color, clamped, (mix(place, round(place), min(0.1 * age, 0.8) * (1.0 - soft)) + 0.5) / blocks, 0.0);
      result = mix(result, mean, 0.8 * soft);
      let old_uv = reproject((vec2f(pixel) + 0.5) / data.size, distance);
      if (age > 0.0 && on_screen(old_uv)) {
        let old = sample_sharp(previous_color, old_uv) * vec4f(vec3f(frame.history), 1.0);
        result = mix(clamp(old, max(low - margin, 0.5 * low), high + margin), result, share);
      }
    }
    textureStore(color, pixel, vec4f(result.rgb, saturate(result.a)));
  }
}
