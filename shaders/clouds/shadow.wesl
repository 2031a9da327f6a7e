// Draws one cascade of the cloud shadow, by marching the cheap density along the key light.
import package::common::earth::{altitude_along, shell_crossings};
import package::clouds::field::{coverage_bias, field};
import package::clouds::density::extinction_at;

struct CascadeData {
  /// Towards the light.
  direction: vec3f,
  cascade: u32,
  centre: vec2f,
  width: f32,
  /// Metres between steps, within the least and most steps.
  stride: f32,
  least_steps: f32,
  most_steps: f32,
}

@group(1) @binding(0) var<uniform> data: CascadeData;
@group(1) @binding(1) var output: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let foot = data.centre + ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output)) - 0.5) * data.width;
  let mu = data.direction.y;
  var depth = 0.0;
  // The first two moments of the height at which the cloud lies, in km.
  var moments = vec2f(0.0);
  var thickest_step = 0.0;
  for (var index = 0u; index < field.count; index++) {
    let layer = field.layers[index];
    let enter = shell_crossings(0.0, mu, layer.base).y;
    let span = shell_crossings(0.0, mu, layer.ceiling).y - enter;
    // A fixed stride, so that no sample jumps while the sun moves.
    let stride = clamp(data.stride, span / data.most_steps, span / data.least_steps);
    for (var t = enter + 0.5 * stride; t < enter + span; t += stride) {
      let point = vec3f(foot + data.direction.xz * t, altitude_along(0.0, mu, t));
      let step_depth = stride * extinction_at(layer, coverage_bias[index], point, false);
      let height = point.z / 1000.0;
      depth += step_depth;
      moments += step_depth * vec2f(height, height * height);
    }
    thickest_step = max(thickest_step, stride * mu / 1000.0);
  }
  // The even slab that has the same mean and variance.
  let mean = moments / max(depth, 1e-9);
  let half = sqrt(3.0 * max(mean.y - mean.x * mean.x, 0.0) + 0.25 * thickest_step * thickest_step);
  let opacity = 1.0 - exp(-depth);
  textureStore(output, id.xy, data.cascade, vec4f(opacity * vec3f(1.0, mean.x + half, mean.x - half), min(depth, 1000.0)));
}
