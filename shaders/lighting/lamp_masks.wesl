// Marks the lamps whose spheres reach each column, then each row, of tiles. A thread makes one word of 32 lamps.
import package::common::frame::frame;
import package::lighting::lamp::{Lamps, TILE};

@group(1) @binding(0) var<storage, read> lamps: Lamps;
@group(1) @binding(1) var<storage, read_write> masks: array<u32>;

@compute @workgroup_size(32, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= lamps.strips.y) { return; }
  let is_row = id.y >= lamps.strips.x;
  let axis = u32(is_row);
  let side = select(frame.right, -frame.up, is_row);
  let first_pixel = f32(select(id.y, id.y - lamps.strips.x, is_row) * TILE);
  let slopes = (2.0 * (first_pixel + vec2f(0.0, f32(TILE))) / frame.size[axis] - 1.0) * frame.tan_half[axis];
  let low_plane = normalize(side - slopes.x * frame.forward);
  let high_plane = normalize(slopes.y * frame.forward - side);
  var mask = 0u;
  // A fixed count lets the loads overlap. Bits past the last lamp are dropped below.
  for (var bit = 0u; bit < 32u; bit++) {
    let lamp = lamps.all[32u * id.x + bit];
    mask |= u32(min(dot(lamp.position, low_plane), dot(lamp.position, high_plane)) > -lamp.range) << bit;
  }
  masks[id.y * lamps.strips.y + id.x] = mask & (0xffffffffu >> (32u - min(32u, lamps.count - 32u * id.x)));
}
