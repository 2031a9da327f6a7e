// Lights each pixel of the G-buffer: key light, sky, lamps and emission, on a surface that the rain may have wet.
import package::common::frame::{frame, depth_at, outside, surface_position, woven};
import package::common::maths::storable;
import package::clouds::field::field;
import package::clouds::weather::rain_at;
import package::geometry::surface::{Paint, Surface, unpack_normal, unpack_surface};
import package::lighting::brdf::Shading;
import package::lighting::lamp::{Lamps, strips_of};
import package::lighting::lamp_tile::{END_LEFT, FIRST_LEFT, MOST_NAMED, NAMED, NAMES, TILE_HEIGHT, TILE_WIDTH, UNNAMED, list_start};
import package::lighting::mesh_shadow::MeshShadowData;
import package::lighting::occlusion::openness;
import package::lighting::shade::{natural_light, one_lamp, shading_of, unshadowed_lamp};

@group(1) @binding(0) var surfaces: texture_2d<u32>;
@group(1) @binding(1) var emissions: texture_2d<u32>;
@group(1) @binding(2) var depths: texture_depth_2d;
@group(1) @binding(3) var<storage, read> lamps: Lamps;
@group(1) @binding(4) var<storage, read> masks: array<u32>;
@group(1) @binding(5) var shadow_map: texture_depth_2d_array;
@group(1) @binding(6) var<uniform> shadows: MeshShadowData;
@group(1) @binding(7) var occlusion: texture_2d<u32>;
@group(1) @binding(8) var output: texture_storage_2d<rgba16float, write>;
@group(1) @binding(9) var<storage, read> lists: array<u32>;
@group(1) @binding(10) var<storage, read> paints: array<Paint>;

fn surface_at(pixel: vec2u, bits: vec2u) -> Surface {
  if (bits.y != 0u) { return unpack_surface(bits, textureLoad(emissions, pixel, 0).x); }
  let paint = paints[bits.x >> 22u];
  return Surface(paint.color, paint.roughness, unpack_normal(bits.x), paint.metallic, vec3f(0.0), 1.0);
}

/// The light of the lamps that a list names. A software adapter runs a `for` loop's body once more than it says, and
/// is fastest with four lamps at a time and no branch among them.
fn named_lamps(list: u32, surface: Shading, position: vec3f) -> vec3f {
  let named = min(lists[list + NAMED], MOST_NAMED);
  let unnamed = ~lists[list + UNNAMED];
  var sum = vec3f(0.0);
  var i = 0u;
  loop {
    let four = (vec2u(lists[list + NAMES + i / 2u], lists[list + NAMES + i / 2u + 1u]).xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    let light = mat4x3f(
      unshadowed_lamp(lamps.all[four.x], surface, position),
      unshadowed_lamp(lamps.all[four.y], surface, position),
      unshadowed_lamp(lamps.all[four.z], surface, position),
      unshadowed_lamp(lamps.all[four.w], surface, position),
    );
    sum += light * vec4f((i + vec4u(0u, 1u, 2u, 3u) < vec4u(named)) & (four < vec4u(unnamed)));
    i += 4u;
    if (i >= named) { break; }
  }
  return sum;
}

/// The light of those that it leaves to the masks.
fn other_lamps(list: u32, corner: vec2u, surface: Shading, position: vec3f) -> vec3f {
  let strips = strips_of(corner, lamps.strips);
  var sum = vec3f(0.0);
  for (var word = ~lists[list + FIRST_LEFT]; word < lists[list + END_LEFT]; word++) {
    for (var bits = masks[strips.x + word] & masks[strips.y + word]; bits != 0u; bits &= bits - 1u) {
      let index = 32u * word + firstTrailingBit(bits);
      if (index >= ~lists[list + UNNAMED] || lamps.all[index].shadow != 0.0) { sum += one_lamp(shadow_map, lamps.all[index], surface, position); }
    }
  }
  return sum;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let corner = woven(group * vec3u(TILE_WIDTH, TILE_HEIGHT, 1u));
  let pixel = corner + local.xy;
  let depth = depth_at(depths, pixel);
  // Read before any branch, so that the loads overlap.
  let bits = textureLoad(surfaces, pixel, 0).xy;
  let list = list_start(corner, lamps.strips.x);
  let named = lists[list + NAMED];
  let left = lists[list + END_LEFT];
  if (outside(pixel) || depth == 0.0) { return; }
  let position = surface_position(pixel, depth);
  var stored = surface_at(pixel, bits);
  stored.occlusion *= openness(occlusion, pixel, depth);
  if (field.rain_top > 0.0) {
    // Rain reaches neither undersides nor the sea bed. Water in the pores of a rough surface traps light, and a film
    // of it, which lies best on the level, shines.
    let altitude = frame.altitude + position.y;
    let wet = saturate(4.0 * rain_at(position.xz, altitude)) * saturate(0.7 + stored.normal.y) * saturate(1.0 + 3.0 * altitude);
    stored.color *= 1.0 - 0.5 * wet * stored.roughness * (1.0 - stored.metallic);
    stored.roughness *= 1.0 - wet * (0.5 + 0.3 * saturate(stored.normal.y));
  }
  let surface = shading_of(stored, position);
  var color = natural_light(shadow_map, shadows, stored, surface, position);
  if (named > 0u) { color += named_lamps(list, surface, position); }
  if (left > 0u) { color += other_lamps(list, corner, surface, position); }
  textureStore(output, pixel, vec4f(storable(color), 1.0));
}
