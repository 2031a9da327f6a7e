// Lights a see-through mesh as the deferred pass would, and puts the water, air and clouds before it. Each fragment is
// worked out as if it were opaque, and then blended, which is exact for whatever lies in front of it.
import package::common::frame::{frame, depth_at, pixel_uv};
import package::common::maths::{PI, storable};
import package::common::panorama::azimuth_u;
import package::geometry::instance::{Corner, Fragment, base_color, place_corner, surface_of};
import package::lighting::daylight::{daylight_at, sky_radiance};
import package::lighting::lamp::{Lamp, depth_slice, lamp_search};
import package::lighting::lamp_masks::LampGrid;
import package::lighting::mesh_shadow::MeshShadowData;
import package::lighting::shade::{natural_light, one_lamp, shading_of, white_level};
import package::sky::veil::veil;
import package::water::optics::{WATER_INDEX, fresnel};
import package::water::surface::sees_underside;
import package::water::volume::entering;

/// The water that the camera is in, or else the first in view. Its level is from the camera.
struct Immersion { extinction: vec3f, level: f32, attenuation: vec3f, around_eye: u32, deep_albedo: vec3f }

@group(1) @binding(0) var opaque_depth: texture_depth_2d;
@group(1) @binding(1) var water_depth: texture_depth_2d;
@group(1) @binding(2) var sways: texture_2d<u32>;
@group(1) @binding(3) var haze: texture_3d<f32>;
@group(1) @binding(4) var clouds: texture_2d<f32>;
@group(1) @binding(5) var cloud_depths: texture_2d<f32>;
@group(1) @binding(6) var<uniform> grid: LampGrid;
@group(1) @binding(7) var<storage, read> lamps: array<Lamp>;
@group(1) @binding(8) var<storage, read> masks: array<u32>;
@group(1) @binding(9) var shadow_map: texture_depth_2d_array;
@group(1) @binding(10) var<uniform> shadows: MeshShadowData;
@group(1) @binding(11) var<uniform> water: Immersion;

@vertex
fn place(corner: Corner) -> Fragment {
  return place_corner(corner);
}

@fragment
fn blend(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let base = base_color(in);
  let stored = surface_of(in, base.rgb, front, white_level());
  let pixel = vec2u(in.clip.xy);
  let surface_depth = depth_at(water_depth, pixel);
  let beyond = in.clip.z < surface_depth;
  let from_below = water.around_eye == 1u && select(water.level > 0.0, sees_underside(sways, pixel), surface_depth > 0.0);
  // From below, the surface hides what is over it.
  if (in.clip.z < depth_at(opaque_depth, pixel) || (beyond && from_below)) { discard; return vec4f(0.0); }

  let surface = shading_of(stored, in.position);
  var color = natural_light(shadow_map, shadows, stored, surface, in.position);
  if (grid.count > 0u) {
    let slice = depth_slice(in.position, grid.slices_per_octave);
    let search = lamp_search(pixel, slice, grid.ranges[slice >> 1u], grid.columns, grid.words);
    for (var word = search.x; word <= search.y; word++) {
      for (var bits = masks[search.z + word] & masks[search.w + word]; bits != 0u; bits &= bits - 1u) {
        color += one_lamp(shadow_map, lamps[32u * word + firstTrailingBit(bits)], surface, in.position);
      }
    }
  }

  var alpha = base.a;
  var in_air = length(in.position);
  if (beyond || from_below) {
    let share = select(0.0, in.clip.z / surface_depth, beyond);
    let depth = max(select(water.level, in.position.y * share, beyond) - in.position.y, 0.0);
    let rise = depth * inverseSqrt(1.0 - (1.0 - surface.view.y * surface.view.y) / (WATER_INDEX * WATER_INDEX));
    let through = exp(-water.extinction * select(in_air, max(rise, 0.3 * in_air * (1.0 - share)), beyond));
    // The picture already shows the water, waves and all. So the fragment fades out, and supplies the water's own
    // light only for the colours that fade faster.
    let clearest = max(max(through.r, through.g), max(through.b, 1e-9));
    let light = daylight_at(in.position.xz, frame.altitude + water.level, vec3f(0.0, 1.0, 0.0));
    let deep = water.deep_albedo * (entering(light) + light.diffuse) * (WATER_INDEX * WATER_INDEX / PI);
    color = mix(deep, color * exp(-water.attenuation * depth), through / clearest);
    if (beyond) {
      color = mix(color / (WATER_INDEX * WATER_INDEX), sky_radiance(azimuth_u(-surface.view), abs(surface.view.y), 0.1), fresnel(surface.view.y));
    }
    alpha *= clearest;
    in_air *= share;
  }
  if (!from_below) { color = veil(haze, clouds, cloud_depths, color, pixel_uv(pixel), -surface.view.y, in_air); }
  return vec4f(storable(color) * alpha, alpha);
}
