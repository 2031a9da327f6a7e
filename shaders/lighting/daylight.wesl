// The lighting bundle: sun or moon, the clouds' shadow, and the sky's light, for every shader that lights a surface.
// Points are given by their (x, z) from the camera, and their altitude.
import package::common::frame::{frame, panoramic};
import package::common::maths::{PI, luminance};
import package::common::panorama::{azimuth_u, rise_row, table_coordinate};
import package::sky::medium::{AIRGLOW, RAYLEIGH_HEIGHT, fog_clearance};
import package::sky::tables::light_transmittance;
import package::clouds::shadow_map::{CloudShadowData, shadow_transmittance};

struct DaylightData {
  shadow: CloudShadowData,
  floor: f32,
  /// 1 when airglow is all the light that the sky has.
  faint: u32,
}

@group(2) @binding(0) var<uniform> daylight: DaylightData;
@group(2) @binding(1) var transmittance_table: texture_2d<f32>;
@group(2) @binding(2) var cloud_shadow_map: texture_2d_array<f32>;
@group(2) @binding(3) var sky_probe: texture_2d_array<f32>;
@group(2) @binding(4) var sky_lobes: texture_3d<f32>;

const LOBE_ROWS = 24;
const COSINE_LOBE = 3.0;
const CLEAR_COSINE_LOBE = 4.0;

/// The key light's illuminance under a clear sky.
fn key_illuminance(altitude: f32) -> vec3f {
  if (frame.key.w == 0.0) { return vec3f(0.0); }
  return frame.key.w * light_transmittance(transmittance_table, altitude, frame.key.y);
}

/// The share of the key light that clouds let through.
fn cloud_shadow(xz: vec2f, altitude: f32) -> f32 {
  return shadow_transmittance(cloud_shadow_map, daylight.shadow, xz, altitude, true);
}

/// The same with plain bilinear filtering, for sums over many points.
fn cloud_shadow_rough(xz: vec2f, altitude: f32) -> f32 {
  return shadow_transmittance(cloud_shadow_map, daylight.shadow, xz, altitude, false);
}

/// 0 under the clouds, and 1 above them.
fn above_clouds(altitude: f32) -> f32 {
  return saturate((altitude - daylight.shadow.base) / (daylight.shadow.top - daylight.shadow.base)) * sign(daylight.shadow.cover);
}

fn sky_lobe(u: f32, mu: f32, slice: f32) -> vec3f {
  // Airglow is about even over the sky, and the ground returns a tenth of it.
  if (daylight.faint == 1u) { return AIRGLOW * frame.pre_exposure * (0.43 + 0.36 * mu); }
  let v = table_coordinate(0.5 + 0.5 * sign(mu) * rise_row(abs(mu)), LOBE_ROWS);
  return textureSampleLevel(sky_lobes, panoramic, vec3f(u, v, (slice + 0.5) / 5.0), 0.0).rgb;
}

/// The mean radiance around a point under the clouds.
fn mean_radiance() -> vec3f {
  return 0.5 * (sky_lobe(0.0, 1.0, COSINE_LOBE) + sky_lobe(0.0, -1.0, COSINE_LOBE));
}

/// The sky at sea level, as a surface of GGX width `alpha` reflects it at an azimuth and a cosine from the zenith.
fn sky_radiance(u: f32, mu: f32, alpha: f32) -> vec3f {
  let blurred = sky_lobe(u, mu, clamp(log2(alpha / 0.1), 0.0, COSINE_LOBE));
  // The sharp probe has no ground.
  let sharp = saturate(1.0 - alpha / 0.1) * saturate(1.0 + 20.0 * mu);
  if (sharp == 0.0) { return blurred; }
  let v = table_coordinate(rise_row(mu), f32(textureDimensions(sky_probe).y));
  return mix(blurred, textureSampleLevel(sky_probe, panoramic, vec2f(u, v), 0, 0.0).rgb, sharp);
}

/// The mean radiance that faces a surface above the clouds: a thinner clear sky over a sunlit deck.
fn radiance_aloft(u: f32, mu: f32, altitude: f32, key: vec3f) -> vec3f {
  let deck = 0.65 * daylight.shadow.cover * key * saturate(frame.key.y) / PI;
  return sky_lobe(u, mu, CLEAR_COSINE_LOBE) * exp(-altitude / RAYLEIGH_HEIGHT) + deck * (0.5 - 0.5 * mu);
}

struct Daylight {
  /// The key light's illuminance on a surface that faces it.
  direct: vec3f,
  /// Illuminance from everywhere else.
  diffuse: vec3f,
  /// The part of that which the floor and the fog add, and which the sky's probe does not show.
  fill: vec3f,
}

fn daylight_at(xz: vec2f, altitude: f32, normal: vec3f) -> Daylight {
  let key = key_illuminance(altitude);
  let shadow = cloud_shadow(xz, altitude);
  let u = azimuth_u(normal);
  let upward = 0.5 + 0.5 * normal.y;
  var light = Daylight(key * shadow, PI * sky_lobe(u, normal.y, COSINE_LOBE), vec3f(0.0));
  if (daylight.shadow.cover > 0.0) {
    // The floor: what level ground lacks of its share of a clear day arrives as diffuse light.
    let level = key * saturate(frame.key.y);
    let least = daylight.floor * (level + PI * sky_lobe(0.0, 1.0, CLEAR_COSINE_LOBE));
    let sky = PI * sky_lobe(0.0, 1.0, COSINE_LOBE);
    // It is tinted by the sky, so that shade stays blue.
    let tint = 2.0 * sky + least;
    light.fill = upward * max(luminance(least - level * shadow - sky), 0.0) * tint / max(luminance(tint), 1e-20);
    let aloft = above_clouds(altitude);
    if (aloft > 0.0) {
      light.diffuse = mix(light.diffuse, PI * radiance_aloft(u, normal.y, altitude, key), aloft);
      light.fill *= 1.0 - aloft;
    }
  }
  if (frame.fog > 0.0) {
    // Fog scatters mostly forwards, so most of what it takes from the beam still arrives.
    let clearance = fog_clearance(altitude);
    light.fill += 0.7 * upward * light.direct * saturate(frame.key.y) * (1.0 - clearance);
    light.direct *= clearance;
  }
  light.diffuse += light.fill;
  return light;
}

/// What a surface at an altitude reflects of its surroundings, along a direction.
fn sky_reflection(direction: vec3f, alpha: f32, altitude: f32) -> vec3f {
  let u = azimuth_u(direction);
  let below = sky_radiance(u, direction.y, alpha);
  let aloft = above_clouds(altitude);
  if (aloft == 0.0) { return below; }
  return mix(below, radiance_aloft(u, direction.y, altitude, key_illuminance(altitude)), aloft);
}
