// The light of air and fog along each ray of the view, with the clouds' shadows in it: aerial perspective and shafts.
// It stores the air's mean radiance, which is smooth, and leaves the transmittance, which is not, to each pixel.
import package::common::frame::{frame, view_ray};
import package::common::maths::{PI, henyey_greenstein, opacity_of, storable};
import package::common::earth::altitude_along;
import package::sky::medium::{column_between, eye_altitude, fog_clearance, medium_at};
import package::sky::tables::{clear_ambient, scattered_once};
import package::sky::veil::{HAZE_RANGE, haze_reach};
import package::lighting::daylight::{daylight, above_clouds, cloud_shadow_rough, key_illuminance, mean_radiance, scattering_table, transmittance_table};

struct HazeData { shadow_samples: f32 }

@group(1) @binding(0) var<uniform> data: HazeData;
@group(1) @binding(1) var output: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(output);
  if (any(id.xy >= size.xy)) { return; }
  let direction = normalize(view_ray((vec2f(id.xy) + 0.5) / vec2f(size.xy)));
  let start = eye_altitude();
  let unit = haze_reach(direction.y) / HAZE_RANGE;
  let growth = log2(1.0 + HAZE_RANGE) / f32(size.z - 1u);
  let under_clouds = mean_radiance();
  let fog_phase = henyey_greenstein(dot(direction, frame.key.xyz), 0.6);
  let fog_light = key_illuminance(0.0);
  // Whichever of sun and moon is not the key light still lights the air.
  let other = select(frame.sun, frame.moon, all(frame.key.xyz == frame.sun.xyz));

  var light = vec3f(0.0);
  var hidden = vec3f(1e-12);
  var clear_light = vec3f(1e-12);
  var clear_hidden = vec3f(0.0);
  var fog_depth = 0.0;
  var near = 0.0;
  var near_altitude = start;
  for (var slice = 0u; slice < size.z - 1u; slice++) {
    let far = unit * (exp2(growth * f32(slice + 1u)) - 1.0);
    // A ray that meets the ground slides on along it, so that the volume has no step at the horizon.
    let far_altitude = max(altitude_along(start, direction.y, far), 0.0);
    let t = 0.5 * (near + far);
    // On a steep step most of the air lies at the lower end.
    let rise = abs(far_altitude - near_altitude);
    let altitude = min(near_altitude, far_altitude) + 0.5 * rise / (1.0 + rise / 8000.0);
    let point = direction * t + vec3f(0.0, start, 0.0);

    var sunlit = 1.0;
    if (min(near_altitude, far_altitude) < daylight.shadow.ceiling) {
      sunlit = 0.0;
      for (var i = 0.5; i < data.shadow_samples; i += 1.0) {
        let along = i / data.shadow_samples;
        sunlit += cloud_shadow_rough(direction.xz * mix(near, far, along), mix(near_altitude, far_altitude, along)) / data.shadow_samples;
      }
    }

    let medium = medium_at(altitude);
    let direct = scattered_once(transmittance_table, medium, point, altitude, direction, frame.key);
    let second = scattered_once(transmittance_table, medium, point, altitude, direction, other);
    let open_ambient = clear_ambient(scattering_table, point, altitude);
    let shelter = daylight.shadow.cover * (1.0 - above_clouds(altitude));
    let ambient = mix(open_ambient, under_clouds, shelter);
    let scatterers = medium.rayleigh + medium.mie;
    let length = far - near;
    let air_depth = medium.extinction * length;
    let fog = frame.fog * column_between(near_altitude, far_altitude, length, frame.fog_height);
    // Light that the fog above has scattered arrives from all sides.
    let fog_source = ambient + fog_light * sunlit * mix(saturate(frame.key.y) / (1.5 * PI), fog_phase, fog_clearance(altitude));
    let air_source = direct * sunlit + second * (1.0 - shelter) + scatterers * ambient;

    let share = (1.0 - hidden) * opacity_of(air_depth + fog);
    light += share * (air_source * length + fog_source * fog) / (air_depth + fog);
    hidden += share;
    let clear_share = (1.0 - clear_hidden) * opacity_of(air_depth);
    clear_light += clear_share * (direct + second + scatterers * open_ambient) / medium.extinction;
    clear_hidden += clear_share;
    fog_depth += fog;
    textureStore(output, vec3u(id.xy, slice), vec4f(storable(light / hidden), 1.0));
    near = far;
    near_altitude = far_altitude;
  }
  textureStore(output, vec3u(id.xy, size.z - 1u), vec4f(storable((light + 1e-12) / clear_light), exp(-fog_depth)));
}
