// The water's surface within one pixel: waves and ripples that it resolves tilt its normal, and the rest roughen it.
import constants::EARTH_RADIUS;
import package::common::frame::{frame, repeating, surface_position};
import package::common::maths::normal_below;
import package::common::earth::horizon_distance;
import package::water::field::{RippleLayer, ripple_map, sea};
import package::water::waves::{WaveSlopes, wave_slopes};

struct WaterPoint {
  position: vec3f,
  normal: vec3f,
  /// The covariance (xx, xz, zz) of the slopes within the pixel.
  roughness: vec3f,
  foam: f32,
}

/// The share of the ripples' slope variance that each layer of the map carries. The rest is capillary waves.
const LAYER_SHARE = 0.27;

fn onto_layer(layer: RippleLayer, v: vec2f) -> vec2f {
  return vec2f(dot(v, layer.axis), dot(v, vec2f(-layer.axis.y, layer.axis.x)));
}

/// Two taps along the pixel's long side. Hardware anisotropy differs between adapters, and lavapipe's can give NaN.
fn read_layer(layer: RippleLayer, rest: vec2f, across: vec2f, along: vec2f) -> vec4f {
  let uv = onto_layer(layer, rest) + layer.offset;
  let half = 0.2 * onto_layer(layer, along);
  let mip = log2(max(length(across), 0.28 * length(along)) * length(layer.axis) * f32(textureDimensions(ripple_map).x));
  return 0.5 * (textureSampleLevel(ripple_map, repeating, uv + half, mip) + textureSampleLevel(ripple_map, repeating, uv - half, mip));
}

/// A layer's slope in units of its rms, and in z the share of its variance that the pixel resolves.
fn ripples(layer: RippleLayer, rest: vec2f, across: vec2f, along: vec2f) -> vec3f {
  let footprint = sqrt(length(across) * length(along)) * length(layer.axis);
  // The three octaves fade out one to a mip, the last at 16 pixels to a tile.
  let kept = saturate(log2(1.0 / (16.0 * footprint)) / 3.5);
  if (length(across) * length(layer.axis) > 1.0 / 16.0) { return vec3f(0.0); }
  let normal = read_layer(layer, rest, across, along).xyz * 255.0 - 128.0;
  let axis = normalize(layer.axis);
  let slope = -normal.xy / (normal.z * sea.map_slope);
  return vec3f(axis * slope.x + vec2f(-axis.y, axis.x) * slope.y, kept);
}

fn foam_cover(waves: WaveSlopes, rest: vec2f, across: vec2f, along: vec2f) -> f32 {
  let spread = sqrt(max(waves.lost.x + waves.lost.z, 0.0) + 0.06 * (sea.wave_covariance.x + sea.wave_covariance.z) + 1e-12);
  let amount = max(normal_below((waves.breaking - sea.breaking_threshold) / spread), saturate(1.0 - waves.jacobian / 0.3));
  if (amount < 0.01) { return amount; }
  // Foam fills in from the ridges of the patchiness, as lace. Far away only its mean is left.
  let layer = sea.layers[4];
  let coarse = read_layer(layer, rest, across, along).a;
  let fine = read_layer(RippleLayer(layer.axis * 4.0, layer.offset * 4.0), rest, across, along).a;
  let gaps = 3.0 * abs(coarse - 0.5) + 2.5 * abs(fine - 0.5);
  let lace = smoothstep(0.0, 0.45, 1.1 * amount - gaps);
  return mix(lace, amount, saturate(length(across) * length(layer.axis) * 30.0));
}

fn water_point(pixel: vec2u, depth: f32, sway: vec2f) -> WaterPoint {
  let position = surface_position(pixel, depth);
  // The pixel's sides on the water. Faces that tilt towards the eye fill more of the view, and are seen less slanted.
  let side = 2.0 * frame.tan_half.y / frame.size.y * frame.near / depth;
  let slant = max(abs(position.y), 0.2 * sea.rms_height) / length(position) + 0.3 * sqrt(sea.wave_covariance.x + sea.wave_covariance.z) + 1e-4;
  let away = normalize(position.xz + vec2f(1e-6, 0.0));
  let across = vec2f(-away.y, away.x) * side;
  let along = away * side / min(slant, 1.0);
  // Shading is already filtered, so it is taken at the pixel's centre, whatever the jitter.
  let shift = (frame.right * frame.jitter.x - frame.up * frame.jitter.y) * side;
  let rest = position.xz - sway - (shift.xz - position.xz * shift.y / select(position.y, -1e9, abs(position.y) < 1e-3 * length(position)));

  let waves = wave_slopes(rest, across, along);
  var normal = waves.normal;
  var variance = 0.0;
  if (sea.ripple_variance > 0.0) {
    let gust = 0.2 + 1.6 * read_layer(sea.layers[3], rest, across, along).a;
    let sum = ripples(sea.layers[0], rest, across, along) + ripples(sea.layers[1], rest, across, along) + ripples(sea.layers[2], rest, across, along);
    // Layers are independent, so their variances add.
    let slope = sum.xy * sqrt(LAYER_SHARE * gust * sea.ripple_variance);
    normal = normalize(normal - normal.y * vec3f(slope.x, 0.0, slope.y));
    variance = gust * sea.ripple_variance * (1.0 - LAYER_SHARE * sum.z);
  }
  // Ripples are steeper along the wind than across it.
  let d = sea.downwind;
  let roughness = waves.lost + variance * (vec3f(0.44, 0.0, 0.44) + 0.12 * vec3f(d.x * d, d.y * d.y));
  return WaterPoint(position, normal, roughness, foam_cover(waves, rest, across, along));
}

/// The sea is drawn flat, like the game's world, and ends where the round Earth's horizon would lie. This is how much
/// further away a point of it is on that Earth, where the air and the clouds are.
fn curvature_stretch(position: vec3f) -> f32 {
  let height = max(-sea.level, 0.1);
  let across_squared = dot(position.xz, position.xz);
  let stretch = 2.0 / (1.0 + sqrt(saturate(1.0 - 2.0 * across_squared / (EARTH_RADIUS * height))));
  return clamp(horizon_distance(height) / length(position), 1.0, stretch);
}
