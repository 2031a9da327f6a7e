// The sky as the sea under the camera has it, without the sun's disc. Layer 0 has the clouds, and layer 1 is clear.
import package::common::maths::storable;
import package::common::earth::{NO_HIT, shell_crossings};
import package::common::panorama::panorama_direction;
import package::sky::tables::{clear_sky, scatter_clear_air};
import package::clouds::march::march_clouds;
import package::clouds::ray::{MarchQuality, Ray};
import package::clouds::shadow_map::{CloudShadowData, shadow_transmittance};
import package::clouds::field::field;

struct ProbeData { @size(32) quality: MarchQuality, shadow: CloudShadowData }

@group(1) @binding(0) var<uniform> data: ProbeData;
@group(1) @binding(1) var transmittance: texture_2d<f32>;
@group(1) @binding(2) var scattering: texture_2d<f32>;
@group(1) @binding(3) var shadow_map: texture_2d_array<f32>;
@group(1) @binding(4) var output: texture_storage_2d_array<rgba16float, write>;

const ALTITUDE = 2.0;
const SHADOW_SAMPLES = 8.0;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let direction = panorama_direction(id.xy, textureDimensions(output), 0.0);
  let clear = clear_sky(transmittance, scattering, ALTITUDE, direction, 16.0);
  var color = clear;
  if (field.count > 0u) {
    let cloud = march_clouds(transmittance, scattering, shadow_map, data.shadow, Ray(ALTITUDE, direction, vec2f(0.0, NO_HIT), false, vec2f(0.5), data.quality));
    let reach = mix(shell_crossings(ALTITUDE, direction.y, data.shadow.base + 2.0 * ALTITUDE).y, cloud.distance, cloud.opacity);
    let air = scatter_clear_air(transmittance, scattering, ALTITUDE, direction, reach, 4.0);
    var shaded = 0.0;
    for (var i = 0.5; i < SHADOW_SAMPLES; i += 1.0) {
      let point = direction * reach * i / SHADOW_SAMPLES;
      shaded += (1.0 - shadow_transmittance(shadow_map, data.shadow, point.xz, point.y, false)) / SHADOW_SAMPLES;
    }
    // Under a closed sky, the air's diffuse light is that of the cloud itself.
    let closed = data.shadow.cover * data.shadow.cover;
    let air_light = air.direct * (1.0 - shaded) + (air.radiance - air.direct) * (1.0 - closed);
    let beyond = max(clear - air.radiance, vec3f(0.0)) * (1.0 - cloud.opacity);
    // Taken at the outer wavelengths, the air would turn distant cloud pink.
    color = air_light + beyond + cloud.radiance * mix(mix(air.transmittance, air.transmittance.ggg, 0.65), vec3f(1.0), closed);
  }
  textureStore(output, id.xy, 0, vec4f(storable(color), 1.0));
  textureStore(output, id.xy, 1, vec4f(storable(clear), 1.0));
}
