// The Gerstner sum of `engine/physics/gerstner.ts`, cut down to what a mesh cell or a pixel can resolve.
import package::common::maths::{PI, TAU};
import package::water::field::{Wave, sea};

/// The sine and cosine of a wave's phase. WGSL promises their accuracy only within ±π.
fn wave_angle(wave: Wave, rest: vec2f) -> vec2f {
  let turns = (wave.k * dot(wave.direction, rest) + wave.phase) / TAU;
  let angle = TAU * (turns - round(turns));
  return vec2f(sin(angle), cos(angle));
}

/// How far the particle that rests at a point has moved, by the waves that cells of this size can carry.
fn wave_displacement(rest: vec2f, cell: f32) -> vec3f {
  var sum = vec3f(0.0);
  for (var i = 0u; i < sea.count; i++) {
    let wave = sea.waves[i];
    // Whole at five cells a wavelength, and gone at two and a half.
    let weight = saturate(2.0 - wave.k * cell * 5.0 / TAU);
    if (weight == 0.0) { break; }
    let angle = wave_angle(wave, rest);
    let sideways = wave.direction * wave.sway * angle.y;
    let height = wave.amplitude * angle.x - wave.harmonic * (1.0 - 2.0 * angle.x * angle.x) + wave.lift;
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
}

/// The waves within a pixel, whose sides on the water are `across` and `along`.
fn wave_slopes(rest: vec2f, across: vec2f, along: vec2f) -> WaveSlopes {
  var slope = vec2f(0.0);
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
    slope += d * (steepness + 4.0 * weight * wave.k * wave.harmonic * angle.x) * angle.y;
    squeeze += outer * (weight * wave.k * wave.sway * angle.x);
    resolved += outer * (0.5 * steepness * steepness);
    crest += steepness * angle.x;
  }
  // The cross product of the two tangents.
  let xx = 1.0 - squeeze.x;
  let zz = 1.0 - squeeze.z;
  let jacobian = max(xx * zz - squeeze.y * squeeze.y, 1e-4);
  let normal = normalize(vec3f(-squeeze.y * slope.y - zz * slope.x, jacobian, -squeeze.y * slope.x - xx * slope.y));
  return WaveSlopes(normal, jacobian, sea.wave_covariance - resolved, crest);
}
