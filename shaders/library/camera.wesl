// Where things lie in the picture. Every position in the library is in metres from the camera, along the world's axes.
import package::common::frame::{frame, clip_position};

/// A position's place in the clip space of the game's depth, with the frame's jitter.
fn project(position: vec3f) -> vec4f {
  let clip = clip_position(position);
  return vec4f(clip.xy, (clip.z - frame.opaque_depth.y * clip.w) / frame.opaque_depth.x, clip.w);
}
