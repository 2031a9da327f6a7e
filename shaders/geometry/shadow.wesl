// Draws the meshes' depth, as the key light sees it, into one cascade.
import package::common::maths::rotate;
import package::geometry::instance::{Eye, Instance, origin_of};
import package::lighting::mesh_shadow::{ShadowView, to_shadow_clip};

@group(1) @binding(0) var<uniform> eye: Eye;
@group(1) @binding(1) var<storage, read> instances: array<Instance>;
@group(1) @binding(2) var<uniform> cascade: ShadowView;

@vertex
fn place(@location(0) local: vec3f, @builtin(instance_index) index: u32) -> @builtin(position) vec4f {
  let item = instances[index];
  return vec4f(to_shadow_clip(cascade, origin_of(item, eye) + rotate(item.rotation, local * item.scale)), 1.0);
}
