// The light at a point in a cloud. Direct light is Beer's law under a forward-peaked phase function. Light scattered
// many times, which is most of a cloud's, follows diffusion theory: it fades as 1 / (1 + kτ), far more slowly.
import package::common::frame::frame;
import package::common::maths::{PI, henyey_greenstein};
import package::common::earth::{altitude_along, local_mu};
import package::sky::medium::GROUND_ALBEDO;
import package::sky::tables::{clear_ambient, light_transmittance};
import package::clouds::field::Layer;
import package::clouds::weather::{CLOUD_EDGE, Weather, height_in, raw_coverage, weather_at};
import package::clouds::density::{MEAN_EROSION, MEAN_NOISE, Warps, base_noise, carve, mean_filling, shape_margin, solidity_with, warps_at};
import package::clouds::shadow_map::{CloudShadowData, shadow_depth};

/// How far samples towards the light reach, in feature sizes. The shadow map knows the rest.
const LIGHT_REACH = 0.9;

/// The droplets' phase function after one bounce, and after a few.
fn cloud_phases(cosine: f32) -> vec2f {
  let broad = henyey_greenstein(cosine, 0.55);
  return vec2f(0.5 * henyey_greenstein(cosine, 0.88) + 0.45 * broad + 0.05 * henyey_greenstein(cosine, -0.4), 0.7 * broad + 0.3 * henyey_greenstein(cosine, -0.25));
}

/// Radiance for each lux of the key light, behind an optical depth. `diffusion` is how much diffuse light has built up.
fn key_light_response(depth: f32, phase: vec2f, diffusion: f32) -> f32 {
  let early = exp(-0.25 * depth);
  return phase.x * exp(-depth) + phase.y * early + diffusion * (0.17 * early + 0.085 / (1.0 + 0.05 * depth));
}

/// The optical depth towards the key light, from samples that lie ever further apart and see ever less detail. Light
/// has been scattered on its way, so only what is near casts a sharp shadow. Every tier takes these same samples.
fn depth_to_light(layer: Layer, bias: f32, weather: Weather, warps: Warps, point: vec3f, light: vec3f, detailed: bool) -> f32 {
  let t = LIGHT_REACH * layer.feature_size * vec4f(0.04, 0.14, 0.4, 1.0);
  let middle = point + light * t.z;
  let far = point + light * t.w;
  let far_weather = weather_at(layer, bias, far);
  let far_height = height_in(layer, far_weather, far.z);
  let here = solidity_with(layer, weather, warps, point, detailed);
  let solidity = vec4f(
    solidity_with(layer, weather, warps, point + light * t.x, detailed),
    solidity_with(layer, weather, warps, point + light * t.y, false),
    solidity_with(layer, weather_at(layer, bias, middle), warps, middle, false),
    carve(layer, far_weather, shape_margin(MEAN_NOISE, far_weather, far_height), far_height, MEAN_EROSION)
  );
  let filled = vec4f(mean_filling(here, solidity.x), mean_filling(solidity.x, solidity.y), mean_filling(solidity.y, solidity.z), mean_filling(solidity.z, solidity.w));
  return layer.extinction * dot(filled, t - vec4f(0.0, t.xyz));
}

/// How much a point along a ray takes from the key light, the sky above and the ground below.
fn light_weights(shadow_map: texture_2d_array<f32>, shadow: CloudShadowData, layer: Layer, bias: f32, start: f32, direction: vec3f,
    distance: f32, detailed: bool, jitter: f32) -> vec3f {
  let point = vec3f(direction.xz * distance, altitude_along(start, direction.y, distance));
  let light = vec3f(frame.key.xz, local_mu(direction * distance + vec3f(0.0, start, 0.0), point.z, frame.key.xyz));
  let beyond = point + light * LIGHT_REACH * layer.feature_size;
  let weather = weather_at(layer, bias, point);
  let warps = warps_at(layer, point.xy);
  let noise = base_noise(layer, warps, point);
  let height = height_in(layer, weather, point.z);
  // A low sun's shadows come from far away, and its disc blurs them over this many metres of height.
  let penumbra = 300.0 * saturate(1.0 - 3.0 * frame.key.y) * (jitter - 0.5);
  let depth = shadow_depth(shadow_map, shadow, beyond.xy, beyond.z + penumbra) + depth_to_light(layer, bias, weather, warps, point, light, detailed);

  // Diffuse light builds up under the skin, and not at all in a thin veil.
  let buried = saturate((shape_margin(noise, weather, height) - 0.08) * 8.0);
  let column = layer.extinction * layer.thickness * weather.profile.w;
  let diffusion = mix(0.8, 1.0, buried) * column / (column + 3.0);
  // The taper tells how much cloud stands overhead.
  let overhead = column / weather.squeeze * max(raw_coverage(weather, height) - CLOUD_EDGE, 0.0) / weather.taper;
  // Thick lumps of the underside let less light through than the hollows between them, and raindrops less still.
  let underside = mix(1.0, exp2(4.0 * (0.66 - noise) - 1.2 * weather.rain), saturate(0.05 * depth));
  let from_key = underside * key_light_response(depth, cloud_phases(dot(direction, frame.key.xyz)), diffusion);
  return vec3f(from_key, (1.0 - 0.5 * buried) / (1.0 + 0.02 * overhead), saturate(1.0 - 1.5 * height) * (1.0 - 0.7 * weather.rain));
}

/// Turns those weights into radiance. Colours vary slowly, so one lookup serves all that a ray sees of a layer.
fn light_colors(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, cover: f32, open_sky: f32, start: f32, direction: vec3f,
    distance: f32, weights: vec3f) -> vec3f {
  let point = direction * distance + vec3f(0.0, start, 0.0);
  let altitude = altitude_along(start, direction.y, distance);
  let mu = local_mu(point, altitude, frame.key.xyz);
  let key = frame.key.w * light_transmittance(transmittance, altitude, mu);
  let sky = clear_ambient(scattering, point, altitude) * open_sky;
  let ground = (GROUND_ALBEDO / PI * key * saturate(mu) + 0.5 * sky) * (1.0 - 0.9 * cover);
  return key * weights.x + 1.2 * sky * weights.y + 0.6 * ground * weights.z;
}
