// Exposes the picture and balances its white, and leaves the rest to a host's own post-processing.
import package::common::frame::outside;
import package::common::maths::storable;
import package::post::exposure::Exposure;
import package::post::tonemap::DAYLIGHT_BALANCE;

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var<storage, read> metered: Exposure;
@group(1) @binding(2) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (outside(id.xy)) { return; }
  textureStore(output, id.xy, vec4f(storable(textureLoad(image, id.xy, 0).rgb * metered.scale * DAYLIGHT_BALANCE), 1.0));
}
