// Sums the levels of the bloom, each blurred a little. Each has three quarters of the weight of the one before.
import package::common::frame::clamped;

@group(1) @binding(0) var levels: texture_2d<f32>;
@group(1) @binding(1) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2f(textureDimensions(output));
  if (any(vec2f(id.xy) >= size)) { return; }
  let last = i32(textureNumLevels(levels)) - 1;
  var sum = vec3f(0.0);
  for (var level = last; level >= 0; level--) {
    var blurred = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
      let corner = (vec2f(vec2u(i & 1u, i >> 1u)) - 0.5) * exp2(f32(level));
      blurred += 0.25 * textureSampleLevel(levels, clamped, (vec2f(id.xy) + 0.5 + corner) / size, f32(level)).rgb;
    }
    sum = mix(blurred, sum, select(0.75, 0.0, level == last));
  }
  textureStore(output, id.xy, vec4f(sum, 1.0));
}
