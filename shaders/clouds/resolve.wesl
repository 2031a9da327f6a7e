// Builds the cloud buffer from this frame's sparse rays and its own history, which follows both camera and wind.
import package::common::frame::{frame, clamped, on_screen, previous_uv, sample_sharp, view_ray};
import package::clouds::depths::decode_depths;
import package::clouds::trace::TraceData;

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var traced_color: texture_2d<f32>;
@group(1) @binding(2) var traced_depths: texture_2d<f32>;
@group(1) @binding(3) var previous_color: texture_2d<f32>;
@group(1) @binding(4) var previous_depths: texture_2d<f32>;
@group(1) @binding(5) var color: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var depths: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(vec2f(id.xy) >= data.size)) { return; }
  let traced_size = vec2i(textureDimensions(traced_color));
  let place = (vec2f(id.xy) - data.offset) / data.block;
  let nearest = vec2i(round(place));
  var low = vec4f(1e9);
  var high = vec4f(0.0);
  for (var i = 0; i < 9; i++) {
    let ray = textureLoad(traced_color, clamp(nearest + vec2i(i % 3, i / 3) - 1, vec2i(0), traced_size - 1), 0);
    low = min(low, ray);
    high = max(high, ray);
  }
  if (high.a == 0.0) {
    textureStore(color, id.xy, vec4f(0.0));
    textureStore(depths, id.xy, vec4f(0.0));
    return;
  }

  let traced_uv = (place + 0.5) / vec2f(traced_size);
  var new_color = textureSampleLevel(traced_color, clamped, traced_uv, 0.0);
  var new_depths = textureSampleLevel(traced_depths, clamped, traced_uv, 0.0);
  // Most of what is seen lies between the first two marks. Where this frame's nearest rays met nothing, a wider
  // reading finds the cloud whose edge this may be.
  let around = textureSampleLevel(traced_depths, clamped, traced_uv + 0.8 / vec2f(traced_size), 0.0)
    + textureSampleLevel(traced_depths, clamped, traced_uv - 0.8 / vec2f(traced_size), 0.0);
  let marks = decode_depths(new_depths + 0.05 * around);
  let distance = min(2.0 / (1.0 / marks.x + 1.0 / marks.y), 1e6);
  let position = normalize(view_ray((vec2f(id.xy) + 0.5) / data.size)) * distance;
  let was = previous_uv(position - vec3f(data.drifted.x, 0.0, data.drifted.y));
  if (data.age > 0.0 && on_screen(was)) {
    let margin = 0.1 * (high - low);
    let old = sample_sharp(previous_color, was) * vec4f(vec3f(frame.history), 1.0);
    let gap = (place - round(place)) * data.block;
    let closeness = exp(-2.0 * dot(gap, gap));
    // Parallax cannot be undone for a volume, so history counts for less the more the camera's travel shows.
    let parallax = length(frame.moved) / distance * data.size.y / (2.0 * frame.tan_half.y);
    let visits = data.age / (data.block * data.block);
    let share = max(closeness * max(1.0 / (1.0 + visits), 0.2), max(0.5 / (1.0 + data.age * data.age), min(0.02 * parallax, 0.25)));
    new_color = mix(clamp(old, max(low - margin, vec4f(0.0)), high + margin), new_color, share);
    new_depths = mix(textureSampleLevel(previous_depths, clamped, was, 0.0), new_depths, max(share, 0.15));
  }
  textureStore(color, id.xy, vec4f(new_color.rgb, saturate(new_color.a)));
  textureStore(depths, id.xy, new_depths);
}
