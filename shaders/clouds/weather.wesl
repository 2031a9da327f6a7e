// The weather over a point: how much cloud its column holds, of what type, and whether it rains.
import package::common::frame::repeating;
import package::clouds::field::{Layer, coverage_bias, field, shape_texture, weather_texture};

/// Tile sizes, in feature sizes.
const LARGE_WEATHER_TILE = 80.0;
const SMALL_WEATHER_TILE = 25.9;
const WARP_TILE = 52.0;
/// The cosine and sine of the turn between the two reads of a texture, which keeps them from ever realigning.
const TURN_COS = 0.8253356;
const TURN_SIN = 0.5646425;
/// Where each type's profile ends.
const STRATUS_TOP = 0.3;
const STRATOCUMULUS_TOP = 0.625;
const CUMULUS_TOP = 0.98;
/// A storm stretches the layer above this height, and leaves its base alone.
const STORM_FOOT = 0.2;
/// The local coverage at which cloud typically begins.
const CLOUD_EDGE = 0.4;

struct Weather {
  /// The height profile's four corners.
  profile: vec4f,
  /// Local coverage at the bottom of the layer.
  potential: f32,
  /// The most that counts of it. It stops short of filling the layer, so that a closed deck keeps its relief.
  most: f32,
  /// How much of it is lost on the way to the top, which rounds clouds into domes.
  taper: f32,
  /// 0 for a smooth sheet, and 1 for heaped cloud.
  heaped: f32,
  /// 1 over the factor by which a storm has stretched the column.
  squeeze: f32,
  /// From 0 to 1.
  rain: f32,
}

fn turned(xz: vec2f) -> vec2f {
  return vec2f(TURN_COS * xz.x - TURN_SIN * xz.y, TURN_SIN * xz.x + TURN_COS * xz.y);
}

/// The shares of stratus, stratocumulus and cumulus in a type.
fn type_weights(kind: f32) -> vec3f {
  return saturate(vec3f(1.0 - 2.0 * kind, 1.0 - abs(2.0 * kind - 1.0), 2.0 * kind - 1.0));
}

fn profile_corners(weights: vec3f) -> vec4f {
  return mat3x4f(vec4f(0.0, 0.1, 0.2, STRATUS_TOP), vec4f(0.02, 0.2, 0.48, STRATOCUMULUS_TOP), vec4f(0.0, 0.1625, 0.88, CUMULUS_TOP)) * weights;
}

/// How stormy and how cleared a point is, and how much a storm there has grown the layer. Billows far larger than
/// the layer's own shape each cell's edge.
fn local_weather(layer: Layer, point: vec3f) -> vec3f {
  var sum = vec3f(0.0, 0.0, 1.0);
  var billows = -1.0;
  for (var i = 0u; i < layer.cells; i++) {
    let cell = field.cells[i];
    let depth = 1.0 - distance(point.xy, cell.centre) / cell.radius;
    if (depth <= 0.0) { continue; }
    if (billows < 0.0) {
      let place = 3.0 * (point / (WARP_TILE * layer.feature_size) + vec3f(layer.warp_offsets.xy, 0.0));
      billows = textureSampleLevel(shape_texture, repeating, place, 0.0).r;
    }
    let inside = cell.strength * saturate(2.2 * (depth - 0.43 * (1.0 - billows))) * select(1.0, 0.8 + 0.2 * billows, cell.strength > 0.0);
    sum = max(sum, vec3f(inside, -inside, select(1.0, cell.growth, inside > 0.0)));
  }
  return sum;
}

/// A point is (x, z, altitude). Only a storm's or a clearing's edge varies with the altitude.
fn weather_at(layer: Layer, bias: f32, point: vec3f) -> Weather {
  let q = point.xy * layer.frequency;
  let large = textureSampleLevel(weather_texture, repeating, q / LARGE_WEATHER_TILE + layer.weather_offsets.xy, 0.0);
  let small = textureSampleLevel(weather_texture, repeating, turned(q) / SMALL_WEATHER_TILE + layer.weather_offsets.zw, 0.0);
  let local = local_weather(layer, point);
  // The map varies the type most between the pure ones, and never past a ceiling that the CPU knows.
  let weights = type_weights(mix(layer.kind + (large.g - 0.5) * layer.kind * (1.0 - layer.kind), 1.0, saturate(3.0 * local.x)));
  let relief = dot(weights, vec3f(1.2, 0.9, 1.0)) * (large.r - 0.5) + dot(weights, vec3f(0.3, 1.0, 2.4)) * (small.r - 0.5);
  let taper = dot(weights, vec3f(0.3, 0.8, mix(2.4, 1.1, small.g)));
  let heaped = 1.0 - weights.x;
  var potential = relief + bias;
  potential += saturate(2.5 * local.x) * max(CLOUD_EDGE + taper * (0.1 + 0.8 * local.x) - potential, 0.0);
  potential = mix(potential, min(potential, -0.3), local.y);
  // Rain falls from the wettest part of the map, and only where the cloud is deep.
  let wet = smoothstep(0.0, 0.3, 0.3 * large.b + 0.7 * small.b - 0.8 + 0.6 * layer.precipitation) * saturate(4.0 * layer.precipitation);
  let rain = max(wet, saturate(2.0 * local.x - 0.5) * (0.5 + 0.5 * small.b)) * smoothstep(0.27, 0.55, (potential - CLOUD_EDGE) / taper);
  let most = mix(0.65, CLOUD_EDGE, heaped) + taper * mix(0.7 + 0.25 * relief, 0.9, local.x);
  return Weather(profile_corners(weights), potential, most, taper, heaped, 1.0 / mix(1.0, local.z, local.x), rain);
}

/// A point's height in its column, from 0 at the base to 1 at the top.
fn height_in(layer: Layer, weather: Weather, altitude: f32) -> f32 {
  let height = (altitude - layer.base) / layer.thickness;
  return min(height, mix(STORM_FOOT, height, weather.squeeze));
}

/// Coverage at a height, before its ceiling.
fn raw_coverage(weather: Weather, height: f32) -> f32 {
  let rise = height / weather.profile.w;
  return min(weather.potential, weather.most) - weather.taper * rise * (0.45 + 0.55 * rise);
}

/// The ceiling makes every cloud meet the height profile at the same level, so that bases are flat.
fn local_coverage(weather: Weather, height: f32) -> f32 {
  return min(raw_coverage(weather, height), mix(0.85, 0.68, weather.heaped));
}

/// The rain at a point, from 0 to 1, out of all the layers over it.
fn rain_at(xz: vec2f, altitude: f32) -> f32 {
  var rain = 0.0;
  for (var index = 0u; index < field.count; index++) {
    let layer = field.layers[index];
    if ((index == 0u || layer.precipitation > 0.0) && altitude < layer.base + STORM_FOOT * layer.thickness) {
      rain = max(rain, weather_at(layer, coverage_bias[index], vec3f(xz, layer.base)).rain);
    }
  }
  return rain;
}
