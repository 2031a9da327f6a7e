// Marches a ray through the cloud layers and their rain.
//
// Steps are long where the base shape says that cloud is far, and short inside it. The march only finds density, and
// notes a few points spread evenly over the opacity that it gathers. Those are lit afterwards, which keeps the costly
// part out of the loop in which neighbouring rays diverge.
import package::common::frame::{frame, repeating};
import package::common::earth::{altitude_along, ground_distance, shell_crossings};
import package::clouds::field::{coverage_bias, field, shape_texture};
import package::clouds::weather::{height_in, rain_at, raw_coverage, weather_at};
import package::clouds::density::{FIRST_TILE, LEAST_COVERAGE, MEAN_EROSION, MEAN_NOISE, base_noise, carve, erosion_at, in_features, mean_filling, shape_margin, warps_at};
import package::clouds::depths::{MARKS, encode_depths};
import package::clouds::light::{cloud_phases, key_light_response, light_colors, light_weights};
import package::clouds::shadow_map::{CloudShadowData, shadow_depth};

struct MarchQuality {
  /// The most steps in one layer.
  steps: f32,
  /// A step inside cloud, as a share of its distance.
  stride: f32,
  /// Scales every step: below 1 is finer.
  pace: f32,
  /// Points that are lit in each layer, up to 4.
  lit_points: f32,
  /// How many feature sizes away the detail noise is still read.
  @size(16) detail_reach: f32,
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
/// Steps through a cloud's skin, which is all that shows of it, are this share of those outside.
const SKIN_STEP = 0.4;
/// Per metre, in a downpour.
const RAIN_EXTINCTION = 5e-4;
/// Metres beyond which rain is lost in the haze.
const RAIN_REACH = 32000.0;

struct Progress {
  depth: f32,
  /// The distances at which the depth passed each mark, and at which it last grew.
  passed: vec3f,
  end: f32,
  /// Distance, weighted by what each step adds to the opacity.
  weighted_distance: f32,
}

/// Takes a step's cloud into account, and returns what it adds to the opacity.
fn absorb(progress: ptr<function, Progress>, t: f32, stride: f32, extinction: f32) -> f32 {
  let before = (*progress).depth;
  let after = before + extinction * stride;
  let weight = exp(-before) - exp(-after);
  let crossed = (vec3f(before) <= MARKS) & (vec3f(after) > MARKS);
  (*progress).passed = select((*progress).passed, t + (MARKS - before) / extinction + 1e-3, crossed);
  (*progress).depth = after;
  (*progress).end = t + stride;
  (*progress).weighted_distance += weight * (t + min(0.5 * stride, 1.0 / extinction));
  return weight;
}

/// Crosses one layer, and returns the distances of the points to light. The first is 0 if there was no cloud.
fn march_layer(progress: ptr<function, Progress>, quality: MarchQuality, index: u32, start: f32, direction: vec3f, span: vec2f, jitter: vec2f) -> vec4f {
  let layer = field.layers[index];
  let bias = coverage_bias[index];
  let pace = quality.pace * (0.75 + 0.5 * jitter.x);
  let shortest = min(0.03 * layer.feature_size, 0.1 * layer.thickness) * pace;
  // However far away, a ray takes a dozen steps to cross the layer.
  let longest = (span.y - span.x) / 12.0 * pace;
  let chosen = (*progress).depth - log(max(1.0 - (vec4f(0.0, 1.0, 2.0, 3.0) + jitter.y) * 0.98 / quality.lit_points, vec4f(1e-9)));
  var points = vec4f(0.0);
  // If the cloud is too thin to reach the first of those, its densest step stands for it.
  var densest = vec2f(0.0);
  // The last sample's distance and solidity, and where the next one lies.
  var t = span.x;
  var last = 0.0;
  var at = t;
  var leaping = false;
  var returned = false;
  for (var left = quality.steps; left > 0.0 && t < span.y && (*progress).depth < OPAQUE; left -= 1.0) {
    let point = vec3f(direction.xz * at, altitude_along(start, direction.y, at));
    let weather = weather_at(layer, bias, point);
    let height = height_in(layer, weather, point.z);
    let coverage = raw_coverage(weather, height);
    var noise = MEAN_NOISE;
    var erosion = MEAN_EROSION;
    if (coverage >= LEAST_COVERAGE) {
      let warps = warps_at(layer, point.xy);
      let nearness = 1.0 - at / (quality.detail_reach * layer.feature_size);
      if (nearness > 0.0 && !leaping) {
        erosion = mix(erosion, erosion_at(layer, warps, point, height, saturate(8.0 * nearness - 6.0 + 4.0 * layer.fibre)), saturate(2.0 * nearness));
      }
      noise = base_noise(layer, warps, point);
    }
    let solidity = carve(layer, weather, shape_margin(noise, weather, height), height, erosion);
    let entry = mix(t, at, saturate(last / min(last - solidity, -1e-6)));
    let least = min((min(shortest, 0.3 * shortest + 0.1 * at) + quality.stride * at * (0.75 + 0.5 * jitter.x)) * (1.0 + 0.5 * (*progress).depth), longest);
    if (last <= 0.0 && solidity > 0.0 && at - t > 1.2 * SKIN_STEP * least && !returned) {
      // The step has landed in cloud: go back to where its skin seems to be.
      at = max(entry - select(0.0, 0.5 * least, leaping), t + 0.2 * least);
      leaping = false;
      returned = true;
      continue;
    }

    let length = (at - t) * mean_filling(last, solidity);
    if (length > 1e-6) {
      // The cloud is taken to lie where the solidity is above 0, and a little inside the skin that it enters.
      let exit = mix(at, t, saturate(solidity / min(solidity - last, -1e-6)));
      let inside = mix(entry, exit, select(0.0, 0.3 / max(solidity, 1.0), last < 0.0));
      let before = (*progress).depth;
      let extinction = layer.extinction * length / max(exit - inside, 1e-3);
      let weight = absorb(progress, inside, max(exit - inside, 1e-3), extinction);
      points = select(points, inside + (chosen - before) / extinction + 1e-3, (points == vec4f(0.0)) & (chosen < vec4f((*progress).depth)));
      densest = select(densest, vec2f(weight, 0.5 * (inside + exit) + 1e-3), weight > densest.x);
    }
    t = at;
    last = solidity;
    // The profile's steep edge would promise too long a step, so it is left out of the estimate of room.
    let room = 1.03 - noise - coverage;
    let leap = min(room * layer.feature_size * (0.5 * pace + at * quality.stride / 200.0), 2.0 * longest);
    // When steps run short they lengthen, in proportion to the distance, so that the ray still ends where it should.
    let hurried = (at + 0.1 * shortest) * (pow(span.y / (at + 0.1 * shortest), 1.0 / (left * (1.0 + 0.25 * left))) - 1.0);
    leaping = leap > 2.0 * max(least, hurried) && !returned;
    let stride = select(max(least, leap), SKIN_STEP * least, returned || solidity > 0.7);
    returned = returned && solidity <= 0.0 && solidity > -0.5;
    at = min(at + max(stride, hurried), span.y);
  }
  return vec4f(select(densest.y, points.x, points.x > 0.0), points.yzw);
}

/// Crosses the rain under the clouds, and returns the key light that it sends along the ray, for each lux.
fn march_rain(progress: ptr<function, Progress>, shadow_map: texture_2d_array<f32>, shadow: CloudShadowData, quality: MarchQuality,
    start: f32, direction: vec3f, span: vec2f, jitter: f32) -> f32 {
  let layer = field.layers[0];
  let phase = cloud_phases(dot(direction, frame.key.xyz));
  let steps = ceil(quality.steps / 4.0);
  var light = 0.0;
  for (var i = 0.0; i < steps; i += 1.0) {
    let root = (i + vec3f(0.0, jitter, 1.0)) / steps;
    let t = span.x + (span.y - span.x) * root * (0.2 + 0.8 * root);
    let xz = direction.xz * t.y;
    let altitude = altitude_along(start, direction.y, t.y);
    // Shafts lean, as the slower air near the ground holds their feet back.
    let source = xz + vec2f(0.2, 0.1) * (field.rain_top - altitude);
    let rain = rain_at(source, altitude) * saturate((RAIN_REACH - t.y) / (0.3 * RAIN_REACH));
    if (rain < 1e-3) { continue; }
    let streaks = textureSampleLevel(shape_texture, repeating, in_features(layer, vec3f(source, 0.0)) / FIRST_TILE + layer.first_offset, 0.0).r;
    let weight = absorb(progress, t.x, t.z - t.x, RAIN_EXTINCTION * rain * (0.2 + 2.6 * streaks * streaks));
    light += weight * key_light_response(shadow_depth(shadow_map, shadow, xz, altitude), 0.4 * phase, 0.42);
  }
  return light;
}

/// The clouds along a ray from an altitude over the camera, without the air in front of them.
fn march_clouds(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, shadow_map: texture_2d_array<f32>, shadow: CloudShadowData,
    quality: MarchQuality, start: f32, direction: vec3f, jitter: vec2f) -> CloudRay {
  let limit = ground_distance(start, direction.y);
  let count = i32(field.count);
  var progress = Progress();
  var radiance = vec3f(0.0);
  // A ray sinks through the layers from the highest down, crosses the rain at 0, then rises through them again.
  for (var leg = select(-count, 0, direction.y >= 0.0); leg <= count && progress.depth < OPAQUE; leg++) {
    let index = u32(max(abs(leg) - 1, 0));
    let low = shell_crossings(start, direction.y, select(field.layers[index].base, field.rain_top, leg == 0));
    let high = shell_crossings(start, direction.y, field.layers[index].ceiling);
    var crossed = select(select(vec2f(low.y, high.y), vec2f(high.x, low.x), leg < 0), min(low, vec2f(RAIN_REACH)), leg == 0);
    if (leg != 0 && low.x == low.y) {
      // A ray that turns upwards within the layer crosses it in one go.
      crossed = select(high, vec2f(0.0), leg < 0);
    }
    let span = clamp(crossed, vec2f(0.0), vec2f(limit));
    if (span.y <= span.x + 0.01 || (leg == 0 && field.rain_top == 0.0)) { continue; }

    let before = progress;
    var weights = vec3f(0.0);
    if (leg == 0) {
      weights.x = march_rain(&progress, shadow_map, shadow, quality, start, direction, span, jitter.x);
      weights = vec3f(weights.x / max(exp(-before.depth) - exp(-progress.depth), 1e-9), 0.12, 0.3);
    } else {
      var points = march_layer(&progress, quality, index, start, direction, span, jitter);
      var lit = 0.0;
      for (; points.x > 0.0; points = vec4f(points.yzw, 0.0)) {
        let detailed = points.x < 0.5 * quality.detail_reach * field.layers[index].feature_size;
        weights += light_weights(shadow_map, shadow, field.layers[index], coverage_bias[index], start, direction, points.x, detailed, (jitter.x + lit) / quality.lit_points);
        lit += 1.0;
      }
      weights /= max(lit, 1.0);
    }
    let seen = exp(-before.depth) - exp(-progress.depth);
    if (seen > 1e-6) {
      let distance = (progress.weighted_distance - before.weighted_distance) / seen;
      radiance += seen * light_colors(transmittance, scattering, shadow.cover, field.layers[index].open_sky, start, direction, distance, weights);
    }
  }
  let seen = max(1.0 - exp(-progress.depth), 1e-6);
  // The march stops short of full opacity, and the last of it is made up here without a step.
  let opacity = mix(1.0 - exp(-progress.depth), 1.0, smoothstep(OPAQUE - 1.5, OPAQUE, progress.depth));
  return CloudRay(radiance * opacity / seen, opacity, encode_depths(progress.passed, progress.depth, progress.end), progress.weighted_distance / seen);
}
