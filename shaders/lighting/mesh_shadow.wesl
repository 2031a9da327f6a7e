// Reads the shadows that meshes cast in the key light: nested maps, of which the finest that holds a point is used.
import package::common::frame::{frame, comparing};

const MESH_CASCADES = 4;
/// Half the first cascade's width in metres, and how many times as wide each next one is.
const FIRST_RADIUS = 12.0;
const RADIUS_RATIO = 5.5;
/// Metres along the light that a map's depth spans, centred on the cascade.
const DEPTH_RANGE = 30000.0;

/// The rows that take a position from the camera to a shadow map's clip space.
struct ShadowView { x: vec4f, y: vec4f, z: vec4f, w: vec4f }

struct MeshShadowData {
  views: array<ShadowView, 4>,
  /// 0 when nothing casts a shadow.
  count: u32,
}

fn to_shadow_clip(view: ShadowView, position: vec3f) -> vec3f {
  return vec4f(position, 1.0) * mat3x4f(view.x, view.y, view.z);
}

/// The share of the 3 × 3 texels around a point that a depth is not behind, weighted as a tent.
fn filtered_shadow(map: texture_depth_2d_array, uv: vec2f, layer: u32, depth: f32) -> f32 {
  var sum = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let offset = (vec2f(vec2u(i & 1u, i >> 1u)) - 0.5) / f32(textureDimensions(map).x);
    sum += textureSampleCompareLevel(map, comparing, uv + offset, layer, depth);
  }
  return 0.25 * sum;
}

/// A cascade's light at a point, and in y how much it counts: 1 well inside it, and 0 at its edge.
fn cascade_light(map: texture_depth_2d_array, view: ShadowView, cascade: u32, position: vec3f, normal: vec3f) -> vec2f {
  let texels = f32(textureDimensions(map).x);
  let texel = 2.0 / (texels * length(view.x.xyz));
  // Lifted off the surface by the filter's reach, and by as much of a pixel as a rasteriser may misplace it, so that
  // the surface never shades itself.
  let pixel = 2.0 * length(position) * frame.tan_half.y / frame.size.y;
  let clip = to_shadow_clip(view, position + normal * (2.0 * texel + 0.25 * pixel + 0.004));
  let weight = saturate((0.98 - max(abs(clip.x), abs(clip.y))) * 8.0);
  if (weight == 0.0) { return vec2f(0.0); }
  return vec2f(filtered_shadow(map, clip.xy * vec2f(0.5, -0.5) + 0.5, cascade, clip.z + 0.5 * texel / DEPTH_RANGE), weight);
}

/// The share of the key light that no mesh blocks. Each cascade fades into the next, and the last into full light.
fn mesh_shadow(map: texture_depth_2d_array, data: MeshShadowData, position: vec3f, normal: vec3f) -> f32 {
  if (data.count == 0u) { return 1.0; }
  // Written out, because indexing a copied array by a variable would put it in slow memory.
  var so_far = add_cascade(vec2f(0.0, 1.0), cascade_light(map, data.views[0], 0u, position, normal));
  if (so_far.y > 0.0) { so_far = add_cascade(so_far, cascade_light(map, data.views[1], 1u, position, normal)); }
  if (so_far.y > 0.0) { so_far = add_cascade(so_far, cascade_light(map, data.views[2], 2u, position, normal)); }
  if (so_far.y > 0.0) { so_far = add_cascade(so_far, cascade_light(map, data.views[3], 3u, position, normal)); }
  return so_far.x + so_far.y;
}

/// Adds a cascade to the light so far (x), within the share that finer ones have left (y).
fn add_cascade(so_far: vec2f, light: vec2f) -> vec2f {
  return vec2f(so_far.x + so_far.y * light.y * light.x, so_far.y * (1.0 - light.y));
}
