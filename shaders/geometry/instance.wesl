// One batch of meshes: where each stands, and what its surface is made of. Every pass that draws meshes starts here.
import package::common::frame::{frame, clip_position, from_camera};
import package::common::maths::normalize_or;
import package::geometry::surface::Surface;

/// What a batch has, as a sum of the bits below. Each pipeline keeps only the code that its batches need.
@id(0) override VARIANT: u32;
const MAPPED = 1u;
const MASKED = 2u;
const BILLBOARD = 4u;
const UNLIT = 8u;
const GLOWS = 16u;
const MOVES = 32u;
/// All but the normal is the same over each triangle; and the normal is too.
const EVEN = 64u;
const FACETED = 128u;
/// The G-buffer holds only the number of its paint.
const PAINTED = 256u;

/// A `MeshRow`.
struct Instance {
  x: vec3f,
  roughness: f32,
  y: vec3f,
  metallic: f32,
  z: vec3f,
  emission: f32,
  offset: vec3f,
  alpha_cutoff: f32,
  cell: vec3i,
  entity: u32,
  color: vec4f,
  glow: vec3f,
  normal_scale: f32,
  occlusion_strength: f32,
  paint: u32,
}

/// For each map, two rows that take (u, v, 1) to it. The first's w picks the set of uvs, and the second's is 1 if
/// there is a map.
struct Mapping { rows: array<vec4f, 10> }

@group(3) @binding(0) var<storage, read> instances: array<Instance>;
@group(3) @binding(1) var<uniform> mapping: Mapping;
@group(3) @binding(2) var map0: texture_2d<f32>;
@group(3) @binding(3) var map1: texture_2d<f32>;
@group(3) @binding(4) var map2: texture_2d<f32>;
@group(3) @binding(5) var map3: texture_2d<f32>;
@group(3) @binding(6) var map4: texture_2d<f32>;
@group(3) @binding(7) var sampler0: sampler;
@group(3) @binding(8) var sampler1: sampler;
@group(3) @binding(9) var sampler2: sampler;
@group(3) @binding(10) var sampler3: sampler;
@group(3) @binding(11) var sampler4: sampler;

struct Corner {
  @location(0) position: vec3f,
  @location(1) uvs: vec4f,
  @location(2) normal: vec4f,
  @location(3) color: vec4f,
  @location(4) tangent: vec4f,
  @location(5) row: u32,
}

struct Fragment {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) color: vec4f,
  @location(2) uvs: vec4f,
  @location(3) tangent: vec4f,
  @location(4) position: vec3f,
  @location(5) previous: vec3f,
  @location(6) @interpolate(flat) finish: vec2f,
  @location(7) @interpolate(flat) row: u32,
  @location(8) @interpolate(flat) packed: vec2u,
}

fn has(bits: u32) -> bool {
  return (VARIANT & bits) != 0u;
}

fn axes_of(item: Instance) -> mat3x3f {
  if (has(BILLBOARD)) { return mat3x3f(frame.right * length(item.x), frame.up * length(item.y), -frame.forward * length(item.z)); }
  return mat3x3f(item.x, item.y, item.z);
}

/// A point of a mesh, from the camera.
fn locate(item: Instance, local: vec3f) -> vec3f {
  return from_camera(item.cell, item.offset) + axes_of(item) * local;
}

fn place_corner(corner: Corner) -> Fragment {
  let item = instances[corner.row];
  let axes = axes_of(item);
  let position = locate(item, corner.position);
  let handed = select(1.0, -1.0, determinant(axes) < 0.0);
  // Cofactors turn normals as the inverse transpose would, and survive a scale of zero.
  let normal = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * corner.normal.xyz;
  return Fragment(
    clip_position(position),
    normalize_or(normal * handed, corner.normal.xyz),
    item.color * corner.color,
    corner.uvs,
    vec4f(axes * corner.tangent.xyz, corner.tangent.w * handed),
    position,
    position,
    vec2f(item.roughness, item.metallic),
    corner.row,
    vec2u(0u),
  );
}

fn has_map(slot: u32) -> bool {
  return has(MAPPED) && mapping.rows[2u * slot + 1u].w > 0.0;
}

fn map_uv(slot: u32, uvs: vec4f) -> vec2f {
  let first = mapping.rows[2u * slot];
  return vec3f(mix(uvs.xy, uvs.zw, first.w), 1.0) * mat2x3f(first.xyz, mapping.rows[2u * slot + 1u].xyz);
}

fn read_map(image: texture_2d<f32>, filtering: sampler, slot: u32, uvs: vec4f) -> vec4f {
  if (!has_map(slot)) { return vec4f(1.0); }
  return textureSample(image, filtering, map_uv(slot, uvs));
}

/// The base colour and alpha. What a mask cuts away is discarded.
fn base_color(in: Fragment) -> vec4f {
  let color = in.color * read_map(map0, sampler0, 0u, in.uvs);
  if (has(MASKED) && color.a < instances[in.row].alpha_cutoff) { discard; }
  return color;
}

fn mapped_normal(in: Fragment, normal: vec3f) -> vec3f {
  let uv = map_uv(1u, in.uvs);
  let across = mat2x3f(dpdx(in.position), dpdy(in.position));
  let steps = mat2x2f(dpdx(uv), dpdy(uv));
  // Without tangents, the frame runs along the map's own right and up.
  var right = across * vec2f(steps[1].y, -steps[0].y) * sign(determinant(steps));
  var up = across * vec2f(steps[1].x, -steps[0].x) * sign(determinant(steps));
  if (in.tangent.w != 0.0) {
    right = in.tangent.xyz;
    up = cross(normal, right) * in.tangent.w;
  }
  let texel = (textureSample(map1, sampler1, uv).xyz * 255.0 - 128.0) / 127.0;
  let tilt = mat2x3f(normalize_or(right - normal * dot(normal, right), vec3f(0.0)), normalize_or(up - normal * dot(normal, up), vec3f(0.0)));
  return normalize_or(tilt * texel.xy * instances[in.row].normal_scale + normal * texel.z, normal);
}

/// `white` is the luminance that a glow of 1 has, in cd/m².
fn surface_of(in: Fragment, color: vec3f, front: bool, white: f32) -> Surface {
  var normal = normalize_or(in.normal, vec3f(0.0, 1.0, 0.0));
  if (has_map(1u)) { normal = mapped_normal(in, normal); }
  let finish = in.finish * read_map(map2, sampler2, 2u, in.uvs).gb;
  var surface = Surface(color, finish.x, select(-normal, normal, front), finish.y, vec3f(0.0), 1.0);
  if (has_map(3u)) { surface.occlusion = mix(1.0, read_map(map3, sampler3, 3u, in.uvs).r, instances[in.row].occlusion_strength); }
  if (has(GLOWS)) {
    surface.emission = color * instances[in.row].emission + white * instances[in.row].glow * read_map(map4, sampler4, 4u, in.uvs).rgb;
  }
  // A black metal reflects nothing.
  if (has(UNLIT)) { return Surface(vec3f(0.0), 1.0, surface.normal, 1.0, surface.emission + white * color, 0.0); }
  return surface;
}
