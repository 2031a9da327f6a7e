// Aerial perspective, clouds and water, for what a game draws over the composed picture.
import package::common::frame::frame;
import package::water::immersion::{Immersion, see_through_surroundings};

@group(1) @binding(0) var water_depth: texture_depth_2d;
@group(1) @binding(1) var sways: texture_2d<u32>;
@group(1) @binding(2) var haze: texture_3d<f32>;
@group(1) @binding(3) var clouds: texture_2d<f32>;
@group(1) @binding(4) var cloud_depths: texture_2d<f32>;
@group(1) @binding(5) var<uniform> immersion: Immersion;

/// Takes a fragment's colour and alpha, and returns what to blend over the picture. Neither is premultiplied.
fn see_through(color: vec4f, position: vec3f, pixel: vec2f) -> vec4f {
  return see_through_surroundings(water_depth, sways, haze, clouds, cloud_depths, immersion, vec4f(color.rgb * frame.opaque_scale, color.a), position, vec2u(pixel));
}
