// Halves a level of a texture. Drawing into it, rather than storing, averages sRGB texels as light.
import package::common::frame::clamped;

@group(1) @binding(0) var image: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(4.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0, 0.0, 1.0);
}

@fragment
fn halve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return textureSample(image, clamped, pixel.xy / vec2f(max(textureDimensions(image) / 2u, vec2u(1u))));
}
