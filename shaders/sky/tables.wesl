// Reads the atmosphere's tables, and integrates scattered light from them.
import constants::EARTH_RADIUS;
import package::common::frame::{frame, clamped};
import package::common::maths::opacity_of;
import package::common::earth::{altitude_along, horizon_distance, horizon_mu, local_mu, shell_crossings};
import package::common::panorama::table_coordinate;
import package::sky::medium::{AIR_TOP, AIRGLOW, Medium, medium_seen, phases};

const TRANSMITTANCE_WIDTH = 256;
const TRANSMITTANCE_HEIGHT = 64;
const SCATTERING_WIDTH = 96;
const SCATTERING_HEIGHT = 16;
/// Radians.
const SUN_RADIUS = 0.004654;

/// The transmittance to space, in Bruneton's mapping by the distance to the top of the air.
fn transmittance_to_space(table: texture_2d<f32>, altitude: f32, mu: f32) -> vec3f {
  let height = clamp(altitude, 0.0, AIR_TOP - 1.0);
  let rho = horizon_distance(height);
  let reach = horizon_distance(AIR_TOP);
  let shortest = AIR_TOP - height;
  let x = (shell_crossings(height, mu, AIR_TOP).y - shortest) / (rho + reach - shortest);
  let uv = vec2f(table_coordinate(x, TRANSMITTANCE_WIDTH), table_coordinate(rho / reach, TRANSMITTANCE_HEIGHT));
  return textureSampleLevel(table, clamped, uv, 0.0).rgb;
}

/// The share of a light that reaches an altitude, with as much of its disc as is above the horizon there.
fn light_transmittance(table: texture_2d<f32>, altitude: f32, mu: f32) -> vec3f {
  let risen = smoothstep(-SUN_RADIUS, SUN_RADIUS, mu - horizon_mu(max(altitude, 0.0)));
  return transmittance_to_space(table, altitude, mu) * risen;
}

/// The sky's mean radiance around a point for a light of 1 lx. The table holds logarithms, and crowds its columns
/// near the horizon, because twilight fades by ten every 2.5°.
fn mean_sky_radiance(table: texture_2d<f32>, altitude: f32, mu: f32) -> vec3f {
  let x = table_coordinate(0.5 + 0.5 * sign(mu) * sqrt(abs(mu)), SCATTERING_WIDTH);
  let y = table_coordinate(sqrt(saturate(altitude / AIR_TOP)), SCATTERING_HEIGHT);
  return exp2(textureSampleLevel(table, clamped, vec2f(x, y), 0.0).rgb);
}

/// The mean radiance of a clear sky around a point, from sun, moon and airglow.
fn clear_ambient(scattering: texture_2d<f32>, point: vec3f, altitude: f32) -> vec3f {
  var sum = 0.5 * AIRGLOW * frame.pre_exposure;
  sum += frame.sun.w * mean_sky_radiance(scattering, altitude, local_mu(point, altitude, frame.sun.xyz));
  if (frame.moon.w > 0.0) {
    sum += frame.moon.w * mean_sky_radiance(scattering, altitude, local_mu(point, altitude, frame.moon.xyz));
  }
  return sum;
}

/// Light from one source that a metre of air scatters once, into the ray along `direction`.
fn scattered_once(table: texture_2d<f32>, medium: Medium, point: vec3f, altitude: f32, direction: vec3f, light: vec4f) -> vec3f {
  if (light.w == 0.0) { return vec3f(0.0); }
  let phase = phases(dot(direction, light.xyz));
  let arriving = light.w * light_transmittance(table, altitude, local_mu(point, altitude, light.xyz));
  return arriving * (medium.rayleigh * phase.x + medium.mie * phase.y);
}

struct Scattered {
  radiance: vec3f,
  /// The part of it that is scattered only once, and that a shadow would remove.
  direct: vec3f,
  transmittance: vec3f,
}

/// A clear sky's light along a ray from an altitude over the camera, as far as `limit` or the top of the air.
fn scatter_clear_air(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, start: f32, direction: vec3f, limit: f32, steps: f32) -> Scattered {
  let span = clamp(shell_crossings(start, direction.y, AIR_TOP), vec2f(0.0), vec2f(limit));
  // Steps crowd around the ray's lowest point, where the air is thickest.
  let lowest = clamp(-(EARTH_RADIUS + start) * direction.y, span.x, span.y);
  let first = -sqrt(lowest - span.x);
  let stride = (sqrt(span.y - lowest) - first) / steps;
  var result = Scattered(vec3f(0.0), vec3f(0.0), vec3f(1.0));
  for (var i = 0.5; i < steps; i += 1.0) {
    let root = first + stride * (i + vec3f(-0.5, 0.0, 0.5));
    let t = lowest + root * abs(root);
    let altitude = altitude_along(start, direction.y, t.y);
    let point = direction * t.y + vec3f(0.0, start, 0.0);
    let medium = medium_seen(altitude);
    let direct = scattered_once(transmittance, medium, point, altitude, direction, frame.sun)
      + scattered_once(transmittance, medium, point, altitude, direction, frame.moon);
    let depth = medium.extinction * (t.z - t.x);
    let weight = result.transmittance * opacity_of(depth) / medium.extinction;
    result.direct += weight * direct;
    result.radiance += weight * (direct + (medium.rayleigh + medium.mie) * clear_ambient(scattering, point, altitude));
    result.transmittance *= exp(-depth);
  }
  return result;
}

/// The radiance of a clear sky, without the discs and stars beyond it.
fn clear_sky(transmittance: texture_2d<f32>, scattering: texture_2d<f32>, start: f32, direction: vec3f, steps: f32) -> vec3f {
  let air = scatter_clear_air(transmittance, scattering, start, direction, 1e9, steps);
  return air.radiance + air.transmittance * AIRGLOW * frame.pre_exposure;
}
