// Copies a game's own surfaces into the G-buffer where they are nearest, as still ones that give off no light.
import package::common::frame::{covering_corner, depth_at};
import package::post::motion::camera_motion;

@group(1) @binding(0) var surfaces: texture_2d<u32>;
@group(1) @binding(1) var depths: texture_depth_2d;

struct Merged {
  @location(0) surface: vec2u,
  @location(1) emission: u32,
  @location(2) motion: vec2f,
  @builtin(frag_depth) depth: f32,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return covering_corner(corner);
}

/// Where the game has drawn nothing, the depth is 0, and fails the test.
@fragment
fn merge(@builtin(position) clip: vec4f) -> Merged {
  let pixel = vec2u(clip.xy);
  let depth = depth_at(depths, pixel);
  return Merged(textureLoad(surfaces, pixel, 0).xy, 0u, camera_motion(pixel, depth), depth);
}
