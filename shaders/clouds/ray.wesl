// What the parts of a march share.
import package::common::earth::altitude_along;

struct MarchQuality {
  /// The most steps in a layer, and the most points of it that are lit: up to 4.
  steps: f32,
  points: f32,
  /// A step inside cloud, as a share of its distance.
  stride: f32,
  /// Scales every step: below 1 is finer.
  pace: f32,
  /// How many feature sizes away the detail noise is still read.
  detail_reach: f32,
}

struct Ray {
  /// Its altitude over the camera.
  start: f32,
  direction: vec3f,
  /// The distances between which it is marched.
  ends: vec2f,
  /// Whether it will be split, if it runs short of steps.
  splits: bool,
  /// From 0 to 1: for its steps, and for the points that are lit.
  jitter: vec2f,
  quality: MarchQuality,
}

/// The (x, z, altitude) at a distance.
fn point_on(ray: Ray, distance: f32) -> vec3f {
  return vec3f(ray.direction.xz * distance, altitude_along(ray.start, ray.direction.y, distance));
}
