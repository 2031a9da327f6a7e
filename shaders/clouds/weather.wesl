// The weather over a point: how much cloud its column holds, of what type, and whether it rains.
import package::common::frame::repeating;
import package::clouds::field::{Layer, coverage_bias, field, weather_texture};
import package::clouds::cells::cells_at;

/// Tile sizes, in feature sizes.
const LARGE_WEATHER_TILE = 160.0;
const SMALL_WEATHER_TILE = 25.9;
/// The cosine and sine of the turn between the two reads of a texture, which keeps them from ever realigning.
const TURN_COS = 0.8253356;
const TURN_SIN = 0.5646425;
/// Rain falls from this height in a layer.
const RAIN_HEIGHT = 0.2;
/// The local coverage at which cloud typically begins.
const CLOUD_EDGE = 0.4;

/// The two readings of the weather map, around 0.
struct Maps { large: vec4f, small: vec4f }

struct Weather {
  /// From 0 at the layer's base to 1 at its top.
  height: f32,
  /// The height profile's value.
  profile: f32,
  /// What the base noise is cut at: more gives more cloud.
  coverage: f32,
  /// 0 for a smooth sheet, and 1 for heaped cloud.
  heaped: f32,
  /// From 0 to 1: how strongly the cloud is rising.
  vigour: f32,
  /// Roughly, the metres of cloud overhead.
  overhead: f32,
  /// From 0 to 1: how laden with drops the cloud is, and how hard it rains.
  wet: f32,
  rain: f32,
  /// Smooth noises around 0, which vary the finer ones.
  warp: vec4f,
}

fn turned(xz: vec2f) -> vec2f {
  return vec2f(TURN_COS * xz.x - TURN_SIN * xz.y, TURN_SIN * xz.x + TURN_COS * xz.y);
}

fn height_in(layer: Layer, altitude: f32) -> f32 {
  return (altitude - layer.base) * layer.per_height;
}

/// The height profile is the first of these, less the second.
fn ramps_at(layer: Layer, height: f32) -> vec2f {
  return smoothstep(vec2f(0.0), vec2f(1.0), layer.ramps.xy * height + layer.ramps.zw);
}

fn maps_at(layer: Layer, xz: vec2f) -> Maps {
  let q = xz * layer.frequency;
  return Maps(
    textureSampleLevel(weather_texture, repeating, q / LARGE_WEATHER_TILE + layer.weather_offsets.xy, 0.0) - 0.5,
    textureSampleLevel(weather_texture, repeating, turned(q) / SMALL_WEATHER_TILE + layer.weather_offsets.zw, 0.0) - 0.5,
  );
}

/// A point is (x, z, altitude).
fn weather_from(layer: Layer, bias: f32, maps: Maps, point: vec3f) -> Weather {
  // The map's type makes separate towers in one region, and broad, flat cloud in the next.
  let relief = dot(layer.relief, vec2f(maps.large.a, maps.small.r * (1.0 + 1.1 * maps.large.g)));
  let taper = layer.taper * (1.0 - 0.6 * (maps.small.g + maps.large.g));
  let height = height_in(layer, point.z);
  let rise = (point.z - layer.base) / (layer.calm_ceiling - layer.base);
  let lost = taper * rise * (0.6 + 0.4 * rise);
  let ramps = ramps_at(layer, height);
  // Coverage stops short of filling the layer, so that a closed deck keeps its relief.
  let edge = 0.65 - 0.25 * layer.heaped;
  let free = relief + bias;
  var potential = min(free, min(mix(edge + taper * (0.52 + 0.4 * maps.large.a), free, 0.33), edge + 0.92 * taper));
  var weather = Weather(height, ramps.x - ramps.y, potential - lost, layer.heaped, 0.0, 0.0, 0.0, 0.0, vec4f(maps.small.gb, maps.large.gb));
  // Rain falls from the wettest part of the map, and only where the cloud is deep.
  weather.wet = smoothstep(0.0, 0.3, 0.3 * maps.large.b + 0.7 * maps.small.b - 0.3 + (0.4 + 0.5 * layer.precipitation) * layer.precipitation) * saturate(4.0 * layer.precipitation);
  weather.rain = weather.wet * smoothstep(0.3, 0.52, (potential - CLOUD_EDGE) / taper);
  weather.overhead = (layer.calm_ceiling - layer.base) * max(weather.coverage - CLOUD_EDGE, 0.0) / taper;
  if (layer.cells > 0u) {
    let cells = cells_at(layer, point);
    potential = mix(potential, max(potential, 1.0), cells.stormy);
    let tower = CLOUD_EDGE + 0.6 + cells.tower;
    weather.profile = max(weather.profile, ramps.x * saturate(4.0 * tower));
    weather.coverage = max(potential - lost, tower);
    weather.coverage = mix(weather.coverage, min(weather.coverage, -0.3), cells.cleared);
    weather.heaped = mix(weather.heaped, 1.0 - cells.icy, saturate(3.0 * tower));
    weather.overhead = max(weather.overhead, cells.overhead);
    weather.rain = max(weather.rain, saturate(2.0 * cells.stormy - 0.8) * (0.75 + 0.5 * maps.small.b)) * saturate(1.0 - 3.0 * cells.cleared);
    potential = mix(potential, 1.0 - 0.5 * cells.icy, saturate(3.0 * tower));
  }
  weather.vigour = saturate(2.0 * (potential - CLOUD_EDGE)) * saturate(5.0 * height - 0.5);
  return weather;
}

fn weather_at(layer: Layer, bias: f32, point: vec3f) -> Weather {
  return weather_from(layer, bias, maps_at(layer, point.xy), point);
}

/// The rain at a point, from 0 to 1, out of all the layers over it.
fn rain_at(xz: vec2f, altitude: f32) -> f32 {
  var rain = 0.0;
  for (var index = 0u; index < field.count; index++) {
    let layer = field.layers[index];
    if ((index == 0u || layer.precipitation > 0.0) && height_in(layer, altitude) < RAIN_HEIGHT) {
      rain = max(rain, weather_at(layer, coverage_bias[index], vec3f(xz, layer.base)).rain);
    }
  }
  return rain;
}
