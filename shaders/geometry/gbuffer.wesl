// Draws instanced meshes into the G-buffer.
import package::common::frame::{frame, clip_position, previous_uv};
import package::common::maths::{normalize_or, rotate};
import package::geometry::surface::{Surface, pack_emission, pack_surface};
import package::geometry::instance::{Eye, Instance, origin_of};

@group(1) @binding(0) var<uniform> eye: Eye;
@group(1) @binding(1) var<storage, read> instances: array<Instance>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) previous: vec3f,
  @location(2) color: vec3f,
  /// Roughness, metallic and emission.
  @location(3) @interpolate(flat) finish: vec3f,
}

@vertex
fn place(@location(0) local: vec3f, @location(1) normal: vec3f, @location(2) tint: vec3f, @builtin(instance_index) index: u32) -> Varyings {
  let item = instances[index];
  let origin = origin_of(item, eye);
  let scale = item.scale;
  let mirrored = scale.x * scale.y * scale.z < 0.0;
  // Cofactors turn normals as the inverse transpose would, and survive a scale of zero.
  let turned = normalize_or(normal * scale.yzx * scale.zxy, normal) * select(1.0, -1.0, mirrored);
  return Varyings(
    clip_position(origin + rotate(item.rotation, local * scale)),
    rotate(item.rotation, turned),
    origin - item.moved + rotate(item.previous_rotation, local * item.previous_scale),
    saturate(item.color * tint),
    vec3f(item.roughness, item.metallic, item.emission),
  );
}

struct Targets {
  @location(0) surface: vec2u,
  @location(1) emission: u32,
  @location(2) motion: vec2f,
}

@fragment
fn store(in: Varyings) -> Targets {
  let surface = Surface(in.color, in.finish.x, normalize_or(in.normal, vec3f(0.0, 1.0, 0.0)), in.finish.y, in.color * in.finish.z);
  let motion = previous_uv(in.previous) - (in.clip.xy + frame.jitter) / frame.size;
  return Targets(pack_surface(surface), pack_emission(surface.emission), clamp(motion, vec2f(-2.0), vec2f(2.0)));
}
