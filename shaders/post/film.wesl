// From exposed light to display values.
import package::common::maths::luminance;

/// An S curve that about keeps middle grey. Part of it rolls off slowly, to leave some detail around the sun.
fn film_curve(x: vec3f) -> vec3f {
  let raised = 1.9 * x * sqrt(sqrt(max(x, vec3f(0.0))));
  return mix(1.0 - exp(-raised), raised / (1.0 + raised), 0.35);
}

/// Curving each channel bleaches highlights, as film does, but turns orange to yellow. Putting the middle channel
/// back in its place between the other two restores most of the hue.
fn tone_map(exposed: vec3f) -> vec3f {
  // Film is a little more vivid than life. Some of each channel leaks too, so a pure colour also burns out to white.
  let grey = vec3f(luminance(exposed));
  let color = max(mix(grey, exposed, 1.1), 0.04 * grey);
  let curved = film_curve(color);
  let low = min(color.r, min(color.g, color.b));
  let high = max(color.r, max(color.g, color.b));
  let place = (color - low) / max(high - low, 1e-9);
  let same_hue = mix(vec3f(min(curved.r, min(curved.g, curved.b))), vec3f(max(curved.r, max(curved.g, curved.b))), place);
  return mix(curved, same_hue, 0.6);
}

/// Within a tenth of an 8-bit step, from 0 to 1. Square roots cost far less than `pow`.
fn encode_srgb(linear: vec3f) -> vec3f {
  let root = sqrt(linear);
  return select(0.29813 * sqrt(root) + 0.83373 * root - 0.05531 * linear - 0.07691, 12.92 * linear, linear < vec3f(0.0031308));
}
