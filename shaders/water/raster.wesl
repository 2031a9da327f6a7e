// Draws the sea's depth and outline. All shading comes later.
import package::water::mesh::Vertex;
import package::water::outline::{Varyings, outline_pixel, outline_vertex, vertex_index};

@group(1) @binding(0) var<storage, read> placed: array<Vertex>;

@vertex
fn project(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> Varyings {
  return outline_vertex(placed[vertex_index(corner, instance)]);
}

@fragment
fn store(in: Varyings, @builtin(front_facing) upper: bool) -> @location(0) vec2u {
  return outline_pixel(in, upper);
}
