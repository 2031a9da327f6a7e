// The sky as the sea under the camera has it, without the sun's disc. Layer 0 has the clouds, and layer 1 is clear.
import package::common::maths::storable;
import package::common::panorama::panorama_direction;
import package::sky::tables::{clear_sky, scatter_clear_air};
import package::clouds::march::{MarchQuality, march_clouds};
import package::clouds::shadow_map::CloudShadowData;
import package::clouds::field::field;

struct ProbeData { quality: MarchQuality, shadow: CloudShadowData }

@group(1) @binding(0) var<uniform> data: ProbeData;
@group(1) @binding(1) var transmittance: texture_2d<f32>;
@group(1) @binding(2) var scattering: texture_2d<f32>;
@group(1) @binding(3) var shadow_map: texture_2d_array<f32>;
@group(1) @binding(4) var output: texture_storage_2d_array<rgba16float, write>;

const ALTITUDE = 2.0;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let direction = panorama_direction(id.xy, textureDimensions(output), 0.0);
  let clear = clear_sky(transmittance, scattering, ALTITUDE, direction, 16.0);
  var color = clear;
  if (field.count > 0u) {
    let cloud = march_clouds(transmittance, scattering, shadow_map, data.shadow, data.quality, ALTITUDE, direction, 0.5);
    let air = scatter_clear_air(transmittance, scattering, ALTITUDE, direction, cloud.distance, 4.0);
    // Air under an open sky is sunlit. Under a closed one it takes the colour of the cloud that lights it.
    let closed = data.shadow.cover * data.shadow.cover;
    let seen = cloud.radiance * mix(air.transmittance, vec3f(1.0), closed) + air.radiance * cloud.opacity * (1.0 - closed);
    color = clear * (1.0 - cloud.opacity) + seen;
  }
  textureStore(output, id.xy, 0, vec4f(storable(color), 1.0));
  textureStore(output, id.xy, 1, vec4f(storable(clear), 1.0));
}
