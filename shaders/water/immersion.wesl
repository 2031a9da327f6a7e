// Puts the water, air and clouds before a see-through thing. It is worked out as if it were opaque, and is blended
// afterwards, which is exact for whatever lies in front of it.
import package::common::frame::{frame, depth_at, pixel_uv};
import package::common::maths::{PI, storable};
import package::common::panorama::azimuth_u;
import package::lighting::daylight::{daylight_at, sky_radiance};
import package::sky::veil::veil;
import package::water::optics::{WATER_INDEX, fresnel};
import package::water::surface::sees_underside;
import package::water::volume::entering;

/// The water that the camera is in, or else the first in view. Its level is from the camera.
struct Immersion { extinction: vec3f, level: f32, attenuation: vec3f, around_eye: u32, deep_albedo: vec3f }

/// Takes a thing's light and opacity, and returns them as the eye gets them. Neither is premultiplied.
fn see_through_surroundings(water_depth: texture_depth_2d, sways: texture_2d<u32>, haze: texture_3d<f32>, clouds: texture_2d<f32>, cloud_depths: texture_2d<f32>,
    water: Immersion, thing: vec4f, position: vec3f, pixel: vec2u) -> vec4f {
  let surface_depth = depth_at(water_depth, pixel);
  let own_depth = frame.near / dot(position, frame.forward);
  let beyond = own_depth < surface_depth;
  let from_below = water.around_eye == 1u && select(water.level > 0.0, sees_underside(sways, pixel), surface_depth > 0.0);
  // From below, the surface hides what is over it.
  if (beyond && from_below) { return vec4f(0.0); }

  var color = thing.rgb;
  var alpha = thing.a;
  var in_air = length(position);
  let view = -position / in_air;
  if (beyond || from_below) {
    let share = select(0.0, own_depth / surface_depth, beyond);
    let depth = max(select(water.level, position.y * share, beyond) - position.y, 0.0);
    let rise = depth * inverseSqrt(1.0 - (1.0 - view.y * view.y) / (WATER_INDEX * WATER_INDEX));
    let through = exp(-water.extinction * select(in_air, max(rise, 0.3 * in_air * (1.0 - share)), beyond));
    // The picture already shows the water, waves and all. So the thing fades out, and supplies the water's own
    // light only for the colours that fade faster.
    let clearest = max(max(through.r, through.g), max(through.b, 1e-9));
    let light = daylight_at(position.xz, frame.altitude + water.level, vec3f(0.0, 1.0, 0.0));
    let deep = water.deep_albedo * (entering(light) + light.diffuse) * (WATER_INDEX * WATER_INDEX / PI);
    color = mix(deep, color * exp(-water.attenuation * depth), through / clearest);
    if (beyond) {
      color = mix(color / (WATER_INDEX * WATER_INDEX), sky_radiance(azimuth_u(-view), abs(view.y), 0.1), fresnel(view.y));
    }
    alpha *= clearest;
    in_air *= share;
  }
  if (!from_below) { color = veil(haze, clouds, cloud_depths, color, pixel_uv(pixel), -view.y, in_air); }
  return vec4f(storable(color), alpha);
}
