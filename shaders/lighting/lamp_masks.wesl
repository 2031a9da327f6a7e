// Marks the lamps whose spheres reach each column, then each row, of tiles. A thread makes one word of 32 lamps.
import package::common::frame::frame;
import package::lighting::lamp::{Lamps, TILE};

@group(1) @binding(0) var<storage, read> lamps: Lamps;
@group(1) @binding(1) var<storage, read_write> masks: array<u32>;

/// A lamp's bit, if it reaches between two planes.
fn reaches(index: u32, planes: mat2x3f) -> u32 {
  return u32(all(lamps.all[index].position * planes > vec2f(-lamps.all[index].range))) << (index % 32u);
}

@compute @workgroup_size(32, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= lamps.strips.y) { return; }
  let is_row = id.y >= lamps.strips.x;
  let axis = u32(is_row);
  let side = select(frame.right, -frame.up, is_row);
  let first_pixel = f32(select(id.y, id.y - lamps.strips.x, is_row) * TILE);
  let slopes = (2.0 * (first_pixel + vec2f(0.0, f32(TILE))) / frame.size[axis] - 1.0) * frame.tan_half[axis];
  let planes = mat2x3f(normalize(side - slopes.x * frame.forward), normalize(slopes.y * frame.forward - side));
  var mask = 0u;
  // Four at a time, so that the loads overlap. Bits past the last lamp are dropped below.
  for (var i = 32u * id.x; i < 32u * id.x + 32u; i += 4u) {
    mask |= reaches(i, planes) | reaches(i + 1u, planes) | reaches(i + 2u, planes) | reaches(i + 3u, planes);
  }
  masks[id.y * lamps.strips.y + id.x] = mask & (0xffffffffu >> (32u - min(32u, lamps.count - 32u * id.x)));
}
