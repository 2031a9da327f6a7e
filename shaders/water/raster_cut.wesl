// The same as `raster.wesl`, with the dry boxes cut out.
import package::common::frame::surface_position;
import package::water::exclusion::{DryBoxes, within_box};
import package::water::mesh::Vertex;
import package::water::outline::{Varyings, outline_pixel, outline_vertex, vertex_index};

@group(1) @binding(0) var<storage, read> placed: array<Vertex>;
@group(1) @binding(1) var<uniform> dry: DryBoxes;

@vertex
fn project(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> Varyings {
  return outline_vertex(placed[vertex_index(corner, instance)]);
}

@fragment
fn store(in: Varyings, @builtin(front_facing) upper: bool) -> @location(0) vec2u {
  let outline = outline_pixel(in, upper);
  let position = surface_position(vec2u(in.clip.xy), in.clip.z);
  for (var i = 0u; i < dry.count; i++) {
    if (within_box(dry.boxes[i], position)) { discard; }
  }
  return outline;
}
