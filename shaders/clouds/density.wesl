// Cloud density (after Schneider 2015): weather, height profile, base shape, coverage, then erosion by detail.
// Visible clouds, their shadows and the sky's light all read this one function.
import package::common::frame::repeating;
import package::common::maths::remap;
import package::clouds::field::{Layer, detail_texture, shape_texture, weather_texture};

/// Tile sizes, in feature sizes.
const LARGE_WEATHER_TILE = 80.0;
const SMALL_WEATHER_TILE = 25.9;
const FIRST_TILE = 5.0;
const SECOND_TILE = 2.1069;
const DETAIL_TILE = 0.71;
const FINE_TILE = 0.173;
/// Each warp is this many times as large as the noise that it bends.
const FIRST_WARP = 8.0;
const SECOND_WARP = 14.0;
/// The cosine and sine of the turn between the two reads of a texture, which keeps them from ever realigning.
const TURN_COS = 0.8253356;
const TURN_SIN = 0.5646425;
/// Where each type's profile ends.
const STRATUS_TOP = 0.3;
const STRATOCUMULUS_TOP = 0.625;
const CUMULUS_TOP = 0.98;
/// What the cheap path puts in place of the detail.
const MEAN_EROSION = 0.5;

fn turned(xz: vec2f) -> vec2f {
  return vec2f(TURN_COS * xz.x - TURN_SIN * xz.y, TURN_SIN * xz.x + TURN_COS * xz.y);
}

struct Weather {
  /// Local coverage, before calibration.
  potential: f32,
  /// How much coverage is lost from the bottom of the layer to its top, which rounds clouds into domes.
  taper: f32,
  /// The height profile's four corners.
  profile: vec4f,
  /// 0 for a smooth sheet, and 1 for heaped cloud.
  heaped: f32,
  rain: f32,
}

/// The shares of stratus, stratocumulus and cumulus in a type.
fn type_weights(kind: f32) -> vec3f {
  return saturate(vec3f(1.0 - 2.0 * kind, 1.0 - abs(2.0 * kind - 1.0), 2.0 * kind - 1.0));
}

fn profile_corners(weights: vec3f) -> vec4f {
  return mat3x4f(vec4f(0.0, 0.1, 0.2, STRATUS_TOP), vec4f(0.02, 0.2, 0.48, STRATOCUMULUS_TOP), vec4f(0.0, 0.1625, 0.88, CUMULUS_TOP)) * weights;
}

fn height_profile(corners: vec4f, height: f32) -> f32 {
  return smoothstep(corners.x, corners.y, height) - smoothstep(corners.z, corners.w, height);
}

fn weather_at(layer: Layer, xz: vec2f) -> Weather {
  let q = xz / layer.feature_size;
  let large = textureSampleLevel(weather_texture, repeating, q / LARGE_WEATHER_TILE + layer.weather_offsets.xy, 0.0);
  let small = textureSampleLevel(weather_texture, repeating, turned(q) / SMALL_WEATHER_TILE + layer.weather_offsets.zw, 0.0);
  // The map varies the type most between the pure ones, and never past a ceiling that the CPU knows.
  let weights = type_weights(layer.kind + (large.g - 0.5) * layer.kind * (1.0 - layer.kind));
  let corners = profile_corners(weights);
  let potential = dot(weights, vec3f(1.2, 0.9, 1.0)) * (large.r - 0.5) + dot(weights, vec3f(0.4, 1.0, 2.4)) * (small.r - 0.5);
  let taper = dot(weights, vec3f(0.3, 0.8, mix(2.4, 1.1, small.g)));
  return Weather(potential, taper, corners, 1.0 - weights.x, large.b);
}

/// Coverage at a height, before its ceiling. It stops short of filling the layer, so a closed deck keeps its relief.
fn raw_coverage(weather: Weather, bias: f32, height: f32) -> f32 {
  let most = mix(0.65, 0.4, weather.heaped) + weather.taper * (0.7 + 0.25 * weather.potential);
  let rise = height / weather.profile.w;
  return min(weather.potential + bias, most) - weather.taper * rise * (0.45 + 0.55 * rise);
}

/// The ceiling on it makes every cloud meet the height profile at the same level, so that bases are flat.
fn local_coverage(weather: Weather, bias: f32, height: f32) -> f32 {
  return min(raw_coverage(weather, bias, height), mix(0.85, 0.68, weather.heaped));
}

struct Warps { first: vec3f, second: vec3f }

/// The domain warps. They are so broad that one reading serves a neighbourhood.
fn warps_at(layer: Layer, xz: vec2f) -> Warps {
  let q = xz / layer.feature_size;
  let first = q / (FIRST_TILE * FIRST_WARP) + layer.warp_offsets.xy;
  let second = turned(q) / (SECOND_TILE * SECOND_WARP) + layer.warp_offsets.zw;
  return Warps(
    0.10 * (textureSampleLevel(shape_texture, repeating, vec3f(first, 0.25), 0.0).gab - 0.5),
    0.08 * (textureSampleLevel(shape_texture, repeating, vec3f(second, 0.75), 0.0).gab - 0.5),
  );
}

/// Perlin–Worley noise, dilated by its Worley fbm.
fn dilate(noise: vec4f) -> f32 {
  return remap(noise.r, dot(noise.gba, vec3f(0.625, 0.25, 0.125)) - 1.0);
}

/// `point` is (x, z, altitude), which lays the textures' rows along the ground.
fn base_noise(layer: Layer, warps: Warps, point: vec3f) -> f32 {
  let q = point / layer.feature_size;
  let first = textureSampleLevel(shape_texture, repeating, q / FIRST_TILE + layer.first_offset + warps.first, 0.0);
  let second = textureSampleLevel(shape_texture, repeating, vec3f(turned(q.xy), q.z) / SECOND_TILE + layer.second_offset + warps.second, 0.0);
  return dilate(mix(first, second, 0.35));
}

/// How far a point lies inside the base shape, from −1 to 1. It tells a march how far it may safely step.
fn shape_margin(noise: f32, weather: Weather, coverage: f32, height: f32) -> f32 {
  return noise * height_profile(weather.profile, height) - (1.0 - coverage);
}

/// Wisps at the bottom turn to billows a fifth of the way up.
fn erosion_by(detail: f32, height: f32) -> f32 {
  return mix(detail, 1.0 - detail, saturate(5.0 * height));
}

/// The erosion at a point. `fine`, from 0 to 1, adds a second and smaller reading for clouds that are near.
fn erosion_at(layer: Layer, point: vec3f, height: f32, fine: f32) -> f32 {
  let q = point / layer.feature_size;
  var detail = textureSampleLevel(detail_texture, repeating, q / DETAIL_TILE + layer.detail_offset, 0.0);
  if (fine > 0.0) {
    let swirled = vec3f(turned(q.xy), q.z) / FINE_TILE + layer.fine_offset + 0.6 * detail.bag;
    detail += 0.5 * fine * (textureSampleLevel(detail_texture, repeating, swirled, 0.0) - 0.5);
  }
  // Where wisps turn to billows the two cancel, just at the visible base. Shreds of another noise roughen it.
  let shreds = (detail.g - 0.5) * 1.7 * (1.0 - smoothstep(0.12, 0.32, height));
  return max(erosion_by(detail.r, height) + shreds, 0.0);
}

/// Extinction per metre. Rising towers have a crisp skin; bases and sheets are soft.
fn carve(layer: Layer, weather: Weather, bias: f32, margin: f32, height: f32, erosion: f32) -> f32 {
  let coverage = local_coverage(weather, bias, height);
  let shape = saturate(margin / (0.5 + 0.5 * saturate(coverage)));
  let carved = remap(shape, 0.35 * erosion * mix(0.4, 1.0, weather.heaped));
  let vigour = smoothstep(0.35, 0.9, weather.potential + bias) * smoothstep(0.08, 0.3, height);
  let crispness = mix(1.5, mix(2.2, 14.0, vigour), weather.heaped);
  let filled = saturate(carved * crispness);
  return layer.extinction * filled * min(0.15 + 3.0 * filled, 1.0);
}

fn height_in(layer: Layer, altitude: f32) -> f32 {
  return (altitude - layer.base) / layer.thickness;
}

/// Below this coverage, no value of the base noise makes cloud.
const LEAST_COVERAGE = 0.12;

/// Extinction per metre, given the slowly varying parts. The cheap path, without `detailed`, skips the detail.
fn extinction_with(layer: Layer, bias: f32, weather: Weather, warps: Warps, point: vec3f, detailed: bool) -> f32 {
  let height = height_in(layer, point.z);
  let coverage = local_coverage(weather, bias, height);
  if (coverage < LEAST_COVERAGE || height < 0.0 || height > weather.profile.w) { return 0.0; }
  let margin = shape_margin(base_noise(layer, warps, point), weather, coverage, height);
  if (margin <= 0.0) { return 0.0; }
  var erosion = MEAN_EROSION;
  if (detailed) { erosion = erosion_at(layer, point, height, 0.0); }
  return carve(layer, weather, bias, margin, height, erosion);
}

fn extinction_at(layer: Layer, bias: f32, point: vec3f, detailed: bool) -> f32 {
  let weather = weather_at(layer, point.xy);
  if (local_coverage(weather, bias, height_in(layer, point.z)) < LEAST_COVERAGE) { return 0.0; }
  return extinction_with(layer, bias, weather, warps_at(layer, point.xy), point, detailed);
}
