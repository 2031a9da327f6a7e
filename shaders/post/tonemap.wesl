// Exposes the picture, adds its bloom, and writes display pixels.
import package::common::frame::{frame, clamped};
import package::common::maths::luminance;
import package::common::noise::dither;
import package::post::exposure::Exposure;
import package::post::film::{encode_srgb, tone_map};

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;
@group(1) @binding(2) var<storage, read> metered: Exposure;
@group(1) @binding(3) var output: texture_storage_2d<rgba8unorm, write>;

/// The share of light that the lens scatters.
const BLOOM = 0.035;
/// Makes sun and sky together white on a clear afternoon, as a camera set to daylight does.
const DAYLIGHT_BALANCE = vec3f(0.89, 1.01, 1.15);
/// The cast of what is seen by rods alone.
const NIGHT_TINT = vec3f(0.72, 1.02, 1.6);

@compute @workgroup_size(64, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(output);
  if (any(id.xy >= size)) { return; }
  var color = textureLoad(image, id.xy, 0).rgb;
  // With no bloom, it is a single blank texel.
  if (textureDimensions(bloom).x > 1u) { color = mix(color, textureSampleLevel(bloom, clamped, (vec2f(id.xy) + 0.5) / vec2f(size), 0.0).rgb, BLOOM); }
  color *= metered.scale * DAYLIGHT_BALANCE;
  if (metered.adapted < 0.0) {
    // What is bright enough for cones keeps its colour, however dark the rest is.
    // A float's bits stand in for its logarithm.
    let own = f32(bitcast<i32>(luminance(color) / (metered.scale * frame.pre_exposure))) / 8388608.0 - 127.0;
    let night = 1.0 - smoothstep(-5.0, 0.0, max(metered.adapted, own));
    color = mix(color, luminance(color) * NIGHT_TINT, 0.6 * night / (1.0 + luminance(color)));
  }
  textureStore(output, id.xy, vec4f(encode_srgb(tone_map(color)) + (dither(vec2f(id.xy)) - 0.5) / 255.0, 1.0));
}
