// Marches a ray through the cloud layers and their rain, and lights what it meets.
import package::common::frame::frame;
import package::common::earth::{ground_distance, shell_crossings};
import package::clouds::field::{coverage_bias, field};
import package::clouds::bounds::top_crossings;
import package::clouds::depths::{Progress, encode_depths};
import package::clouds::light::{cloud_phases, key_light_response, light_colors, light_weights};
import package::clouds::rain::march_rain;
import package::clouds::ray::{Ray, point_on};
import package::clouds::shadow_map::{CloudShadowData, shadow_depth};
import package::clouds::sheet::march_sheet;
import package::clouds::volume::{OPAQUE, Points, detail_at, march_volume};

struct CloudRay {
  /// Already multiplied by the opacity.
  radiance: vec3f,
  opacity: f32,
  depths: vec4f,
  /// The mean distance of what is seen.
  distance: f32,
  hurried_from: f32,
}

/// Metres over which haze halves a cloud's contrast. A ray's clouds all go through the air of one mean distance, so
/// each counts towards it, and towards their colour, by this `nearness`. A far one would otherwise fog a near one.
const HAZE_DEPTH = 20000.0;

/// A ray sinks through the layers from the highest down, in legs below 0. It crosses the rain at 0, and then rises
/// through them again.
fn leg_span(ray: Ray, leg: i32, index: u32) -> vec2f {
  let low = shell_crossings(ray.start, ray.direction.y, select(field.layers[index].base, field.rain_top, leg == 0));
  if (leg == 0) { return low * sign(field.rain_top); }
  let high = top_crossings(field.layers[index], vec2f(0.0), ray.start, ray.direction);
  // A ray that turns upwards within the layer crosses it in one go.
  if (low.x == low.y) { return select(high, vec2f(0.0), leg < 0); }
  return select(vec2f(max(low.y, high.x), high.y), vec2f(high.x, min(low.x, high.y)), leg < 0);
}

/// The clouds along a ray, without the air in front of them.
fn march_clouds(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, shadow_map: texture_2d_array<f32>, shadow: CloudShadowData, ray: Ray) -> CloudRay {
  let ends = min(ray.ends, vec2f(ground_distance(ray.start, ray.direction.y)));
  let count = i32(field.count);
  var progress = Progress();
  // Radiance and nearness.
  var sum = vec4f(0.0);
  for (var leg = select(-count, 0, ray.direction.y >= 0.0); leg <= count && progress.depth < OPAQUE; leg++) {
    let index = u32(max(abs(leg) - 1, 0));
    let span = clamp(leg_span(ray, leg, index), ends.xx, ends.yy);
    if (span.y <= span.x + 0.01) { continue; }

    let layer = field.layers[index];
    let before = progress.depth;
    let phases = cloud_phases(dot(ray.direction, frame.key.xyz));
    var points = Points(vec4f(0.0), 1.0);
    var weights = vec3f(0.0);
    if (leg == 0) {
      let rain = march_rain(&progress, shadow_map, shadow, ray, span, phases);
      points.distances.x = rain.x;
      weights = vec3f(rain.y, 0.1, 0.2);
    } else if (layer.sheer == 1u) {
      points.distances.x = march_sheet(&progress, ray, layer, coverage_bias[index], span);
    } else {
      points = march_volume(&progress, ray, layer, coverage_bias[index], span);
    }
    let seen = exp(-before) - exp(-progress.depth);
    if (seen < 1e-5) { continue; }

    var nearness = 1.0 / (HAZE_DEPTH + points.distances.x);
    if (leg != 0 && layer.sheer == 1u) {
      let point = point_on(ray, points.distances.x);
      weights = vec3f(key_light_response(shadow_depth(shadow_map, shadow, point.xy, point.z), 0.6 * phases, 0.2), 0.8, 0.7);
    } else if (leg != 0) {
      var total = vec4f(0.0);
      for (var i = 0; i < i32(points.count); i++) {
        let distance = points.distances.x;
        let detail = detail_at(ray, layer, 1.5 * distance).x;
        total += vec4f(light_weights(shadow_map, shadow, layer, coverage_bias[index], ray, distance, phases, detail), 1.0) / (HAZE_DEPTH + distance);
        // Indexing a vector would branch.
        points.distances = points.distances.yzwx;
      }
      weights = total.xyz / total.w;
      nearness = total.w / points.count;
    }
    let distance = max(1.0 / nearness - HAZE_DEPTH, 0.0);
    sum += seen * nearness * vec4f(light_colors(transmittance, scattering, shadow.cover, layer.open_sky, ray, distance, weights), 1.0);
  }
  let seen = max(1.0 - exp(-progress.depth), 1e-6);
  // The march stops short of full opacity, and the last of it is made up here without a step.
  let opacity = mix(1.0 - exp(-progress.depth), 1.0, smoothstep(OPAQUE - 1.5, OPAQUE, progress.depth));
  return CloudRay(sum.rgb * opacity / max(sum.w, 1e-12), opacity, encode_depths(progress), max(seen / max(sum.w, 1e-12) - HAZE_DEPTH, 0.0), progress.hurried_from);
}
