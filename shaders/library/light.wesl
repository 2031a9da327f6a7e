// Natural light, in the units of the game's colours.
import package::common::frame::frame;
import package::common::maths::PI;
import package::lighting::daylight::{cloud_shadow, daylight_at, sky_reflection};

/// Towards the sun or the moon.
fn to_light() -> vec3f {
  return frame.key.xyz;
}

/// The share of that light which the clouds let through.
fn sunlit(position: vec3f) -> f32 {
  return cloud_shadow(position.xz, frame.altitude + position.y);
}

/// Its illuminance on a surface that faces it, under the air, the clouds and the fog.
fn direct_light(position: vec3f) -> vec3f {
  return daylight_at(position.xz, frame.altitude + position.y, vec3f(0.0, 1.0, 0.0)).direct / frame.opaque_scale;
}

/// The mean radiance that a surface gets from everywhere else. Times an albedo, it is a matte surface's colour.
fn ambient_light(position: vec3f, normal: vec3f) -> vec3f {
  return daylight_at(position.xz, frame.altitude + position.y, normal).diffuse / (PI * frame.opaque_scale);
}

/// The sky's radiance along a direction, as a surface of this perceptual roughness mirrors it.
fn reflected_light(position: vec3f, direction: vec3f, roughness: f32) -> vec3f {
  return sky_reflection(direction, roughness * roughness, frame.altitude + position.y) / frame.opaque_scale;
}
