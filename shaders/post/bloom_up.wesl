// Blends one level of the bloom with the blurred sum of all the wider ones.
import package::common::frame::clamped;

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var wider: texture_2d<f32>;
@group(1) @binding(2) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(output);
  if (any(id.xy >= size)) { return; }
  let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
  var sum = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let corner = (2.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0) / vec2f(size);
    sum += mix(textureSampleLevel(image, clamped, uv + 0.5 * corner, 0.0).rgb, textureSampleLevel(wider, clamped, uv + corner, 0.0).rgb, 0.75);
  }
  textureStore(output, id.xy, vec4f(0.25 * sum, 1.0));
}
