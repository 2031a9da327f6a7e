// Lights a see-through mesh as the deferred pass would, and puts the water, air and clouds before it.
import package::common::frame::{frame, opaque_at};
import package::geometry::instance::{Corner, Fragment, UNLIT, base_color, has, place_corner, surface_of};
import package::lighting::lamp::{Lamps, depth_slice, strips_of};
import package::lighting::mesh_shadow::MeshShadowData;
import package::lighting::shade::{natural_light, one_lamp, shading_of, white_level};
import package::water::immersion::{Immersion, see_through_surroundings};

@group(1) @binding(0) var opaque_depth: texture_depth_2d;
@group(1) @binding(1) var water_depth: texture_depth_2d;
@group(1) @binding(2) var sways: texture_2d<u32>;
@group(1) @binding(3) var haze: texture_3d<f32>;
@group(1) @binding(4) var clouds: texture_2d<f32>;
@group(1) @binding(5) var cloud_depths: texture_2d<f32>;
@group(1) @binding(6) var<storage, read> lamps: Lamps;
@group(1) @binding(7) var<storage, read> masks: array<u32>;
@group(1) @binding(8) var shadow_map: texture_depth_2d_array;
@group(1) @binding(9) var<uniform> shadows: MeshShadowData;
@group(1) @binding(10) var<uniform> immersion: Immersion;

@vertex
fn place(corner: Corner) -> Fragment {
  return place_corner(corner);
}

@fragment
fn blend(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let base = base_color(in);
  let stored = surface_of(in, base.rgb, front, white_level());
  let pixel = vec2u(in.clip.xy);
  if (in.clip.z < opaque_at(opaque_depth, pixel)) { discard; return vec4f(0.0); }

  let surface = shading_of(stored, in.position);
  var color = stored.emission * frame.pre_exposure;
  if (!has(UNLIT)) { color = natural_light(shadow_map, shadows, stored, surface, in.position); }
  if (!has(UNLIT) && lamps.count > 0u) {
    let words = lamps.words[depth_slice(dot(in.position, frame.forward))];
    let strips = strips_of(pixel, lamps.strips);
    for (var word = words.x; word < words.y; word++) {
      for (var bits = masks[strips.x + word] & masks[strips.y + word]; bits != 0u; bits &= bits - 1u) {
        color += one_lamp(shadow_map, lamps.all[32u * word + firstTrailingBit(bits)], surface, in.position);
      }
    }
  }
  let seen = see_through_surroundings(water_depth, sways, haze, clouds, cloud_depths, immersion, vec4f(color, base.a), in.position, pixel);
  return vec4f(seen.rgb * seen.a, seen.a);
}
