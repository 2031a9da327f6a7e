// Shrinks an image to a quarter of its width, or to half with some blur.
import package::common::frame::clamped;
import package::post::exposure::Exposure;

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var<storage, read> metered: Exposure;
@group(1) @binding(2) var output: texture_storage_2d<rgba16float, write>;

/// The most that one pixel adds, as a multiple of white. Without a limit, one glint would flash across the picture.
const BRIGHTEST = 400.0;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(output);
  if (any(id.xy >= size)) { return; }
  let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
  let texel = 1.0 / vec2f(textureDimensions(image));
  var sum = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let color = textureSampleLevel(image, clamped, uv + texel * (2.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0), 0.0).rgb;
    sum += color / max(1.0, max(color.r, max(color.g, color.b)) * metered.scale / BRIGHTEST);
  }
  textureStore(output, id.xy, vec4f(0.25 * sum, 1.0));
}
