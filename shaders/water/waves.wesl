// The Gerstner sum of `engine/physics/wave-sum.ts`, cut down to what a mesh cell or a pixel can resolve.
import package::common::frame::clamped;
import package::common::maths::{PI, TAU};
import package::water::field::{FIRST_TEXEL, LEVELS, Waves, long_waves, sea};
import package::water::ripples::chop_at;
import package::water::shoal::{Shoal, shoal_at, shoal_gain, sway_gain};

/// The waves' phases, within the ±π for which WGSL promises an accurate sine.
fn wave_angles(waves: Waves, rest: vec2f) -> vec4f {
  let turns = (waves.k * (waves.x * rest.x + waves.z * rest.y) + waves.phase) / TAU;
  return TAU * (turns - round(turns));
}

struct Particle { moved: vec3f, velocity: vec3f }

/// The particle that rests at a point, as the waves that cells of this size can carry have moved it.
fn wave_particle(rest: vec2f, cell: f32) -> Particle {
  let shoal = shoal_at(rest);
  var sum = Particle(vec3f(0.0, shoal.surf * saturate(2.0 - cell / 3.0), 0.0), vec3f(sea.flow.x, 0.0, sea.flow.y));
  for (var i = 0u; i < sea.count; i++) {
    let waves = sea.waves[i];
    // Whole at five cells a wavelength, and gone at two and a half.
    let weight = saturate(2.0 - waves.k * (cell * 5.0 / TAU));
    if (weight.x == 0.0) { break; }
    let angles = wave_angles(waves, rest);
    let sines = sin(angles);
    let cosines = cos(angles);
    let gain = shoal_gain(shoal, waves.k);
    let sway = weight * waves.sway * sway_gain(gain);
    let heights = waves.amplitude * sines + sway_gain(gain) * (waves.lift - waves.harmonic * (1.0 - 2.0 * sines * sines));
    let rates = sway * sines * waves.omega;
    sum.moved += vec3f(dot(waves.x, sway * cosines), dot(weight * gain, heights), dot(waves.z, sway * cosines));
    sum.velocity += vec3f(dot(waves.x, rates), -dot(weight * gain * waves.amplitude, waves.omega * cosines), dot(waves.z, rates));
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

/// The sums of xx, xz and zz of the waves' directions, each wave counting by its amount.
fn moments(waves: Waves, amounts: vec4f) -> vec3f {
  return vec3f(dot(waves.x, waves.x * amounts), dot(waves.z, waves.x * amounts), dot(waves.z, waves.z * amounts));
}

fn add_waves(tilt: Tilt, waves: Waves, rest: vec2f, shoal: Shoal, weight: vec4f) -> Tilt {
  let angles = wave_angles(waves, rest);
  let gain = shoal_gain(shoal, waves.k);
  let steepness = weight * waves.k * waves.amplitude;
  let pull = weight * waves.k * sway_gain(gain) * sin(angles);
  let slopes = gain * (steepness + 4.0 * pull * waves.harmonic) * cos(angles);
  return Tilt(
    tilt.slope + vec2f(dot(waves.x, slopes), dot(waves.z, slopes)),
    tilt.steepness + dot(steepness, sin(angles)),
    tilt.squeeze + moments(waves, pull * waves.sway),
  );
}

/// The cross product of the two tangents. Its y is the Jacobian.
fn tilted_normal(slope: vec2f, squeeze: vec3f) -> vec3f {
  let xx = 1.0 - squeeze.x;
  let zz = 1.0 - squeeze.z;
  return vec3f(-squeeze.y * slope.y - zz * slope.x, max(xx * zz - squeeze.y * squeeze.y, 1e-4), -squeeze.y * slope.x - xx * slope.y);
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
  let finest = PI / min(length(across), length(along));
  for (var i = summed; i < sea.count; i++) {
    let waves = sea.waves[i];
    if (waves.k.x > finest) { break; }
    // Whole until a pixel spans a sixth of the wave, and gone when it spans half.
    let wide = waves.x * across.x + waves.z * across.y;
    let long = waves.x * along.x + waves.z * along.y;
    let weight = saturate(1.125 - (wide * wide + long * long) * waves.k * waves.k * (1.125 / (PI * PI)));
    let steepness = weight * waves.k * waves.amplitude;
    tilt = add_waves(tilt, waves, rest, shoal, weight);
    resolved += moments(waves, 0.5 * steepness * steepness);
  }
  let slope = tilt.slope + shoal.surf_slope * saturate(2.0 - length(along) / 2.0);
  let normal = tilted_normal(slope, tilt.squeeze);
  return WaveSlopes(normalize(normal), normal.y, (sea.wave_covariance - resolved) * shoal.calm, tilt.steepness * shoal.calm, shoal.foam);
}
