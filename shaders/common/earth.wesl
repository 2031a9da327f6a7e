// The round Earth, whose centre lies under the camera. Everything is written in altitudes and never in radii,
// which f32 holds only to half a metre.
import constants::EARTH_RADIUS;

const NO_HIT = 1e9;

/// The altitude of a point that is `y` above the plane of the sea, and sqrt(`across_squared`) from the camera's axis.
fn altitude_of(across_squared: f32, y: f32) -> f32 {
  let excess = across_squared + y * (2.0 * EARTH_RADIUS + y);
  return excess / (sqrt(EARTH_RADIUS * EARTH_RADIUS + excess) + EARTH_RADIUS);
}

/// The altitude after `distance` along a ray whose cosine from the zenith is `mu`.
fn altitude_along(start: f32, mu: f32, distance: f32) -> f32 {
  return altitude_of(distance * distance * (1.0 - mu * mu), start + mu * distance);
}

/// The cosine from the local zenith of a direction, at a point given as for `altitude_of`.
fn local_mu(point: vec3f, altitude: f32, direction: vec3f) -> f32 {
  return (dot(point, direction) + EARTH_RADIUS * direction.y) / (EARTH_RADIUS + altitude);
}

fn horizon_distance(altitude: f32) -> f32 {
  return sqrt(altitude * (2.0 * EARTH_RADIUS + altitude));
}

fn horizon_mu(altitude: f32) -> f32 {
  return -horizon_distance(altitude) / (EARTH_RADIUS + altitude);
}

/// Where a ray sinks below an altitude, and where it rises above it again. A ray that stays above gives its lowest
/// point twice. Either may lie behind the start.
fn shell_crossings(start: f32, mu: f32, shell: f32) -> vec2f {
  let lowest = -(EARTH_RADIUS + start) * mu;
  let product = (start - shell) * (2.0 * EARTH_RADIUS + start + shell);
  let discriminant = lowest * lowest - product;
  if (discriminant <= 0.0) { return vec2f(lowest); }
  // The root of larger size has no cancellation, and gives the other by division.
  let large = lowest + select(-1.0, 1.0, lowest >= 0.0) * sqrt(discriminant);
  return vec2f(min(large, product / large), max(large, product / large));
}

/// The distance to sea level, or NO_HIT.
fn ground_distance(start: f32, mu: f32) -> f32 {
  return select(NO_HIT, shell_crossings(start, mu, 0.0).x, mu < horizon_mu(start));
}
