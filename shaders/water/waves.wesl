// The Gerstner sum of `engine/physics/wave-sum.ts`, cut down to what a mesh cell or a pixel can resolve.
import package::common::frame::clamped;
import package::common::maths::{PI, TAU};
import package::water::field::{FIRST_TEXEL, LEVELS, Wave, long_waves, sea};
import package::water::ripples::chop_at;
import package::water::shoal::{Shoal, shoal_at, shoal_gains};

/// The sine and cosine of a wave's phase. WGSL promises their accuracy only within ±π.
fn wave_angle(wave: Wave, rest: vec2f) -> vec2f {
  let turns = (wave.k * dot(wave.direction, rest) + wave.phase) / TAU;
  let angle = TAU * (turns - round(turns));
  return vec2f(sin(angle), cos(angle));
}

struct Particle { moved: vec3f, velocity: vec3f }

/// The particle that rests at a point, as the waves that cells of this size can carry have moved it.
fn wave_particle(rest: vec2f, cell: f32) -> Particle {
  let shoal = shoal_at(rest);
  var sum = Particle(vec3f(0.0, shoal.surf * saturate(2.0 - cell / 3.0), 0.0), vec3f(sea.flow.x, 0.0, sea.flow.y));
  for (var i = 0u; i < sea.count; i++) {
    let wave = sea.waves[i];
    // Whole at five cells a wavelength, and gone at two and a half.
    let weight = saturate(2.0 - wave.k * cell * 5.0 / TAU);
    if (weight == 0.0) { break; }
    let angle = wave_angle(wave, rest);
    let gains = shoal_gains(shoal, wave.k);
    let sway = wave.direction * (weight * wave.sway * gains.y);
    let height = weight * gains.x * (wave.amplitude * angle.x + gains.y * (wave.lift - wave.harmonic * (1.0 - 2.0 * angle.x * angle.x)));
    sum.moved += vec3f(sway.x * angle.y, height, sway.y * angle.y);
    sum.velocity += wave.omega * vec3f(sway.x * angle.x, -weight * gains.x * wave.amplitude * angle.y, sway.y * angle.x);
  }
  // The chop dies in the last of the shallows, and is left to the normals where cells are too wide for it.
  let chop = sea.chop_height * saturate(2.0 - 4.0 * cell) * saturate(2.0 * shoal.depth);
  if (chop > 0.0) { sum.moved.y += chop * chop_at(rest).z; }
  return sum;
}

struct WaveSlopes {
  normal: vec3f,
  /// The surface's area over its area at rest: 0 at a cusp.
  jacobian: f32,
  /// The slope covariance (xx, xz, zz) of the waves that were too fine to resolve.
  lost: vec3f,
  /// Σ kA sin f: high on a steep crest. Its variance is that of the slope.
  steepness: f32,
  surf_foam: f32,
}

/// What waves add to the surface's two tangents, and to a crest's steepness.
struct Tilt {
  slope: vec2f,
  steepness: f32,
  /// How far the water is squeezed together: xx, xz and zz.
  squeeze: vec3f,
}

fn add_wave(tilt: Tilt, wave: Wave, rest: vec2f, shoal: Shoal, weight: f32) -> Tilt {
  let angle = wave_angle(wave, rest);
  let d = wave.direction;
  let gains = shoal_gains(shoal, wave.k);
  let steepness = weight * wave.k * wave.amplitude;
  let pull = weight * wave.k * gains.y * angle.x;
  return Tilt(
    tilt.slope + d * (gains.x * (steepness + 4.0 * pull * wave.harmonic) * angle.y),
    tilt.steepness + steepness * angle.x,
    tilt.squeeze + vec3f(d.x * d, d.y * d.y) * (pull * wave.sway),
  );
}

/// The cross product of the two tangents. Its y is the Jacobian.
fn tilted_normal(slope: vec2f, squeeze: vec3f) -> vec3f {
  let xx = 1.0 - squeeze.x;
  let zz = 1.0 - squeeze.z;
  return vec3f(-squeeze.y * slope.y - zz * slope.x, max(xx * zz - squeeze.y * squeeze.y, 1e-4), -squeeze.y * slope.x - xx * slope.y);
}

/// How many waves, from the longest, it takes to hold all whose wavenumber is under a limit. It counts in eights.
fn waves_under(k: f32) -> u32 {
  var count = sea.count;
  while (count > 8u && sea.waves[count - 8u].k > k) { count -= 8u; }
  return count;
}

/// The waves within a pixel, whose sides on the water are `across` and `along`.
fn wave_slopes(rest: vec2f, across: vec2f, along: vec2f) -> WaveSlopes {
  var tilt = Tilt();
  var resolved = vec3f(0.0);
  var summed = 0u;
  // The finest level that reaches here, and all of whose waves the pixel resolves.
  let texels = f32(textureDimensions(long_waves).x);
  let texel = max(max(abs(rest.x), abs(rest.y)) / (0.5 * texels - 2.0), 0.4 * length(along));
  let index = u32(ceil(log2(max(texel / FIRST_TEXEL, 1.0))));
  if (texels > 1.0 && index < LEVELS) {
    let level = sea.levels[index];
    let uv = (rest - level.centre) / (level.texel * texels) + 0.5;
    let first = textureSampleLevel(long_waves, clamped, uv, 2u * index, 0.0);
    tilt = Tilt(first.xy, first.z, textureSampleLevel(long_waves, clamped, uv, 2u * index + 1u, 0.0).xyz);
    resolved = level.covariance;
    summed = level.count;
  }

  let shoal = shoal_at(rest);
  // From the shortest wave up, so that neighbouring pixels are mostly at the same one.
  for (var i = waves_under(PI / min(length(across), length(along))); i > summed; i--) {
    let wave = sea.waves[i - 1u];
    let d = wave.direction;
    // Whole until a pixel spans a sixth of the wave, and gone when it spans half.
    let spanned = vec2f(dot(d, across), dot(d, along)) * wave.k;
    let weight = saturate(1.125 - dot(spanned, spanned) * (1.125 / (PI * PI)));
    let steepness = weight * wave.k * wave.amplitude;
    tilt = add_wave(tilt, wave, rest, shoal, weight);
    resolved += vec3f(d.x * d, d.y * d.y) * (0.5 * steepness * steepness);
  }
  let slope = tilt.slope + shoal.surf_slope * saturate(2.0 - length(along) / 2.0);
  let normal = tilted_normal(slope, tilt.squeeze);
  return WaveSlopes(normalize(normal), normal.y, (sea.wave_covariance - resolved) * shoal.calm, tilt.steepness * shoal.calm, shoal.foam);
}
