// Reads the cloud shadow: nested maps around the camera, indexed by where a ray of the key light meets sea level.
// A texel holds the clouds' opacity along that ray, then the top and bottom of what it passed (in km, times the
// opacity, so that they filter), then its optical depth.
import constants::EARTH_RADIUS;
import package::common::frame::clamped;

const CASCADES = 4;
/// Each cascade is this many times as wide as the last.
const CASCADE_RATIO = 4.0;
/// The first cascade's width, in metres.
const FIRST_WIDTH = 9216.0;
/// A cascade is read out to this share of its width from the camera. The rest is room to scroll.
const USED_RADIUS = 0.44;

struct CloudShadowData {
  /// Each cascade's centre, from the camera.
  centres_x: vec4f,
  centres_z: vec4f,
  /// Metres towards the light for each metre of altitude.
  shear: vec2f,
  /// The lowest and highest altitude of any cloud.
  base: f32,
  top: f32,
  /// The share of the sky that is cloudy.
  cover: f32,
  /// The altitude from which there is no shadow: the top, or far below the ground when nothing casts one.
  ceiling: f32,
}

fn cascade_texel(map: texture_2d_array<f32>, data: CloudShadowData, foot: vec2f, cascade: i32, smoothed: bool) -> vec4f {
  if (cascade >= CASCADES) { return data.cover * vec4f(1.0, data.top / 1000.0, data.base / 1000.0, 20.0); }
  // Indexing a vector would branch.
  let chosen = vec4f(vec4i(0, 1, 2, 3) == vec4i(cascade));
  let uv = (foot - vec2f(dot(data.centres_x, chosen), dot(data.centres_z, chosen))) / (FIRST_WIDTH * exp2(2.0 * f32(cascade))) + 0.5;
  if (!smoothed) { return textureSampleLevel(map, clamped, uv, cascade, 0.0); }
  // Four taps round off the diamonds that bilinear filtering leaves.
  let reach = 0.35 / f32(textureDimensions(map).x);
  return 0.25 * (textureSampleLevel(map, clamped, uv + vec2f(reach, reach), cascade, 0.0)
    + textureSampleLevel(map, clamped, uv + vec2f(-reach, reach), cascade, 0.0)
    + textureSampleLevel(map, clamped, uv + vec2f(reach, -reach), cascade, 0.0)
    + textureSampleLevel(map, clamped, uv - vec2f(reach, reach), cascade, 0.0));
}

/// Each cascade fades into the next, and the last into the mean.
fn shadow_texel(map: texture_2d_array<f32>, data: CloudShadowData, xz: vec2f, altitude: f32, smoothed: bool) -> vec4f {
  // The Earth curves away under a low ray, which shortens its run to an altitude.
  let bend = 2.0 * max(altitude, 0.0) * dot(data.shear, data.shear) / EARTH_RADIUS;
  let foot = xz - data.shear * (2.0 * altitude / (1.0 + sqrt(1.0 + bend)));
  let level = 0.5 * log2(max(max(abs(foot.x), abs(foot.y)), 1.0) / (USED_RADIUS * FIRST_WIDTH));
  let cascade = max(ceil(level), 0.0);
  let texel = cascade_texel(map, data, foot, i32(cascade), smoothed);
  let fade = saturate(1.0 + (level - cascade) / 0.15);
  if (fade == 0.0) { return texel; }
  return mix(texel, cascade_texel(map, data, foot, i32(cascade) + 1, smoothed), fade);
}

/// The share of a texel's cloud that lies above an altitude.
fn share_above(texel: vec4f, altitude: f32) -> f32 {
  return saturate((texel.y - texel.x * altitude / 1000.0) / max(texel.y - texel.z, 1e-6));
}

/// The share of the key light that reaches a point: none lost above the clouds, part inside them, and all below.
fn shadow_transmittance(map: texture_2d_array<f32>, data: CloudShadowData, xz: vec2f, altitude: f32, smoothed: bool) -> f32 {
  if (altitude >= data.ceiling) { return 1.0; }
  let texel = shadow_texel(map, data, xz, altitude, smoothed);
  if (altitude <= data.base) { return 1.0 - texel.x; }
  let depth = texel.w / max(texel.x, 1e-4);
  return 1.0 - texel.x * (1.0 - exp(-depth * share_above(texel, altitude))) / max(1.0 - exp(-depth), 1e-4);
}

/// The optical depth of cloud between a point and the key light.
fn shadow_depth(map: texture_2d_array<f32>, data: CloudShadowData, xz: vec2f, altitude: f32) -> f32 {
  if (altitude >= data.ceiling) { return 0.0; }
  let texel = shadow_texel(map, data, xz, altitude, false);
  return texel.w * share_above(texel, altitude);
}
