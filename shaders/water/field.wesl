// One water as the GPU has it. Positions are metres from the camera, and phases are already wrapped for that origin.
import package::common::frame::frame;

/// Four waves, from the longest. They are summed together, so that none waits for another's sine.
struct Waves {
  /// Their directions.
  x: vec4f,
  z: vec4f,
  k: vec4f,
  phase: vec4f,
  amplitude: vec4f,
  sway: vec4f,
  harmonic: vec4f,
  lift: vec4f,
  omega: vec4f,
}

const LEVELS = 6;
/// Metres. Each next level's texel is twice as wide.
const FIRST_TEXEL = 0.25;

/// A grid that holds the sum of the first `count` fours of waves, whose slopes have this covariance.
struct Level {
  centre: vec2f,
  texel: f32,
  count: u32,
  covariance: vec3f,
}

/// One reading of the normal map: turned, scaled and sliding.
struct RippleLayer {
  /// The cosine and sine of its turn, over its tile's size.
  axis: vec2f,
  offset: vec2f,
}

/// Four plane waves of the gusts: their wavenumbers along x and z, and their phases.
struct GustTier { x: vec4f, z: vec4f, phase: vec4f }

struct SeaData {
  /// The slope covariance of all the waves: xx, xz and zz.
  wave_covariance: vec3f,
  /// In fours.
  count: u32,
  /// The wind's direction.
  downwind: vec2f,
  /// The mean level, from the camera.
  level: f32,
  /// How far out the sea is drawn.
  reach: f32,
  /// Metres a second at which the wind drags foam over the water.
  foam_drift: vec2f,
  chop_offset: vec2f,
  chop_variance: f32,
  chop_height: f32,
  ripple_variance: f32,
  /// The normal map's rms slope.
  map_slope: f32,
  /// The steepness past which a crest breaks.
  breaking_threshold: f32,
  rms_height: f32,
  /// How much a crest's steepness and its height count towards that.
  breaking_weights: vec2f,
  /// Per metre: of daylight on its way down, and of the light along a ray.
  attenuation: vec3f,
  /// Seconds since the last tick of the foam.
  since_tick: f32,
  extinction: vec3f,
  /// The share of daylight that deep water sends back up.
  deep_albedo: vec3f,
  /// The most that the surface moves.
  motion: f32,
  /// Its bounds. `axis` is the (x, z) of their own X.
  centre: vec2f,
  half_size: vec2f,
  axis: vec2f,
  bed_centre: vec2f,
  bed_size: vec2f,
  /// Columns and rows, or 0 with no bed.
  bed_grid: vec2u,
  /// The depth where the bed's own height is 0.
  bed_depth: f32,
  surf_phase: f32,
  /// Counts the lives of a raindrop's ring.
  drop_clock: f32,
  /// The current.
  flow: vec2f,
  /// Where the camera is in the near tile of the wakes and in the far one, or −1 when there are none.
  wake_eye: vec4f,
  gusts: array<GustTier, 4>,
  /// How strong each of the two layers of streaks is.
  streaks: vec2f,
  /// Three layers of ripples, one of foam, one of glints, and two of streaks, at the headings on either side of the wind's.
  @align(16) layers: array<RippleLayer, 7>,
  levels: array<Level, 6>,
  waves: array<Waves, 144>,
}

@group(3) @binding(0) var<uniform> sea: SeaData;
@group(3) @binding(1) var ripple_map: texture_2d<f32>;
/// Each node's height, its slope in x and z, and how gentle a beach it is.
@group(3) @binding(2) var<storage, read> bed_nodes: array<vec4f>;
@group(3) @binding(3) var chop_slopes: texture_2d<f32>;
@group(3) @binding(4) var long_waves: texture_2d_array<f32>;
/// The wakes' near tile, then their far one. A cell holds a height, its slopes in x and z, and foam.
@group(3) @binding(5) var<storage, read> wake_cells: array<vec4f>;
/// At the camera, from 0 to 1.
@group(3) @binding(6) var<uniform> rainfall: f32;

fn is_endless() -> bool {
  return sea.half_size.x > 1e20;
}

/// A point in the frame of the bounds.
fn from_centre(xz: vec2f) -> vec2f {
  return vec2f(dot(xz - sea.centre, sea.axis), dot(xz - sea.centre, vec2f(-sea.axis.y, sea.axis.x)));
}

fn within_bounds(xz: vec2f) -> bool {
  return all(abs(from_centre(xz)) <= sea.half_size + sea.motion + 0.01 + 0.002 * length(xz));
}

/// The nearest point within the bounds.
fn into_bounds(xz: vec2f) -> vec2f {
  let local = from_centre(xz);
  let excess = local - clamp(local, -sea.half_size, sea.half_size);
  return xz - excess.x * sea.axis - excess.y * vec2f(-sea.axis.y, sea.axis.x);
}

/// Whether a point of the drawn surface is this water's. The endless one is shaded first, and takes them all.
fn holds(position: vec3f) -> bool {
  // A rasteriser may move a vertex by a sixteenth of a pixel.
  let slack = 0.01 + (0.001 + 0.25 * frame.tan_half.y / frame.size.y) * length(position);
  return is_endless() || (within_bounds(position.xz) && abs(position.y - sea.level) <= 1.2 * sea.motion + slack);
}
