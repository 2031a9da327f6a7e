// Lights each pixel of the G-buffer: key light, sky, lamps and emission, on a surface that the rain may have wet.
import package::common::frame::{frame, depth_at, outside, surface_position};
import package::common::maths::storable;
import package::clouds::field::field;
import package::clouds::weather::rain_at;
import package::geometry::surface::unpack_surface;
import package::lighting::lamp::{Lamp, depth_slice, lamp_search};
import package::lighting::lamp_masks::LampGrid;
import package::lighting::lamp_tile::{TILE_HEIGHT, TILE_WIDTH, note_depth, reaches_tile, reaching, tile_depths, words};
import package::lighting::mesh_shadow::MeshShadowData;
import package::lighting::occlusion::openness;
import package::lighting::shade::{natural_light, one_lamp, shading_of};

@group(1) @binding(0) var surfaces: texture_2d<u32>;
@group(1) @binding(1) var emissions: texture_2d<u32>;
@group(1) @binding(2) var depths: texture_depth_2d;
@group(1) @binding(3) var<uniform> grid: LampGrid;
@group(1) @binding(4) var<storage, read> lamps: array<Lamp>;
@group(1) @binding(5) var<storage, read> masks: array<u32>;
@group(1) @binding(6) var shadow_map: texture_depth_2d_array;
@group(1) @binding(7) var<uniform> shadows: MeshShadowData;
@group(1) @binding(8) var occlusion: texture_2d<u32>;
@group(1) @binding(9) var output: texture_storage_2d<rgba16float, write>;

/// Threads that look for lamps, a word at a time.
const SEEKERS = 32u;

fn find_lamps(tile: vec2u, thread: u32) {
  let span = tile_depths();
  let corner = tile * vec2u(TILE_WIDTH, TILE_HEIGHT);
  let slices = vec2u(depth_slice(frame.forward * span.x, grid.slices_per_octave), depth_slice(frame.forward * span.y, grid.slices_per_octave));
  let search = lamp_search(corner, slices.x, grid.ranges[slices.x >> 1u], grid.columns, grid.words);
  let last = lamp_search(corner, slices.y, grid.ranges[slices.y >> 1u], grid.columns, grid.words).y;
  for (var word = search.x + thread; word <= last; word += SEEKERS) {
    var kept = 0u;
    for (var bits = masks[search.z + word] & masks[search.w + word]; bits != 0u; bits &= bits - 1u) {
      kept |= u32(reaches_tile(lamps[32u * word + firstTrailingBit(bits)], tile, span)) << firstTrailingBit(bits);
    }
    reaching[word] = kept;
  }
  if (thread == 0u) { words = vec2u(search.x, last + 1u); }
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
  let depth = select(depth_at(depths, id.xy), 0.0, outside(id.xy));
  if (grid.count > 0u) {
    note_depth(depth);
    workgroupBarrier();
    if (thread < SEEKERS) { find_lamps(tile.xy, thread); }
    workgroupBarrier();
  }
  if (depth == 0.0) { return; }
  let position = surface_position(id.xy, depth);
  var stored = unpack_surface(textureLoad(surfaces, id.xy, 0).xy, textureLoad(emissions, id.xy, 0).x);
  stored.occlusion *= openness(occlusion, id.xy, depth);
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
  for (var word = words.x; word < words.y; word++) {
    for (var bits = reaching[word]; bits != 0u; bits &= bits - 1u) {
      color += one_lamp(shadow_map, lamps[32u * word + firstTrailingBit(bits)], surface, position);
    }
  }
  textureStore(output, id.xy, vec4f(storable(color), 1.0));
}
