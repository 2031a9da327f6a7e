import package::common::frame::{frame, pixel_uv, previous_uv, view_ray};

/// The step in uv to where a pixel's surface lay in the last picture, given the depths of its mesh and its water.
fn motion_at(motion: texture_2d<f32>, sways: texture_2d<u32>, pixel: vec2u, opaque: f32, water: f32) -> vec2f {
  if (water > opaque) { return unpack2x16float(textureLoad(sways, pixel, 0).y); }
  if (opaque > 0.0 && textureDimensions(motion).x > 1u) { return textureLoad(motion, pixel, 0).xy; }
  return camera_motion(pixel, opaque);
}

/// The same for a surface that stands still, or for the sky.
fn camera_motion(pixel: vec2u, depth: f32) -> vec2f {
  let uv = pixel_uv(pixel);
  return previous_uv(view_ray(uv) * frame.near / max(depth, frame.near * 1e-7)) - uv;
}
