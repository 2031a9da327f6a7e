// Point and spot lights. Lamps are sorted by depth, and found by three lists: a range of them for each slice of
// depth, and a bit for each in every column and every row of tiles. No list can overflow.
import package::common::maths::normalize_or;
import package::lighting::mesh_shadow::{MESH_CASCADES, filtered_shadow};

const TILE = 16u;
const DEPTH_SLICES = 256u;
/// Tiles across a layer of the shadow atlas.
const ATLAS_SIDE = 4u;
/// A tile sees a little more than it must, so that the filter stays within it.
const CUBE_SLOPE = 1.04;
/// Metres from a lamp within which nothing casts a shadow.
const LAMP_NEAR = 0.05;

struct Lamp {
  position: vec3f,
  range: f32,
  /// Candelas, pre-exposed.
  intensity: vec3f,
  cone_offset: f32,
  cone_axis: vec3f,
  /// 0 for no shadow. Or its first tile of the atlas, counted from 1, and for a spot a quarter of the tangent of half its view.
  shadow: f32,
}

/// The lamps in view.
struct Lamps {
  /// The columns of tiles, and the words in the mask of each.
  strips: vec2u,
  count: u32,
  /// For each slice, the first word with a lamp that reaches it, and one past the last.
  words: array<vec2u, 256>,
  all: array<Lamp>,
}

/// One over a lamp's distance. It is never a true point: within a centimetre it gets no brighter.
fn nearness(offset: vec3f) -> f32 {
  return inverseSqrt(max(dot(offset, offset), 1e-4));
}

/// The illuminance that a lamp gives a surface which faces it, from `offset` away.
fn lamp_illuminance(lamp: Lamp, offset: vec3f) -> vec3f {
  let reach = dot(offset, offset) / (lamp.range * lamp.range);
  let root = max(1.0 - reach * reach, 0.0) * saturate(lamp.cone_offset - dot(lamp.cone_axis, offset) * nearness(offset)) * nearness(offset);
  return lamp.intensity * (root * root);
}

/// The share of a lamp's light that no mesh blocks, for a surface that is `offset` from it.
fn lamp_shadow(map: texture_depth_2d_array, lamp: Lamp, offset: vec3f, normal: vec3f) -> f32 {
  if (lamp.shadow == 0.0) { return 1.0; }
  let cube = fract(lamp.shadow) == 0.0;
  let slope = select(4.0 * fract(lamp.shadow), CUBE_SLOPE, cube);
  let texels = f32(textureDimensions(map).x);
  // Lifted off the surface by the filter's reach.
  var forward = normalize_or(lamp.cone_axis, normal);
  let ray = normal * (4.0 * slope * select(abs(dot(offset, forward)), 0.9 * length(offset), cube) * f32(ATLAS_SIDE) / texels + 0.004) - offset;
  var tile = u32(lamp.shadow) - 1u;
  if (cube) {
    let size = abs(ray);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    forward = sign(ray) * vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
    tile += 2u * axis + u32(dot(forward, vec3f(1.0)) < 0.0);
  }
  let right = select(normalize(vec3f(forward.z, 0.0, -forward.x)), vec3f(1.0, 0.0, 0.0), length(forward.xz) < 1e-4);
  let depth = max(dot(ray, forward), LAMP_NEAR);
  let within = clamp(vec2f(dot(ray, right), -dot(ray, cross(forward, right))) / (depth * slope), vec2f(-0.98), vec2f(0.98));
  let uv = (vec2f(vec2u(tile, tile / ATLAS_SIDE) % ATLAS_SIDE) + 0.5 + 0.5 * within) / f32(ATLAS_SIDE);
  return filtered_shadow(map, uv, MESH_CASCADES + tile / (ATLAS_SIDE * ATLAS_SIDE), 1.002 * LAMP_NEAR / depth);
}

/// Sixteen slices for each doubling of the depth, past the first metre. A float's bits stand in for its logarithm.
fn depth_slice(depth: f32) -> u32 {
  return min((bitcast<u32>(max(depth, 1.0)) >> 19u) - 16u * 127u, DEPTH_SLICES - 1u);
}

/// Where the masks of a pixel's column and row start.
fn strips_of(pixel: vec2u, strips: vec2u) -> vec2u {
  return (pixel / TILE + vec2u(0u, strips.x)) * strips.y;
}
