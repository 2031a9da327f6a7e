// The Gerstner sum of `engine/physics/wave-sum.ts`, cut down to what a mesh cell or a pixel can resolve.
import package::common::maths::{PI, TAU};
import package::water::field::{Wave, sea};
import package::water::shoal::{shoal_at, shoal_gains};

/// The sine and cosine of a wave's phase. WGSL promises their accuracy only within ±π.
fn wave_angle(wave: Wave, rest: vec2f) -> vec2f {
  let turns = (wave.k * dot(wave.direction, rest) + wave.phase) / TAU;
  let angle = TAU * (turns - round(turns));
  return vec2f(sin(angle), cos(angle));
}

/// How far the particle that rests at a point has moved, by the waves that cells of this size can carry.
fn wave_displacement(rest: vec2f, cell: f32) -> vec3f {
  let shoal = shoal_at(rest);
  var sum = vec3f(0.0, shoal.surf * saturate(2.0 - cell / 3.0), 0.0);
  for (var i = 0u; i < sea.count; i++) {
    let wave = sea.waves[i];
    // Whole at five cells a wavelength, and gone at two and a half.
    let weight = saturate(2.0 - wave.k * cell * 5.0 / TAU);
    if (weight == 0.0) { break; }
    let angle = wave_angle(wave, rest);
    let gains = shoal_gains(shoal, wave.k);
    let sideways = wave.direction * wave.sway * gains.y * angle.y;
    let height = gains.x * (wave.amplitude * angle.x + gains.y * (wave.lift - wave.harmonic * (1.0 - 2.0 * angle.x * angle.x)));
    sum += weight * vec3f(sideways.x, height, sideways.y);
  }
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

/// The waves within a pixel, whose sides on the water are `across` and `along`.
fn wave_slopes(rest: vec2f, across: vec2f, along: vec2f) -> WaveSlopes {
  let shoal = shoal_at(rest);
  var slope = shoal.surf_slope * saturate(2.0 - length(along) / 2.0);
  var squeeze = vec3f(0.0);
  var resolved = vec3f(0.0);
  var crest = 0.0;
  let shortest = PI / min(length(across), length(along));
  for (var i = 0u; i < sea.count; i++) {
    let wave = sea.waves[i];
    if (wave.k > shortest) { break; }
    let d = wave.direction;
    // Whole until a pixel spans a sixth of the wave, and gone when it spans half.
    let spanned = vec2f(dot(d, across), dot(d, along)) * wave.k;
    let weight = saturate(1.125 - dot(spanned, spanned) * (1.125 / (PI * PI)));
    let angle = wave_angle(wave, rest);
    let outer = vec3f(d.x * d, d.y * d.y);
    let steepness = weight * wave.k * wave.amplitude;
    let gains = shoal_gains(shoal, wave.k);
    let pull = weight * wave.k * gains.y * angle.x;
    slope += d * (gains.x * (steepness + 4.0 * pull * wave.harmonic) * angle.y);
    squeeze += outer * (pull * wave.sway);
    resolved += outer * (0.5 * steepness * steepness);
    crest += steepness * angle.x;
  }
  // The cross product of the two tangents.
  let xx = 1.0 - squeeze.x;
  let zz = 1.0 - squeeze.z;
  let jacobian = max(xx * zz - squeeze.y * squeeze.y, 1e-4);
  let normal = normalize(vec3f(-squeeze.y * slope.y - zz * slope.x, jacobian, -squeeze.y * slope.x - xx * slope.y));
  return WaveSlopes(normal, jacobian, (sea.wave_covariance - resolved) * shoal.calm, crest * shoal.calm, shoal.foam);
}
