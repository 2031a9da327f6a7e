// Cloud density (after Schneider 2015): the weather's height profile and coverage shape a base noise, which detail
// then erodes. Visible clouds, their shadows, the sky's light and probes all read this one function.
// A point is (x, z, altitude), which lays the textures' rows along the ground.
import package::common::frame::repeating;
import package::common::maths::remap;
import package::clouds::field::{Layer, detail_texture, shape_texture, strand_texture};
import package::clouds::weather::{Weather, turned, weather_at};

/// Tile sizes, in feature sizes.
const FIRST_TILE = 7.5;
const SECOND_TILE = 3.1607;
const DETAIL_TILE = 0.71;
const FINE_TILE = 0.173;
const STRAND_TILE = 19.0;
const FINE_STRAND_TILE = 7.1;
/// What stands in for a noise that is not read.
const MEAN_NOISE = 0.67;
/// Each tile is tilted by these slopes, so that a level plane never meets the same part of it twice.
const TILT_X = 0.1377;
const TILT_Z = 0.2236;
/// The most that the noises can add to `inside`.
const NOISE_REACH = 0.4;

struct Sample {
  /// How far inside cloud the point lies, in units of the base noise. It runs on smoothly through 0, so that it can be
  /// interpolated between samples.
  inside: f32,
  /// The same without the profile, whose steep edge would promise too long a step.
  clearance: f32,
  /// Cloud is whole where `inside` is 1 over this.
  firmness: f32,
}

/// Perlin–Worley noise, dilated by its Worley fbm. The base noise's texture holds this.
fn dilate(noise: vec4f) -> f32 {
  return remap(noise.r, dot(noise.gba, vec3f(0.625, 0.25, 0.125)) - 1.0);
}

fn in_features(layer: Layer, point: vec3f) -> vec3f {
  let level = point.xy * layer.frequency;
  return vec3f(level, point.z * layer.frequency.y + dot(level, vec2f(TILT_X, TILT_Z)));
}

/// The noises at a point, around 0: the base noise's two readings, and the detail's billows and shreds.
struct Noises { first: f32, second: f32, detail: vec2f }

/// Reads the noises, each as far as its `weights` is above 0: the base's two, then the detail's two. No read depends
/// on another, or on the weather, so they can all wait for memory together.
fn noises_at(layer: Layer, point: vec3f, weights: vec4f) -> Noises {
  let q = in_features(layer, point);
  let across = vec3f(turned(q.xy), q.z);
  var base = vec2f(MEAN_NOISE);
  var coarse = vec2f(0.5);
  var fine = vec2f(0.5);
  if (weights.x > 0.0) { base.x = textureSampleLevel(shape_texture, repeating, q / FIRST_TILE + layer.first_offset, 0.0).r; }
  if (weights.y > 0.0) { base.y = textureSampleLevel(shape_texture, repeating, across / SECOND_TILE + layer.second_offset, 0.0).r; }
  if (weights.z > 0.0) { coarse = textureSampleLevel(detail_texture, repeating, q / DETAIL_TILE + layer.detail_offset, 0.0).rg; }
  if (weights.w > 0.0) { fine = textureSampleLevel(detail_texture, repeating, across / FINE_TILE + layer.fine_offset, 0.0).rg; }
  return Noises(base.x - MEAN_NOISE, base.y - MEAN_NOISE, weights.z * (coarse - 0.5) + vec2f(0.4, 0.65) * weights.w * (fine - 0.5));
}

/// Wisps at the bottom turn to billows a fifth of the way up.
fn erosion_by(detail: f32, height: f32) -> f32 {
  return mix(detail, 1.0 - detail, saturate(5.0 * height));
}

fn shape_of(layer: Layer, weather: Weather, noises: Noises) -> Sample {
  // Lobes grow as the cloud rises, which keeps it on its base. Small ones cover some clouds, and leave others smooth.
  let noise = MEAN_NOISE + (1.0 - 0.8 * layer.fibre) * ((0.6 + 0.55 * weather.vigour) * noises.first + (0.36 + 0.22 * weather.vigour + 0.3 * weather.warp.y) * noises.second);
  // Cloud that has stopped rising is torn into shreds.
  let erosion = erosion_by(0.5 + noises.detail.r * (0.5 + 0.25 * weather.vigour), weather.height) + noises.detail.g * (1.3 - 1.1 * weather.vigour);
  // Coverage counts only so far, so that every cloud meets the height profile at one level, and bases are flat.
  let rest = min(weather.coverage, 0.85 - 0.17 * weather.heaped + 0.4 * weather.vigour) - 1.0 - (0.1 + 0.15 * weather.heaped) * erosion;
  // Rising towers have a crisp skin. Bases, scraps and sheets are soft.
  let firmness = 1.3 + saturate(3.5 * weather.coverage - 1.2) * (2.0 + weather.heaped * (20.0 * weather.vigour)) + 2.0 * weather.vigour;
  return Sample(noise * weather.profile + rest, -noise - rest, firmness);
}

/// The share of the layer's extinction where `inside` times `firmness` has this value.
fn filling(solidity: f32) -> f32 {
  return smoothstep(0.0, 1.0, solidity);
}

/// Its mean between two samples, from the integral of that curve. This finds a cloud's skin to within a small part
/// of a step, where taking each sample for its whole step would leave noise or slices.
fn mean_filling(a: f32, b: f32) -> f32 {
  let ends = vec2f(a, select(b, a + 2e-3, abs(b - a) < 2e-3));
  let u = saturate(ends);
  let integral = u * u * u * (1.0 - 0.5 * u) + max(ends - 1.0, vec2f(0.0));
  return (integral.y - integral.x) / (ends.y - ends.x);
}

/// How far fibres gather a sheer layer into a strand, around 0. `detail` fades its two readings.
fn strands_at(layer: Layer, weather: Weather, xz: vec2f, detail: vec2f) -> f32 {
  let q = xz / layer.feature_size;
  let coarse = textureSampleLevel(strand_texture, repeating, q / STRAND_TILE + layer.strand_offsets.xy + 0.1 * weather.warp.xy, 0.0).r;
  let fine = textureSampleLevel(strand_texture, repeating, turned(q) / FINE_STRAND_TILE + layer.strand_offsets.zw + 0.3 * weather.warp.yx, 0.0).r;
  return layer.fibre * dot(detail, vec2f(1.0, 0.6) * (vec2f(coarse, fine) - 0.5));
}

/// Extinction per metre. The cheap path has a `detail` of 0.
fn extinction_at(layer: Layer, bias: f32, point: vec3f, detail: vec2f) -> f32 {
  let weather = weather_at(layer, bias, point);
  if (shape_of(layer, weather, Noises()).inside < -NOISE_REACH) { return 0.0; }
  let sample = shape_of(layer, weather, noises_at(layer, point, vec4f(1.0, 1.0, detail * f32(1u - layer.sheer))));
  var strands = 0.0;
  if (layer.sheer == 1u) { strands = strands_at(layer, weather, point.xy, detail); }
  return layer.extinction * filling((sample.inside + 0.22 * strands) * sample.firmness) * exp2(2.5 * strands);
}
