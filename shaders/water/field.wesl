// The sea as the GPU has it. Positions are metres from the camera, and phases are already wrapped for that origin.

const MOST_WAVES = 576;

struct Wave {
  direction: vec2f,
  k: f32,
  phase: f32,
  amplitude: f32,
  sway: f32,
  harmonic: f32,
  lift: f32,
  @size(16) omega: f32,
}

/// One reading of the normal map: turned, scaled and sliding.
struct RippleLayer {
  /// The cosine and sine of its turn, over its tile's size.
  axis: vec2f,
  offset: vec2f,
}

struct SeaData {
  /// The slope covariance of all the waves: xx, xz and zz.
  wave_covariance: vec3f,
  count: u32,
  /// The wind's direction.
  downwind: vec2f,
  /// The mean level, from the camera.
  level: f32,
  /// How far out the sea is drawn.
  reach: f32,
  ripple_variance: f32,
  /// The normal map's rms slope.
  map_slope: f32,
  /// The steepness past which a crest breaks.
  breaking_threshold: f32,
  rms_height: f32,
  /// Per metre: of daylight on its way down, and of the light along a ray.
  attenuation: vec3f,
  /// Seconds since the last tick of the foam.
  since_tick: f32,
  extinction: vec3f,
  /// The share of daylight that deep water sends back up.
  deep_albedo: vec3f,
  /// Three layers of ripples, then gusts, then foam.
  @align(16) layers: array<RippleLayer, 5>,
  waves: array<Wave, 576>,
}

@group(3) @binding(0) var<uniform> sea: SeaData;
@group(3) @binding(1) var ripple_map: texture_2d<f32>;
