// Halves a level of a texture. Drawing into it, rather than storing, averages sRGB texels as light.
import package::common::frame::{clamped, covering_corner};

@group(1) @binding(0) var image: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return covering_corner(corner);
}

@fragment
fn halve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return textureSample(image, clamped, pixel.xy / vec2f(max(textureDimensions(image) / 2u, vec2u(1u))));
}
