// Puts air and clouds in front of a surface. Every pass that shades one ends here.
import package::common::frame::{frame, clamped};
import package::common::earth::{ground_distance, horizon_distance};
import package::sky::medium::{AIRGLOW, air_transmittance, eye_altitude};
import package::clouds::depths::opacity_before;

const SLICES = 31u;
/// The last slice of the haze volume is this many times as deep as the unit of its logarithmic spacing.
const HAZE_RANGE = 400.0;

/// How far the haze volume reaches along a ray. From high up it ends at the ground, where the haze lies.
fn haze_reach(mu: f32) -> f32 {
  let altitude = eye_altitude();
  let least = 150000.0 * saturate(1.0 - altitude / 2000.0);
  return clamp(ground_distance(altitude, mu), least, max(150000.0, 1.3 * horizon_distance(altitude)));
}

/// With neither sun nor fog, the air scatters only airglow, the same everywhere.
fn unlit_air() -> bool {
  return frame.sun.w + frame.fog == 0.0;
}

/// A colour as it looks through that much air. The volume holds the air's mean radiance up to each slice.
fn through_air(haze: texture_3d<f32>, color: vec3f, uv: vec2f, mu: f32, distance: f32) -> vec3f {
  var air = 0.48 * AIRGLOW * frame.pre_exposure;
  if (!unlit_air()) {
    let slices = f32(SLICES);
    let depth = log2(1.0 + HAZE_RANGE * distance / haze_reach(mu)) / log2(1.0 + HAZE_RANGE);
    air = textureSampleLevel(haze, clamped, vec3f(uv, (clamp(depth * slices, 1.0, slices) - 0.5) / (slices + 1.0)), 0.0).rgb;
  }
  return mix(air, color, air_transmittance(mu, distance));
}

/// The factor by which cloud shadows and fog change the clear sky, and in alpha the fog's transmittance.
fn sky_shading(haze: texture_3d<f32>, uv: vec2f) -> vec4f {
  if (unlit_air()) { return vec4f(1.0); }
  return textureSampleLevel(haze, clamped, vec3f(uv, 1.0), 0.0);
}

/// The light and opacity of the clouds that lie nearer than a distance.
fn clouds_before(clouds: texture_2d<f32>, depths: texture_2d<f32>, uv: vec2f, distance: f32) -> vec4f {
  // With no clouds, they are a single blank texel.
  if (all(textureDimensions(clouds) == vec2u(1u))) { return vec4f(0.0); }
  let whole = textureSampleLevel(clouds, clamped, uv, 0.0);
  if (whole.a < 1e-4) { return vec4f(0.0); }
  return whole * opacity_before(textureSampleLevel(depths, clamped, uv, 0.0), whole.a, distance) / whole.a;
}

fn veil(haze: texture_3d<f32>, clouds: texture_2d<f32>, depths: texture_2d<f32>, color: vec3f, uv: vec2f, mu: f32, distance: f32) -> vec3f {
  let cloud = clouds_before(clouds, depths, uv, distance);
  return through_air(haze, color, uv, mu, distance) * (1.0 - cloud.a) + cloud.rgb;
}
