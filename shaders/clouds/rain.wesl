// Crosses the rain under the clouds.
import package::common::frame::repeating;
import package::clouds::field::{field, shape_texture};
import package::clouds::weather::rain_at;
import package::clouds::bounds::cell_crossings;
import package::clouds::density::{FIRST_TILE, in_features};
import package::clouds::depths::{Progress, absorb};
import package::clouds::light::key_light_response;
import package::clouds::shadow_map::{CloudShadowData, shadow_depth};
import package::clouds::ray::{Ray, point_on};

/// Per metre, in a downpour.
const RAIN_EXTINCTION = 6e-4;
/// Metres beyond which rain is lost in the haze.
const RAIN_REACH = 32000.0;
/// Shafts lean, as the slower air near the ground holds their feet back.
const RAIN_LEAN = vec2f(0.2, 0.1);

/// Returns the mean distance of what shows, and the key light that it sends along the ray, for each lux.
fn march_rain(progress: ptr<function, Progress>, shadow_map: texture_2d_array<f32>, shadow: CloudShadowData, ray: Ray, under: vec2f, phases: vec2f) -> vec2f {
  let layer = field.layers[0];
  var span = min(under, vec2f(RAIN_REACH));
  if (field.storms_only == 1u) {
    let storm = cell_crossings(layer, RAIN_LEAN * 0.5 * field.rain_top, ray.direction, 0.0);
    span = vec2f(max(span.x, storm.x), min(span.y, storm.y));
  }
  // A short way through the rain takes few steps.
  let steps = ceil(ray.quality.steps / 4.0 * sqrt(saturate((span.y - span.x) / RAIN_REACH)));
  var sum = vec3f(1e-9);
  for (var i = 0.0; i < steps; i += 1.0) {
    let root = (i + vec3f(0.0, ray.jitter.x, 1.0)) / steps;
    let t = span.x + (span.y - span.x) * root * mix(vec3f(1.0), root, 0.8 * (1.0 - span.x / span.y));
    let point = point_on(ray, t.y);
    let source = point.xy + RAIN_LEAN * (field.rain_top - point.z);
    let streaks = textureSampleLevel(shape_texture, repeating, in_features(layer, vec3f(source, layer.base)) / FIRST_TILE + layer.first_offset, 0.0).r;
    let rain = rain_at(source, point.z) * saturate((RAIN_REACH - t.y) / (0.3 * RAIN_REACH));
    if (rain < 1e-3) { continue; }
    let depth = (t.z - t.x) * RAIN_EXTINCTION * rain * exp2(8.0 * (streaks - 0.72));
    let light = key_light_response(shadow_depth(shadow_map, shadow, point.xy, point.z), 0.4 * phases, 0.3);
    sum += exp(-(*progress).depth) * (1.0 - exp(-depth)) * vec3f(t.y, light, 1.0);
    absorb(progress, t.x, t.z - t.x, depth);
  }
  return sum.xy / sum.z;
}
