// The cloud between a point and a distant light, by the cheap density.
import package::common::earth::{altitude_along, shell_crossings};
import package::clouds::field::{coverage_bias, field};
import package::clouds::bounds::top_crossings;
import package::clouds::density::extinction_at;

/// Metres between steps, as far as the least and most steps allow.
const STRIDE = 200.0;
const SHEER_STEPS = 4.0;

struct Column {
  depth: f32,
  /// The top and bottom, in km, of the even slab that has the same mean height and spread.
  top: f32,
  bottom: f32,
}

fn cloud_column(xz: vec2f, start: f32, direction: vec3f, steps: vec2f) -> Column {
  var moments = vec3f(0.0);
  var thickest_step = 0.0;
  for (var index = 0u; index < field.count; index++) {
    let layer = field.layers[index];
    let enter = select(0.0, shell_crossings(start, direction.y, layer.base).y, start < layer.base);
    let span = top_crossings(layer, xz, start, direction).y - enter;
    if (span <= 0.0) { continue; }
    // A fixed stride, so that no sample jumps while the sun moves.
    let stride = select(clamp(STRIDE, span / steps.y, span / steps.x), span / SHEER_STEPS, layer.sheer == 1u);
    for (var i = 0.5; i * stride < span; i += 1.0) {
      let t = enter + i * stride;
      let point = vec3f(xz + direction.xz * t, altitude_along(start, direction.y, t));
      let height = point.z / 1000.0;
      moments += stride * extinction_at(layer, coverage_bias[index], point, vec2f(0.0)) * vec3f(1.0, height, height * height);
    }
    thickest_step = max(thickest_step, stride * direction.y / 1000.0);
  }
  let mean = moments.yz / max(moments.x, 1e-9);
  let half = sqrt(3.0 * max(mean.y - mean.x * mean.x, 0.0) + 0.25 * thickest_step * thickest_step);
  return Column(moments.x, mean.x + half, mean.x - half);
}
