// Point and spot lights. Lamps are sorted by depth, and found by three lists: a range of them for each slice of
// depth, and a bit for each in every column and every row of tiles. No list can overflow.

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
