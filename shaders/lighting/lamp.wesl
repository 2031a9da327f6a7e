// Point and spot lights. Lamps are sorted by depth, and found by three lists: a range of them for each slice of
// depth, and a bit for each in every column and every row of tiles. No list can overflow.
import package::common::frame::frame;

const TILE = 16u;
const DEPTH_SLICES = 128;

struct Lamp {
  position: vec3f,
  range: f32,
  /// Candelas, pre-exposed.
  intensity: vec3f,
  cone_offset: f32,
  cone_axis: vec3f,
}

/// The illuminance that a lamp gives a surface which faces it, from `offset` away.
fn lamp_illuminance(lamp: Lamp, offset: vec3f) -> vec3f {
  // A lamp is never a true point: within a centimetre it gets no brighter.
  let squared = max(dot(offset, offset), 1e-4);
  let reach = squared / (lamp.range * lamp.range);
  let window = saturate(1.0 - reach * reach);
  let cone = saturate(lamp.cone_offset - dot(lamp.cone_axis, offset) * inverseSqrt(squared));
  return lamp.intensity * (window * window * cone * cone / squared);
}

fn depth_slice(position: vec3f, slices_per_octave: f32) -> u32 {
  return min(u32(log2(max(dot(position, frame.forward), 1.0)) * slices_per_octave), DEPTH_SLICES - 1);
}

/// Where to look for a pixel's lamps: the first and last word of its slice, and the start of its column's and row's
/// masks. `ranges` holds those of its slice and the one next to it.
fn lamp_search(pixel: vec2u, slice: u32, ranges: vec4u, columns: u32, words: u32) -> vec4u {
  return vec4u(select(ranges.xy, ranges.zw, (slice & 1u) == 1u) >> vec2u(5u), (pixel / TILE + vec2u(0u, columns)) * words);
}
