// Draws each pixel that shows no water: the sky with its clouds; or an opaque surface or bare ground, behind air and clouds.
import package::common::frame::{frame, depth_at, opaque_at, opaque_light, outside, panoramic, pixel_uv, surface_position, view_ray, clamped, woven};
import package::common::maths::{PI, storable};
import package::common::earth::shell_crossings;
import package::common::panorama::panorama_uv;
import package::sky::medium::{GROUND_ALBEDO, eye_altitude};
import package::sky::tables::transmittance_to_space;
import package::sky::heavens::{moon_disc, stars, sun_disc};
import package::sky::veil::{sky_shading, veil};
import package::lighting::daylight::{daylight_at, transmittance_table};
import package::water::wet::wetness;

struct BackgroundData {
  star_rotation: vec4f,
  /// 0 while daylight drowns the stars.
  starry: u32,
  /// 0 when there are no surfaces in view, and when there is no cloud or fog. Their textures are then not read.
  surfaces: u32,
  uneven: u32,
  /// The horizon's cosine from the zenith, and the rows of the sky's table.
  horizon: f32,
  rows: u32,
}

@group(1) @binding(0) var<uniform> data: BackgroundData;
@group(1) @binding(1) var opaque_depth: texture_depth_2d;
@group(1) @binding(2) var water_depth: texture_depth_2d;
@group(1) @binding(3) var sky_view: texture_2d_array<f32>;
@group(1) @binding(4) var haze: texture_3d<f32>;
@group(1) @binding(5) var clouds: texture_2d<f32>;
@group(1) @binding(6) var cloud_depths: texture_2d<f32>;
@group(1) @binding(7) var output: texture_storage_2d<rgba16float, write>;
@group(1) @binding(8) var opaque_color: texture_2d<f32>;

/// Cosine of 5°: nothing of a disc lies further from its centre, even in a very coarse picture.
const NEAR_DISC = 0.996;

fn beyond_air(direction: vec3f) -> vec3f {
  if (data.starry == 0u && max(dot(direction, frame.sun.xyz), dot(direction, frame.moon.xyz)) < NEAR_DISC) { return vec3f(0.0); }
  let pixel = 2.0 * frame.tan_half.y / frame.size.y;
  let moon = moon_disc(direction, pixel);
  var behind = vec3f(sun_disc(direction, pixel));
  if (data.starry == 1u) { behind += stars(direction, data.star_rotation, pixel) * (1.0 - moon.y); }
  return (behind + moon.x) * transmittance_to_space(transmittance_table, eye_altitude(), direction.y);
}

/// The sky or the ground with no cloud or fog.
fn clear_color(direction: vec3f) -> vec3f {
  let side = select(-1.0, 1.0, direction.y >= data.horizon);
  let uv = panorama_uv(direction * vec3f(1.0, side, 1.0), data.rows, side * data.horizon);
  return textureSampleLevel(sky_view, panoramic, uv, u32(side < 0.0), 0.0).rgb;
}

fn sky_color(uv: vec2f, direction: vec3f) -> vec3f {
  let shading = sky_shading(haze, uv);
  let cloud = textureSampleLevel(clouds, clamped, uv, 0.0);
  // A half float cannot hold the opacity that would hide the sun, so the last step of it is counted as whole.
  let sharp = saturate(0.998 - cloud.a) / 0.998;
  return clear_color(direction) * shading.rgb * (1.0 - cloud.a) + beyond_air(direction) * shading.a * sharp + cloud.rgb;
}

fn ground_color(uv: vec2f, direction: vec3f) -> vec3f {
  let distance = shell_crossings(eye_altitude(), direction.y, 0.0).x;
  let light = daylight_at(direction.xz * distance, 0.0, vec3f(0.0, 1.0, 0.0));
  let color = GROUND_ALBEDO / PI * (light.direct * saturate(frame.key.y) + light.diffuse);
  return veil(haze, clouds, cloud_depths, color, uv, direction.y, distance);
}

fn surface_color(pixel: vec2u, depth: f32) -> vec3f {
  let position = surface_position(pixel, depth);
  let distance = length(position);
  return veil(haze, clouds, cloud_depths, opaque_light(opaque_color, pixel) * wetness(position), pixel_uv(pixel), position.y / distance, distance);
}

fn open_color(uv: vec2f) -> vec3f {
  let direction = normalize(view_ray(uv));
  var color: vec3f;
  if (data.uneven == 0u) {
    color = clear_color(direction);
    if (direction.y >= data.horizon) { color += beyond_air(direction); }
  } else if (direction.y >= data.horizon) {
    color = sky_color(uv, direction);
  } else {
    color = ground_color(uv, direction);
  }
  return color;
}

@compute @workgroup_size(64, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = woven(id);
  var depths = vec2f(0.0);
  if (data.surfaces == 1u) { depths = vec2f(opaque_at(opaque_depth, pixel), depth_at(water_depth, pixel)); }
  if (outside(pixel) || depths.y > depths.x) { return; }
  var color: vec3f;
  if (depths.x > 0.0) { color = surface_color(pixel, depths.x); } else { color = open_color(pixel_uv(pixel)); }
  textureStore(output, pixel, vec4f(storable(color), f32(depths.x == 0.0)));
}
