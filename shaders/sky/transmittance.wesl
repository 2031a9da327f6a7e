// The transmittance from each altitude to space. Runs when the haze changes.
import constants::EARTH_RADIUS;
import package::common::earth::{altitude_along, altitude_of, horizon_distance};
import package::sky::medium::{AIR_TOP, RED_BAND_OZONE, medium_at, ozone_share};

@group(1) @binding(0) var output: texture_storage_2d<rgba16float, write>;

const STEPS = 64.0;
/// Only paths through more ozone than a sun 10° high has lose the rest of the red band.
const DAYTIME_OZONE_PATH = 80000.0;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let unit = vec2f(id.xy) / vec2f(textureDimensions(output) - 1u);
  let reach = horizon_distance(AIR_TOP);
  let rho = unit.y * reach;
  let start = altitude_of(rho * rho, 0.0);
  let distance = max(mix(AIR_TOP - start, rho + reach, unit.x), 1.0);
  let mu = clamp((reach * reach - rho * rho - distance * distance) / (2.0 * (EARTH_RADIUS + start) * distance), -1.0, 1.0);
  var depth = vec3f(0.0);
  var ozone = 0.0;
  for (var i = 0.5; i < STEPS; i += 1.0) {
    let root = i / STEPS;
    let altitude = altitude_along(start, mu, distance * root * root);
    let stride = 2.0 * root * distance / STEPS;
    depth += medium_at(altitude).extinction * stride;
    ozone += ozone_share(altitude) * stride;
  }
  depth.r += RED_BAND_OZONE * max(ozone - DAYTIME_OZONE_PATH, 0.0);
  textureStore(output, id.xy, vec4f(exp(-depth), 1.0));
}
