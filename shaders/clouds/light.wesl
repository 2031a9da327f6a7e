// The light at a point in a cloud. Direct light is Beer's law under a forward-peaked phase function. Light scattered
// many times, which is most of a cloud's, follows diffusion theory: it fades as 1 / (1 + kτ), far more slowly.
import package::common::frame::frame;
import package::common::maths::{PI, henyey_greenstein, luminance};
import package::common::earth::local_mu;
import package::sky::medium::GROUND_ALBEDO;
import package::sky::tables::{clear_ambient, light_transmittance};
import package::clouds::field::Layer;
import package::clouds::weather::{Weather, height_in, ramps_at, weather_at};
import package::clouds::density::{Noises, mean_filling, noises_at, shape_of};
import package::clouds::ray::{Ray, point_on};
import package::clouds::shadow_map::{CloudShadowData, shadow_depth};

/// How far samples towards the light reach, in feature sizes. The shadow map knows the rest.
const LIGHT_REACH = 0.8;

/// The droplets' phase function after one bounce, and after a few.
fn cloud_phases(cosine: f32) -> vec2f {
  let broad = henyey_greenstein(cosine, 0.55);
  return vec2f(0.5 * henyey_greenstein(cosine, 0.88) + 0.45 * broad + 0.05 * henyey_greenstein(cosine, -0.4), 0.7 * broad + 0.3 * henyey_greenstein(cosine, -0.25));
}

/// Radiance for each lux of the key light, behind an optical depth. `diffusion` is how much diffuse light has built up.
fn key_light_response(depth: f32, phase: vec2f, diffusion: f32) -> f32 {
  let early = exp(-0.25 * depth);
  return phase.x * exp(-depth) + phase.y * early + diffusion * (0.09 * early + 0.16 / (1.0 + 0.13 * depth));
}

/// How far inside cloud a point is, from the weather a short way off and a guess at its own coverage.
fn inside_near(layer: Layer, known: Weather, point: vec3f, coverage: f32, detail: f32) -> f32 {
  let ramps = ramps_at(layer, height_in(layer, point.z)) - ramps_at(layer, known.height);
  var weather = known;
  weather.coverage = coverage;
  weather.profile = saturate(known.profile + ramps.x - ramps.y);
  return shape_of(layer, weather, noises_at(layer, point, vec4f(1.0, 1.0, detail, 0.0))).inside;
}

/// How much a point along a ray takes from the key light, the sky above and the ground below.
///
/// Samples towards the light lie ever further apart and see ever less detail: light has been scattered on its way, so
/// only what is near casts a sharp shadow. Every tier takes these same samples.
fn light_weights(shadow_map: texture_2d_array<f32>, shadow: CloudShadowData, layer: Layer, bias: f32, ray: Ray,
    distance: f32, phases: vec2f, detail: f32) -> vec3f {
  let point = point_on(ray, distance);
  let light = vec3f(frame.key.xz, local_mu(ray.direction * distance + vec3f(0.0, ray.start, 0.0), point.z, frame.key.xyz));
  let t = LIGHT_REACH * layer.feature_size * vec4f(0.05, 0.18, 0.5, 1.0);
  let path = mat4x3f(point + light * t.x, point + light * t.y, point + light * t.z, point + light * t.w);
  let weather = weather_at(layer, bias, point);
  let far = weather_at(layer, bias, path[2]);
  let coverage = mix(vec2f(weather.coverage), vec2f(far.coverage), t.xy / t.z);
  let noises = noises_at(layer, point, vec4f(1.0, 1.0, detail, 0.0));
  let here = shape_of(layer, weather, noises);
  let plain = shape_of(layer, weather, Noises(noises.first, noises.second, vec2f(0.0))).inside;
  // The march finds a crisp skin only to within metres. Shifting it onto the point keeps that error out of the light.
  let error = (here.inside - clamp(here.inside, 0.3 / here.firmness, 1.0 / here.firmness)) * weather.vigour;
  let inside = vec4f(
    here.inside - error,
    inside_near(layer, weather, path[0], coverage.x, detail) - error,
    inside_near(layer, weather, path[1], coverage.y, 0.0),
    shape_of(layer, far, noises_at(layer, path[2], vec4f(1.0, 0.0, 0.0, 0.0))).inside
  );
  let solidity = inside * min(vec4f(here.firmness + 2.0), vec4f(30.0, 14.0, 8.0, 6.0));
  let filled = vec3f(mean_filling(solidity.x, solidity.y), mean_filling(solidity.y, solidity.z), mean_filling(solidity.z, solidity.w));
  // A low sun's shadows come from far away, and its disc blurs them over this many metres of height.
  let penumbra = 400.0 * saturate(1.0 - 3.0 * frame.key.y);
  let taps = 1 + i32(penumbra / 110.0);
  var beyond = 0.0;
  for (var i = 0; i < taps; i++) {
    beyond += shadow_depth(shadow_map, shadow, path[3].xy, path[3].z + penumbra * ((f32(i) + ray.jitter.x) / f32(taps) - 0.3)) / f32(taps);
  }
  let depth = beyond + layer.extinction * dot(vec4f(filled, 0.7 * saturate(solidity.w)), t - vec4f(0.0, t.xyz));

  // What lies just above a point shuts out the sky, which shades creases and the undersides of lobes.
  let above = point + vec3f(0.0, 0.0, 0.1 * layer.feature_size);
  let open = saturate(0.55 - 3.0 * (inside_near(layer, weather, above, weather.coverage - 0.07, 0.0) - error));
  // Diffuse light does not build up in a thin veil.
  let column = layer.extinction * (layer.calm_ceiling - layer.base);
  // Thick lumps of the underside let less light through than the hollows between them.
  let underside = mix(1.0, exp2(0.6 * noises.detail.g - 2.2 * noises.first - 1.6 * noises.second) * (0.95 + 0.3 * open), saturate(0.05 * depth));
  // A face that is turned to the light takes in more of it.
  let facing = 0.5 + 0.55 * saturate(0.25 + 2.2 * (mix(plain, inside.x, 0.3) - inside.z));
  // Light leaks from the sides of a cloud that stands alone, so less of it gets through than through a deck.
  let kept = 1.0 / (1.0 + 0.085 * depth * (1.0 - shadow.cover) * (1.0 - shadow.cover));
  let from_key = underside * key_light_response(depth, phases, kept * mix(facing, 1.0, saturate(0.05 * depth)) * (0.68 + 0.45 * open) * column / (column + 3.0));
  let from_sky = (0.6 + 0.5 * open) / (1.0 + 0.025 * shadow.cover * layer.extinction * weather.overhead) * exp2(-1.2 * noises.first - noises.second);
  // A tower stands over sunlit cloud, which lights it from below.
  let bounced = 0.07 * saturate(frame.key.y) * frame.key.y * saturate(weather.height - 0.5) * (1.0 - 0.4 * open) * exp2(-2.5 * noises.first);
  // Raindrops darken the base.
  let low = saturate(1.0 - 1.5 * weather.height);
  return vec3f(from_key + bounced, from_sky, low) * (1.0 - 0.8 * low * max(weather.rain, 0.5 * weather.wet));
}

/// Turns those weights into radiance. Colours vary slowly, so one lookup serves all that a ray sees of a layer.
fn light_colors(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, cover: f32, open_sky: f32, ray: Ray, distance: f32, weights: vec3f) -> vec3f {
  let point = ray.direction * distance + vec3f(0.0, ray.start, 0.0);
  let altitude = point_on(ray, distance).z;
  let mu = local_mu(point, altitude, frame.key.xyz);
  let key = frame.key.w * light_transmittance(transmittance, altitude, mu);
  // What reaches into a closed deck has come by way of other cloud, and is grey.
  let blue = clear_ambient(scattering, point, altitude) * open_sky;
  let sky = mix(blue, vec3f(luminance(blue)), 0.6 * cover * cover * saturate(1.2 - 1.5 * weights.y));
  let ground = (GROUND_ALBEDO / PI * key * saturate(mu) + 0.5 * sky) * (1.0 - 0.9 * cover);
  return key * weights.x + 1.2 * sky * weights.y + 0.6 * ground * weights.z;
}
