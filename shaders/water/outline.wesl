// What the sea's raster stores: how far each pixel's water has been moved sideways, and where it was in the last picture.
import package::common::frame::{frame, clip_position, previous_uv};
import package::water::mesh::{PATCH_CELLS, Vertex};
import package::water::surface::pack_sway;

struct Varyings {
  @builtin(position) clip: vec4f,
  /// The sway, then the place of rest.
  @location(0) water: vec4f,
  @location(1) previous: vec3f,
}

fn vertex_index(corner: u32, instance: u32) -> u32 {
  return instance * (PATCH_CELLS + 1) * (PATCH_CELLS + 1) + corner;
}

fn outline_vertex(vertex: Vertex) -> Varyings {
  let sway = unpack2x16float(vertex.sway);
  return Varyings(clip_position(vertex.position), vec4f(sway, vertex.position.xz - sway), vertex.previous);
}

fn outline_pixel(in: Varyings, upper: bool) -> vec2u {
  // Shading is filtered already, so it is led back to the pixel's centre: the jitter is for the outline alone.
  let jittered = dpdx(in.water.zw) * frame.jitter.x + dpdy(in.water.zw) * frame.jitter.y;
  let motion = previous_uv(in.previous) - (in.clip.xy + frame.jitter) / frame.size;
  return vec2u(pack_sway(in.water.xy + jittered, !upper), pack2x16float(clamp(motion, vec2f(-2.0), vec2f(2.0))));
}
