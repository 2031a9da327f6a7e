// Draws the sea's depth, and how far each pixel's water has been moved sideways. All shading comes later.
import package::common::frame::clip_position;
import package::water::mesh::{PATCH_CELLS, Vertex};

@group(1) @binding(0) var<storage, read> placed: array<Vertex>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) sway: vec2f,
}

@vertex
fn project(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Varyings {
  let vertex = placed[index * (PATCH_CELLS + 1) * (PATCH_CELLS + 1) + corner];
  return Varyings(clip_position(vertex.position), unpack2x16float(vertex.sway));
}

@fragment
fn store(in: Varyings) -> @location(0) vec2f {
  return in.sway;
}
