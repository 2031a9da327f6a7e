// Light within the water: daylight dims on its way down, and some of it is scattered into each ray.
import package::common::frame::frame;
import package::common::maths::PI;
import package::lighting::daylight::Daylight;
import package::water::caustics::caustics;
import package::water::field::sea;
import package::water::optics::{WATER_INDEX, fresnel};

/// The key light's illuminance on a level plane just under the surface.
fn entering(light: Daylight) -> vec3f {
  return light.direct * saturate(frame.key.y) * (1.0 - fresnel(frame.key.y));
}

/// Metres towards the key light for each metre of rise, under water.
fn refracted_shear() -> vec2f {
  let across = frame.key.xz / WATER_INDEX;
  return across * inverseSqrt(1.0 - dot(across, across));
}

/// The radiance of deep water, as seen from the air.
fn deep_radiance(light: Daylight) -> vec3f {
  return sea.deep_albedo * (entering(light) + light.diffuse) / PI;
}

/// A surface that was lit as if in the air, as it is lit at its place under water. `blur` is a pixel's size there.
fn submerge(color: vec3f, position: vec3f, light: Daylight, blur: f32) -> vec3f {
  let depth = max(sea.level - position.y, 0.0);
  let direct = entering(light);
  var focused = vec3f(1.0);
  if (sea.chop_variance > 0.0 && direct.g > 0.0) {
    focused += (caustics(position.xz + refracted_shear() * depth, depth, blur) - 1.0) * direct / (direct + light.diffuse + 1e-12);
  }
  return color * focused * exp(-sea.attenuation * depth);
}
