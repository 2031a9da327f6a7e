// Draws the sea's depth, and how far each pixel's water has been moved sideways. All shading comes later.
import package::common::frame::{frame, clip_position};
import package::water::mesh::{PATCH_CELLS, Vertex};
import package::water::surface::pack_sway;

@group(1) @binding(0) var<storage, read> placed: array<Vertex>;

struct Varyings {
  @builtin(position) clip: vec4f,
  /// The sway, then the place of rest.
  @location(0) water: vec4f,
}

@vertex
fn project(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Varyings {
  let vertex = placed[index * (PATCH_CELLS + 1) * (PATCH_CELLS + 1) + corner];
  let sway = unpack2x16float(vertex.sway);
  return Varyings(clip_position(vertex.position), vec4f(sway, vertex.position.xz - sway));
}

@fragment
fn store(in: Varyings, @builtin(front_facing) upper: bool) -> @location(0) u32 {
  // Shading is filtered already, so it is led back to the pixel's centre: the jitter is for the outline alone.
  let jittered = dpdx(in.water.zw) * frame.jitter.x + dpdy(in.water.zw) * frame.jitter.y;
  return pack_sway(in.water.xy + jittered, !upper);
}
