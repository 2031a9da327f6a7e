// The light of air and fog along each ray of the view, with the clouds' shadows in it: aerial perspective and shafts.
// It stores the air's mean radiance, which is smooth, and leaves the transmittance, which is not, to each pixel.
import package::common::frame::{frame, view_ray};
import package::common::maths::{PI, henyey_greenstein, opacity_of, storable};
import package::common::earth::altitude_along;
import package::sky::medium::{column_between, eye_altitude, fog_clearance, medium_seen};
import package::sky::tables::{clear_ambient, scattered_once};
import package::sky::veil::{HAZE_RANGE, SLICES, haze_reach};
import package::lighting::daylight::{daylight, above_clouds, cloud_shadow_rough, key_illuminance, mean_radiance, transmittance_table};

struct HazeData { shadow_samples: f32 }

@group(1) @binding(0) var<uniform> data: HazeData;
@group(1) @binding(1) var output: texture_storage_3d<rgba16float, write>;
@group(1) @binding(2) var scattering_table: texture_2d<f32>;

const COLUMNS = 8u;

/// One stretch of one ray: its opacity and the radiance of its air, as they are and as under a clear sky.
struct Stretch {
  opacity: vec3f,
  fog_depth: f32,
  radiance: vec3f,
  clear_opacity: vec3f,
  clear_radiance: vec3f,
}

var<workgroup> stretches: array<Stretch, SLICES * COLUMNS>;

/// The mean share of the key light that clouds let through along a stretch.
fn sunlit_share(direction: vec3f, ends: vec2f, altitudes: vec2f) -> f32 {
  if (min(altitudes.x, altitudes.y) >= daylight.shadow.ceiling) { return 1.0; }
  var sum = 0.0;
  for (var i = 0.5; i < data.shadow_samples; i += 1.0) {
    let along = i / data.shadow_samples;
    sum += cloud_shadow_rough(direction.xz * mix(ends.x, ends.y, along), mix(altitudes.x, altitudes.y, along));
  }
  return sum / data.shadow_samples;
}

fn light_stretch(direction: vec3f, slice: u32) -> Stretch {
  let start = eye_altitude();
  let ends = haze_reach(direction.y) / HAZE_RANGE * (pow(vec2f(1.0 + HAZE_RANGE), vec2f(vec2u(slice, slice + 1u)) / f32(SLICES)) - 1.0);
  // A ray that meets the ground slides on along it, so that the volume has no step at the horizon.
  let altitudes = max(vec2f(altitude_along(start, direction.y, ends.x), altitude_along(start, direction.y, ends.y)), vec2f(0.0));
  // On a steep stretch most of the air lies at the lower end.
  let rise = abs(altitudes.y - altitudes.x);
  let altitude = min(altitudes.x, altitudes.y) + 0.5 * rise / (1.0 + rise / 8000.0);
  let point = direction * 0.5 * (ends.x + ends.y) + vec3f(0.0, start, 0.0);
  let length = ends.y - ends.x;

  let medium = medium_seen(altitude);
  let scatterers = medium.rayleigh + medium.mie;
  let sunlit = sunlit_share(direction, ends, altitudes);
  let direct = scattered_once(transmittance_table, medium, point, altitude, direction, frame.key);
  // Whichever of sun and moon is not the key light still lights the air.
  let other = select(frame.sun, frame.moon, all(frame.key.xyz == frame.sun.xyz));
  let second = scattered_once(transmittance_table, medium, point, altitude, direction, other);
  let open_ambient = clear_ambient(scattering_table, point, altitude);
  let shelter = daylight.shadow.cover * (1.0 - above_clouds(altitude));
  var ambient = open_ambient;
  if (shelter > 0.0) { ambient = mix(open_ambient, mean_radiance(), shelter); }

  var light = (direct * sunlit + second * (1.0 - shelter) + scatterers * ambient) * length;
  var fog = 0.0;
  if (frame.fog > 0.0) {
    fog = frame.fog * column_between(altitudes.x, altitudes.y, length, frame.fog_height);
    // Light that the fog above has scattered arrives from all sides.
    let phase = mix(saturate(frame.key.y) / (1.5 * PI), henyey_greenstein(dot(direction, frame.key.xyz), 0.6), fog_clearance(altitude));
    light += fog * (ambient + key_illuminance(altitude) * sunlit * phase);
  }
  let air = medium.extinction * length;
  return Stretch(opacity_of(air + fog), fog, light / (air + fog), opacity_of(air), (direct + second + scatterers * open_ambient) / medium.extinction);
}

/// Each thread lights one stretch. The first of each ray then adds them up from the camera outwards.
@compute @workgroup_size(8, 1, 31)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  stretches[index] = light_stretch(normalize(view_ray((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output).xy))), id.z);
  workgroupBarrier();
  if (id.z > 0u) { return; }
  var light = vec3f(0.0);
  var hidden = vec3f(1e-12);
  var clear_light = vec3f(1e-12);
  var clear_hidden = vec3f(0.0);
  var fog_depth = 0.0;
  for (var slice = 0u; slice < SLICES; slice++) {
    let stretch = stretches[slice * COLUMNS + index];
    let share = (1.0 - hidden) * stretch.opacity;
    let clear_share = (1.0 - clear_hidden) * stretch.clear_opacity;
    light += share * stretch.radiance;
    hidden += share;
    clear_light += clear_share * stretch.clear_radiance;
    clear_hidden += clear_share;
    fog_depth += stretch.fog_depth;
    textureStore(output, vec3u(id.xy, slice), vec4f(storable(light / hidden), 1.0));
  }
  textureStore(output, vec3u(id.xy, SLICES), vec4f(storable((light + 1e-12) / clear_light), exp(-fog_depth)));
}
