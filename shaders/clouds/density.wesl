// Cloud density (after Schneider 2015): the weather's height profile and coverage shape a base noise, which detail
// then erodes. Visible clouds, their shadows, the sky's light and probes all read this one function.
// A point is (x, z, altitude), which lays the textures' rows along the ground.
import package::common::frame::repeating;
import package::common::maths::remap;
import package::clouds::field::{Layer, detail_texture, shape_texture};
import package::clouds::weather::{WARP_TILE, Weather, height_in, local_coverage, turned, weather_at};

/// Tile sizes, in feature sizes.
const FIRST_TILE = 6.5;
const SECOND_TILE = 2.7391;
const DETAIL_TILE = 0.71;
const FINE_TILE = 0.173;
/// The first warp is 8 times as large as the noise that it bends, and the second this many times.
const SECOND_WARP = 14.0;
/// What the cheap path puts in place of the detail.
const MEAN_EROSION = 0.5;
const MEAN_NOISE = 0.67;
/// Below this coverage, no value of the base noise makes cloud.
const LEAST_COVERAGE = 0.12;

fn height_profile(corners: vec4f, height: f32) -> f32 {
  return smoothstep(corners.x, corners.y, height) - smoothstep(corners.z, corners.w, height);
}

struct Warps { first: vec3f, second: vec3f }

/// The domain warps. They are so broad that one reading serves a neighbourhood. They also curl a cirrus's fibres.
fn warps_at(layer: Layer, xz: vec2f) -> Warps {
  let q = xz / layer.feature_size;
  let first = q / WARP_TILE + layer.warp_offsets.xy;
  let second = turned(q) / (SECOND_TILE * SECOND_WARP) + layer.warp_offsets.zw;
  let curl = 1.0 + vec3f(-0.9, 1.5, -0.9) * layer.fibre;
  return Warps(
    0.10 * curl * (textureSampleLevel(shape_texture, repeating, vec3f(first, 0.25), 0.0).agb - 0.5),
    0.08 * curl * (textureSampleLevel(shape_texture, repeating, vec3f(second, 0.75), 0.0).agb - 0.5),
  );
}

/// Perlin–Worley noise, dilated by its Worley fbm.
fn dilate(noise: vec4f) -> f32 {
  return remap(noise.r, dot(noise.gba, vec3f(0.625, 0.25, 0.125)) - 1.0);
}

fn in_features(layer: Layer, point: vec3f) -> vec3f {
  return point * vec3f(layer.frequency, layer.frequency.y);
}

fn base_noise(layer: Layer, warps: Warps, point: vec3f) -> f32 {
  let q = in_features(layer, point);
  let first = textureSampleLevel(shape_texture, repeating, q / FIRST_TILE + layer.first_offset + warps.first, 0.0);
  let second = textureSampleLevel(shape_texture, repeating, vec3f(turned(q.xy), q.z) / SECOND_TILE + layer.second_offset + warps.second, 0.0);
  return dilate(mix(first, second, 0.35));
}

/// How far a point lies inside the base shape, from −1 to 1.
fn shape_margin(noise: f32, weather: Weather, height: f32) -> f32 {
  return noise * height_profile(weather.profile, height) - (1.0 - local_coverage(weather, height));
}

/// Wisps at the bottom turn to billows a fifth of the way up.
fn erosion_by(detail: f32, height: f32) -> f32 {
  return mix(detail, 1.0 - detail, saturate(5.0 * height));
}

/// The erosion at a point. `fine`, from 0 to 1, adds a second and smaller reading for clouds that are near.
fn erosion_at(layer: Layer, warps: Warps, point: vec3f, height: f32, fine: f32) -> f32 {
  let q = in_features(layer, point) + warps.first * FIRST_TILE * layer.fibre;
  var detail = textureSampleLevel(detail_texture, repeating, q / DETAIL_TILE + layer.detail_offset, 0.0);
  if (fine > 0.0) {
    let swirled = vec3f(turned(q.xy), q.z) / FINE_TILE + layer.fine_offset + 0.6 * detail.bag;
    detail += 0.5 * fine * (textureSampleLevel(detail_texture, repeating, swirled, 0.0) - 0.5);
  }
  // Where wisps turn to billows the two cancel, just at the visible base. Shreds of another noise roughen it.
  let shreds = (detail.g - 0.5) * 1.7 * (1.0 - smoothstep(0.12, 0.32, height));
  return clamp(erosion_by(detail.r, height) + shreds, 0.0, 2.0);
}

/// How solid a point is: cloud begins at 0 and is whole from 1. It runs on smoothly past both, so that it can be
/// interpolated between samples. Rising towers have a crisp skin; bases, scraps and sheets are soft.
fn carve(layer: Layer, weather: Weather, margin: f32, height: f32, erosion: f32) -> f32 {
  let shape = margin / (0.5 + 0.5 * saturate(local_coverage(weather, height)));
  let eroded = 0.35 * erosion * (mix(0.4, 1.0, weather.heaped) + 0.9 * layer.fibre * (1.0 - weather.heaped));
  // What has strayed far from the heart of its cloud is drying out.
  let fed = smoothstep(0.28, 0.5, local_coverage(weather, height));
  let vigour = smoothstep(0.4, 1.0, weather.potential) * smoothstep(0.08, 0.3, height) * fed;
  return (shape - eroded) / (1.0 - eroded) * mix(2.2, mix(mix(1.7, 3.2, fed), 14.0, vigour), weather.heaped);
}

/// The share of the layer's extinction at a solidity.
fn filling(solidity: f32) -> f32 {
  return smoothstep(0.0, 1.0, solidity);
}

/// Its mean between two samples, from the integral of that curve. This finds a cloud's skin to within a small part
/// of a step, where taking each sample for its whole step would leave noise or slices.
fn mean_filling(a: f32, b: f32) -> f32 {
  let u = saturate(vec2f(a, b));
  let integral = u * u * u * (1.0 - 0.5 * u) + max(vec2f(a, b) - 1.0, vec2f(0.0));
  return select((integral.y - integral.x) / (b - a), filling(a), abs(b - a) < 1e-3);
}

/// The solidity, given the slowly varying parts. The cheap path, without `detailed`, skips the detail.
fn solidity_with(layer: Layer, weather: Weather, warps: Warps, point: vec3f, detailed: bool) -> f32 {
  let height = height_in(layer, weather, point.z);
  var erosion = MEAN_EROSION;
  if (detailed) { erosion = erosion_at(layer, warps, point, height, 0.0); }
  return carve(layer, weather, shape_margin(base_noise(layer, warps, point), weather, height), height, erosion);
}

/// Extinction per metre.
fn extinction_at(layer: Layer, bias: f32, point: vec3f, detailed: bool) -> f32 {
  let weather = weather_at(layer, bias, point);
  if (local_coverage(weather, height_in(layer, weather, point.z)) < LEAST_COVERAGE) { return 0.0; }
  return layer.extinction * filling(solidity_with(layer, weather, warps_at(layer, point.xy), point, detailed));
}
