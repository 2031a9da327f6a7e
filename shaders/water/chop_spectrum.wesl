// The waves that are too short for the Gerstner sum and too long for the normal map, as the modes of a tile.
import constants::GRAVITY;
import package::common::maths::TAU;
import package::common::noise::hash3;
import package::water::fft::{FFT_SIZE, phasor, times};

/// Metres.
const CHOP_TILE = 43.0;
const CHOP_LONGEST = 2.0;
const CHOP_SHORTEST = 0.7;
/// The rms slope over the rms height. Heights are stored times this, so that their variance is 1 too.
const CHOP_WAVENUMBER = 4.86;
/// Every frequency is a whole number of cycles in this many seconds, so that time can be wrapped.
const CHOP_PERIOD = 256.0;

struct ChopData {
  downwind: vec2f,
  /// The share of that period which has passed.
  cycle: f32,
  seed: u32,
}

/// A mode's height. Heights fall as k⁻² (Phillips's saturation range), and are scaled to a slope variance of 1.
fn mode_height(data: ChopData, mode: vec2i) -> vec2f {
  let cycles = length(vec2f(mode));
  if (cycles < CHOP_TILE / CHOP_LONGEST || cycles > CHOP_TILE / CHOP_SHORTEST) { return vec2f(0.0); }
  let k = TAU * cycles / CHOP_TILE;
  // cos⁴ of half the angle from the wind, whose mean is 3/8.
  let alignment = 0.5 + 0.5 * dot(vec2f(mode), data.downwind) / cycles;
  let slope = alignment / cycles * inverseSqrt(2.0 * 0.375 * TAU * log(CHOP_LONGEST / CHOP_SHORTEST));
  let frequency = round(sqrt(GRAVITY * k) / TAU * CHOP_PERIOD);
  return slope / k * phasor(hash3(vec3u(vec2u(mode + 128), data.seed)).x - fract(frequency * data.cycle));
}

/// The coefficients whose transform holds the slopes along x and z, the height, and the slopes' divergence.
fn coefficients(data: ChopData, index: vec2u) -> vec4f {
  let mode = (vec2i(index) + 128) % i32(FFT_SIZE) - 128;
  // With the conjugate of the opposite mode, the heights are real.
  let height = mode_height(data, mode) + mode_height(data, -mode) * vec2f(1.0, -1.0);
  let k = TAU * vec2f(mode) / CHOP_TILE;
  return vec4f(times(height, vec2f(-k.y, k.x)), times(height, vec2f(CHOP_WAVENUMBER, -dot(k, k))));
}
