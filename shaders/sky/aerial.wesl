// Puts air and clouds in front of each pixel that shows an opaque surface.
import package::common::frame::{depth_at, opaque_at, opaque_light, outside, pixel_uv, surface_position};
import package::common::maths::storable;
import package::sky::veil::veil;
import package::water::wet::wetness;

@group(1) @binding(0) var opaque_color: texture_2d<f32>;
@group(1) @binding(1) var opaque_depth: texture_depth_2d;
@group(1) @binding(2) var water_depth: texture_depth_2d;
@group(1) @binding(3) var haze: texture_3d<f32>;
@group(1) @binding(4) var clouds: texture_2d<f32>;
@group(1) @binding(5) var cloud_depths: texture_2d<f32>;
@group(1) @binding(6) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let depth = opaque_at(opaque_depth, id.xy);
  if (outside(id.xy) || depth == 0.0 || depth < depth_at(water_depth, id.xy)) { return; }
  let position = surface_position(id.xy, depth);
  let distance = length(position);
  let color = veil(haze, clouds, cloud_depths, opaque_light(opaque_color, id.xy) * wetness(position), pixel_uv(id.xy), position.y / distance, distance);
  textureStore(output, id.xy, vec4f(storable(color), 0.0));
}
