// The sky's mean radiance at each altitude and height of the sun, with all orders of scattering summed as a
// geometric series (Hillaire 2020). A workgroup makes one texel, from 64 rays. Runs when the haze changes.
import package::common::maths::PI;
import package::common::earth::{NO_HIT, altitude_along, ground_distance, local_mu, shell_crossings};
import package::common::panorama::direction_at;
import package::sky::medium::{AIR_TOP, GROUND_ALBEDO, medium_at};
import package::sky::tables::light_transmittance;

@group(1) @binding(0) var transmittance: texture_2d<f32>;
@group(1) @binding(1) var output: texture_storage_2d<rgba16float, write>;

const STEPS = 24.0;

var<workgroup> gathered: array<vec3f, 64>;
var<workgroup> returned: array<vec3f, 64>;

@compute @workgroup_size(1, 1, 64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let unit = vec2f(id.xy) / vec2f(textureDimensions(output) - 1u);
  let start = clamp(unit.y * unit.y * AIR_TOP, 1.0, AIR_TOP - 100.0);
  let rooted = 2.0 * unit.x - 1.0;
  let sun = direction_at(0.0, rooted * abs(rooted));
  // Half of the sphere, which mirrors the other. Rays crowd near the horizon, where twilight's glow lies.
  let root = (f32(id.z >> 2u) + 0.5) / 8.0 - 1.0;
  let direction = direction_at((f32(id.z & 3u) + 0.5) / 8.0, root * abs(root));
  let ground = ground_distance(start, direction.y);
  let distance = min(ground, shell_crossings(start, direction.y, AIR_TOP).y);

  var through = vec3f(1.0);
  var light = vec3f(0.0);
  var transfer = vec3f(0.0);
  for (var i = 0.5; i < STEPS; i += 1.0) {
    let t = distance * i * i / (STEPS * STEPS);
    let altitude = altitude_along(start, direction.y, t);
    let medium = medium_at(altitude);
    let kept = exp(-medium.extinction * (2.0 * i * distance / (STEPS * STEPS)));
    let scattered = through * (1.0 - kept) * (medium.rayleigh + medium.mie) / medium.extinction;
    let mu = local_mu(direction * t + vec3f(0.0, start, 0.0), altitude, sun);
    light += scattered * light_transmittance(transmittance, altitude, mu) / (4.0 * PI);
    transfer += scattered;
    through *= kept;
  }
  if (ground < NO_HIT) {
    let mu = local_mu(direction * ground + vec3f(0.0, start, 0.0), 0.0, sun);
    light += through * GROUND_ALBEDO / PI * saturate(mu) * light_transmittance(transmittance, 0.0, mu);
  }
  gathered[id.z] = light * abs(root) / 32.0;
  returned[id.z] = transfer * abs(root) / 32.0;
  workgroupBarrier();
  if (id.z > 0u) { return; }
  light = vec3f(0.0);
  transfer = vec3f(0.0);
  for (var i = 0u; i < 64u; i++) {
    light += gathered[i];
    transfer += returned[i];
  }
  textureStore(output, id.xy, vec4f(log2(light / (1.0 - transfer) + 1e-14), 1.0));
}
