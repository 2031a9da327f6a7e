// Marches a ray through the cloud layers, and lights what it meets.
//
// Steps are long where the base shape says that cloud is far, and short inside it. Direct light is Beer's law under
// a forward-peaked phase function. Light scattered many times, which is most of a cloud's, is taken from diffusion
// theory: it fades as 1 / (1 + kτ), far more slowly than the beam.
import package::common::frame::frame;
import package::common::maths::{PI, henyey_greenstein};
import package::common::earth::{altitude_along, ground_distance, local_mu, shell_crossings};
import package::sky::medium::GROUND_ALBEDO;
import package::sky::tables::{clear_ambient, light_transmittance};
import package::clouds::field::{Layer, coverage_bias, field};
import package::clouds::density::{LEAST_COVERAGE, MEAN_EROSION, Warps, Weather, base_noise, carve, erosion_at, extinction_with, height_in, local_coverage, raw_coverage, shape_margin, warps_at, weather_at};
import package::clouds::depths::{MARKS, encode_depths};
import package::clouds::shadow_map::{CloudShadowData, shadow_depth};

struct MarchQuality {
  /// The most steps in one layer.
  steps: f32,
  /// A step inside cloud, as a share of its distance.
  stride: f32,
  /// Scales every step: below 1 is finer.
  pace: f32,
  /// Samples towards the light.
  light_samples: f32,
  /// How many feature sizes away the detail noise is still read.
  detail_reach: f32,
}

struct CloudRay {
  /// Already multiplied by the opacity.
  radiance: vec3f,
  opacity: f32,
  depths: vec4f,
  /// The mean distance of what is seen.
  distance: f32,
}

/// Past this optical depth nothing behind shows, not even the sun.
const OPAQUE = 4.6;
/// How far light samples reach, in feature sizes. The shadow map knows the rest.
const LIGHT_REACH = 0.9;

/// The optical depth towards the key light, over a near stretch whose samples lie ever further apart.
fn depth_to_light(layer: Layer, bias: f32, weather: Weather, warps: Warps, point: vec3f, light: vec3f, quality: MarchQuality, detailed: bool, jitter: f32) -> f32 {
  let reach = LIGHT_REACH * layer.feature_size;
  var depth = 0.0;
  for (var i = 0.0; i < quality.light_samples; i += 1.0) {
    let root = (i + vec3f(0.0, jitter, 1.0)) / quality.light_samples;
    let t = reach * root * (0.04 + 0.96 * root * root);
    let there = point + light * t.y;
    let near = root.z <= 0.5;
    var local = weather;
    if (!near) { local = weather_at(layer, there.xy); }
    depth += (t.z - t.x) * extinction_with(layer, bias, local, warps, there, detailed && near);
  }
  return depth;
}

/// Radiance for each lux of the key light. `phase` holds the phase function after one bounce, and after a few.
fn key_light_response(depth: f32, phase: vec2f, buried: f32) -> f32 {
  let diffused = 0.17 * exp(-0.25 * depth) + 0.085 / (1.0 + 0.05 * depth);
  // Diffuse light builds up under the skin, which darkens edges that face the sun and brightens creases.
  return phase.x * exp(-depth) + phase.y * exp(-0.25 * depth) + diffused * mix(0.7, 1.0, buried);
}

struct Progress {
  radiance: vec3f,
  depth: f32,
  depths: vec4f,
  /// Distance, weighted by what each step adds to the opacity.
  weighted_distance: f32,
}

fn march_layer(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, shadow_map: texture_2d_array<f32>, shadow: CloudShadowData,
    quality: MarchQuality, index: u32, start: f32, direction: vec3f, span: vec2f, jitter: f32, before: Progress) -> Progress {
  let layer = field.layers[index];
  let bias = coverage_bias[index];
  let cosine = dot(direction, frame.key.xyz);
  let phase = vec2f(
    0.5 * henyey_greenstein(cosine, 0.88) + 0.45 * henyey_greenstein(cosine, 0.55) + 0.05 * henyey_greenstein(cosine, -0.4),
    0.7 * henyey_greenstein(cosine, 0.55) + 0.3 * henyey_greenstein(cosine, -0.25),
  );
  let shortest = min(0.025 * layer.feature_size, 0.1 * layer.thickness) * quality.pace;
  // However far away, a ray takes a dozen steps to cross the layer.
  let longest = (span.y - span.x) / 12.0 * quality.pace;

  var now = before;
  // The weights of the key light, the sky above and the ground below; and the distance, weighted as they are.
  var gathered = vec3f(0.0);
  var gathered_distance = 0.0;
  var far_depth = 0.0;
  var far_depth_until = -1.0;
  var t = span.x;
  var stride = min(0.2 * shortest + quality.stride * t, longest);
  // After a leap has landed in cloud, the march goes over that stretch again in short steps.
  var careful_until = -1.0;
  var leaping = false;
  for (var left = quality.steps; left > 0.0 && t < span.y && now.depth < OPAQUE; left -= 1.0) {
    let at = t + jitter * stride;
    let point = vec3f(direction.xz * at, altitude_along(start, direction.y, at));
    let height = height_in(layer, point.z);
    let weather = weather_at(layer, point.xy);
    let coverage = local_coverage(weather, bias, height);
    var margin = raw_coverage(weather, bias, height) - 0.35;
    if (coverage >= LEAST_COVERAGE) {
      let warps = warps_at(layer, point.xy);
      let noise = base_noise(layer, warps, point);
      let inside = shape_margin(noise, weather, coverage, height);
      // The profile's steep edge would promise too long a step, so it is left out of the estimate.
      margin = noise - (1.0 - coverage) - 0.06;
      if (inside > 0.06 && leaping) {
        careful_until = at;
        stride = 0.0;
      } else if (inside > 0.0) {
        let nearness = 1.0 - at / (quality.detail_reach * layer.feature_size);
        var erosion = MEAN_EROSION;
        if (nearness > 0.0) {
          erosion = mix(erosion, erosion_at(layer, point, height, saturate(8.0 * nearness - 6.5)), saturate(3.0 * nearness));
        }
        let extinction = carve(layer, weather, bias, inside, height, erosion);
        if (extinction > 0.0) {
          let light = vec3f(frame.key.xz, local_mu(direction * at + vec3f(0.0, start, 0.0), point.z, frame.key.xyz));
          if (at > far_depth_until) {
            let there = point + light * LIGHT_REACH * layer.feature_size;
            far_depth = shadow_depth(shadow_map, shadow, there.xy, there.z);
            far_depth_until = at + 0.15 * layer.feature_size;
          }
          let to_light = far_depth + depth_to_light(layer, bias, weather, warps, point, light, quality, nearness > 0.5, fract(jitter + 0.618 * left));
          let step_depth = extinction * stride;
          let weight = exp(-now.depth) * (1.0 - exp(-step_depth));
          // The taper tells how much cloud stands overhead, and the margin how deep the point is buried.
          let overhead = layer.extinction * (layer.ceiling - layer.base) * max(raw_coverage(weather, bias, height) - 0.4, 0.0) / weather.taper;
          let buried = saturate((inside - 0.08) * 8.0);
          let from_sky = (1.0 - 0.5 * buried) / (1.0 + 0.02 * overhead);
          // Thick lumps of the underside let less of the light from above through than the hollows between them.
          let mottle = mix(1.0, exp2(4.0 * (0.66 - noise)), saturate(0.05 * to_light));
          gathered += weight * vec3f(mottle * key_light_response(to_light, phase, buried), from_sky, saturate(1.0 - 1.5 * height));
          gathered_distance += weight * at;
          let passed = (vec4f(now.depth) <= MARKS) & (vec4f(now.depth + step_depth) > MARKS);
          let where_passed = t + stride * (MARKS - now.depth) / step_depth;
          now.depths = select(now.depths, encode_depths(where_passed), passed);
          now.depth += step_depth;
        }
      }
    }
    t += stride;
    // Behind what is already half hidden, and when steps run short, they lengthen.
    let inner = (min(shortest, 0.2 * shortest + 0.03 * t) + quality.stride * t) * (1.0 + 0.6 * now.depth);
    let least = max(min(inner, longest), (span.y - t) / (left * left * 0.1 + left));
    let leap = min(-margin * layer.feature_size * (0.5 * quality.pace + t * quality.stride / 250.0), 2.0 * longest);
    leaping = leap > 1.5 * least && t > careful_until;
    stride = min(select(least, leap, leaping), span.y - t);
  }

  let seen = exp(-before.depth) - exp(-now.depth);
  if (seen <= 1e-6) { return now; }
  // Colours vary slowly, so they are looked up once, at the middle of what was seen.
  let distance = gathered_distance / seen;
  let middle = direction * distance + vec3f(0.0, start, 0.0);
  let altitude = altitude_along(start, direction.y, distance);
  let mu = local_mu(middle, altitude, frame.key.xyz);
  let key = frame.key.w * light_transmittance(transmittance, altitude, mu);
  let sky = clear_ambient(scattering, middle, altitude) * layer.open_sky;
  let ground = (GROUND_ALBEDO / PI * key * saturate(mu) + 0.5 * sky) * (1.0 - 0.9 * shadow.cover);
  now.radiance += key * gathered.x + 1.2 * sky * gathered.y + 0.6 * ground * gathered.z;
  now.weighted_distance += gathered_distance;
  return now;
}

/// The clouds along a ray from an altitude over the camera, without the air in front of them.
fn march_clouds(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, shadow_map: texture_2d_array<f32>, shadow: CloudShadowData,
    quality: MarchQuality, start: f32, direction: vec3f, jitter: f32) -> CloudRay {
  let limit = ground_distance(start, direction.y);
  var progress = Progress();
  // A ray sinks through the layers from the highest down, then rises through them again.
  for (var i = select(0u, field.count, direction.y >= 0.0); i < 2u * field.count && progress.depth < OPAQUE; i++) {
    let sinking = i < field.count;
    let index = select(i - field.count, field.count - 1u - i, sinking);
    let low = shell_crossings(start, direction.y, field.layers[index].base);
    let high = shell_crossings(start, direction.y, field.layers[index].ceiling);
    let span = clamp(select(vec2f(low.y, high.y), vec2f(high.x, low.x), sinking), vec2f(0.0), vec2f(limit));
    if (span.y > span.x) {
      progress = march_layer(transmittance, scattering, shadow_map, shadow, quality, index, start, direction, span, jitter, progress);
    }
  }
  let seen = max(1.0 - exp(-progress.depth), 1e-6);
  // The march stops short of full opacity, and the last of it is made up here without a step.
  let opacity = mix(1.0 - exp(-progress.depth), 1.0, smoothstep(OPAQUE - 1.5, OPAQUE, progress.depth));
  return CloudRay(progress.radiance * opacity / seen, opacity, progress.depths, progress.weighted_distance / seen);
}
