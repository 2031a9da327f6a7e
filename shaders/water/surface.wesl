// The water's surface within one pixel: waves and ripples that it resolves tilt its normal, and the rest roughen it.
import constants::EARTH_RADIUS;
import package::common::frame::{frame, surface_position};
import package::common::earth::horizon_distance;
import package::water::field::{rainfall, sea};
import package::water::rings::rain_rings;
import package::water::ripples::{Footprint, ripple_slope};
import package::water::wake::wake_at;
import package::water::waves::{WaveSlopes, wave_slopes};

struct WaterPoint {
  position: vec3f,
  normal: vec3f,
  /// The covariance (xx, xz, zz) of the slopes within the pixel.
  roughness: vec3f,
  footprint: Footprint,
  waves: WaveSlopes,
  wake_foam: f32,
}

/// The raster keeps how far a pixel's water has swayed, as two half floats, whose last bit marks the underside.
fn pack_sway(sway: vec2f, underside: bool) -> u32 {
  return (pack2x16float(clamp(sway, vec2f(-1e3), vec2f(1e3))) & ~1u) | u32(underside);
}

fn sees_underside(sways: texture_2d<u32>, pixel: vec2u) -> bool {
  return (textureLoad(sways, pixel, 0).x & 1u) == 1u;
}

fn water_point(pixel: vec2u, depth: f32, sway: u32) -> WaterPoint {
  let position = surface_position(pixel, depth);
  // The pixel's sides on the water. Faces that tilt towards the eye fill more of the view, and are seen less slanted.
  let side = 2.0 * frame.tan_half.y / frame.size.y * frame.near / depth;
  let slant = max(abs(position.y), 0.2 * sea.rms_height) / length(position) + 0.3 * sqrt(sea.wave_covariance.x + sea.wave_covariance.z) + 1e-4;
  let away = normalize(position.xz + vec2f(1e-6, 0.0));
  let footprint = Footprint(position.xz - unpack2x16float(sway & ~1u), vec2f(-away.y, away.x) * side, away * side / min(slant, 1.0));

  // Filtered any more unevenly, the few waves that cross the view would be left alone, as a fan of stripes.
  let waves = wave_slopes(footprint.rest, footprint.across * max(1.0, 0.35 / slant), footprint.along);
  var ripples = vec3f(0.0);
  if (sea.ripple_variance > 0.0) { ripples = ripple_slope(footprint); }
  if (rainfall > 0.0) { ripples += rain_rings(footprint); }
  let wake = wake_at(position.xz, 0.5 * length(footprint.along));
  // Churned water is slick: it has lost its ripples.
  let slope = ripples.xy * (1.0 - 0.6 * saturate(5.0 * wake.w)) + wake.yz;
  let normal = normalize(waves.normal - waves.normal.y * vec3f(slope.x, 0.0, slope.y));
  // Ripples are steeper along the wind than across it.
  let d = sea.downwind;
  let roughness = waves.lost + ripples.z * (vec3f(0.44, 0.0, 0.44) + 0.12 * vec3f(d.x * d, d.y * d.y));
  return WaterPoint(position, normal, roughness, footprint, waves, wake.w);
}

/// The sea is drawn flat, like the game's world, and ends where the round Earth's horizon would lie. This is how much
/// further away a point of it is on that Earth, where the air and the clouds are.
fn curvature_stretch(position: vec3f) -> f32 {
  let height = max(-sea.level, 0.1);
  let across_squared = dot(position.xz, position.xz);
  let stretch = 2.0 / (1.0 + sqrt(saturate(1.0 - 2.0 * across_squared / (EARTH_RADIUS * height))));
  return clamp(horizon_distance(height) / length(position), 1.0, stretch);
}

/// Surf, wakes, and foam along whatever stands in the water, from how far behind the surface that is seen.
fn shore_foam(water: WaterPoint, depth: f32, opaque_depth: f32) -> f32 {
  let stirred = max(water.waves.surf_foam, water.wake_foam);
  if (opaque_depth == 0.0) { return stirred; }
  let behind = water.position * (depth / opaque_depth - 1.0);
  let gap = max(abs(behind.y), 0.3 * length(behind));
  let contact = 0.9 * saturate(1.0 - gap / (0.03 + 0.4 * min(sea.rms_height, 0.6))) * saturate(20.0 * sea.rms_height);
  // The last film on a beach has none.
  return max(contact, stirred) * saturate(150.0 * gap);
}
