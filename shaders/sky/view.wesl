// The clear sky around the camera, from its horizon up. Runs when a light or the camera's altitude changes.
import package::common::maths::storable;
import package::common::earth::horizon_mu;
import package::common::panorama::panorama_direction;
import package::sky::medium::eye_altitude;
import package::sky::tables::clear_sky;

struct SkyViewData { steps: f32 }

@group(1) @binding(0) var<uniform> data: SkyViewData;
@group(1) @binding(1) var transmittance: texture_2d<f32>;
@group(1) @binding(2) var scattering: texture_2d<f32>;
@group(1) @binding(3) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let direction = panorama_direction(id.xy, textureDimensions(output), horizon_mu(eye_altitude()));
  textureStore(output, id.xy, vec4f(storable(clear_sky(transmittance, scattering, eye_altitude(), direction, data.steps)), 1.0));
}
