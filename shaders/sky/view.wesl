// The clear sky around the camera, from its horizon up; and in a second layer the bare ground, from the horizon down.
// Runs when a light or the camera's altitude changes.
import package::common::frame::frame;
import package::common::maths::{PI, storable};
import package::common::earth::{horizon_mu, local_mu, shell_crossings};
import package::common::panorama::panorama_direction;
import package::sky::medium::{GROUND_ALBEDO, eye_altitude};
import package::sky::tables::{clear_ambient, clear_sky, light_transmittance, scatter_clear_air};

struct SkyViewData { steps: f32 }

@group(1) @binding(0) var<uniform> data: SkyViewData;
@group(1) @binding(1) var transmittance: texture_2d<f32>;
@group(1) @binding(2) var scattering: texture_2d<f32>;
@group(1) @binding(3) var output: texture_storage_2d_array<rgba16float, write>;

fn clear_ground(direction: vec3f) -> vec3f {
  let distance = shell_crossings(eye_altitude(), direction.y, 0.0).x;
  let point = direction * distance + vec3f(0.0, eye_altitude(), 0.0);
  let mu = local_mu(point, 0.0, frame.key.xyz);
  let light = frame.key.w * saturate(mu) / PI * light_transmittance(transmittance, 0.0, mu) + clear_ambient(scattering, point, 0.0);
  let air = scatter_clear_air(transmittance, scattering, eye_altitude(), direction, distance, 0.5 * data.steps);
  return air.radiance + air.transmittance * GROUND_ALBEDO * light;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let side = 1.0 - 2.0 * f32(id.z);
  let direction = panorama_direction(id.xy, textureDimensions(output), side * horizon_mu(eye_altitude())) * vec3f(1.0, side, 1.0);
  var color: vec3f;
  if (id.z == 0u) { color = clear_sky(transmittance, scattering, eye_altitude(), direction, data.steps); } else { color = clear_ground(direction); }
  textureStore(output, id.xy, id.z, vec4f(storable(color), 1.0));
}
