/**
 * The sea that a wind raises, as a seeded set of waves. The seed fixes each wave's length, direction and phase, and
 * the wind sets only amplitudes, so that a changing wind never moves a crest.
 */
import { GRAVITY, TAU } from './constants.ts';
import { wavenumber, type WaveShape } from './gerstner.ts';
import { alongHeading, clamp, fract, mix, random, smoothstep, type Vec2 } from './maths.ts';

const SPECTRUM_WAVES = 256;
const LONGEST = 1000;
const SHORTEST = 2;
/** Each wave stands for this much of ln ω. */
const BAND = Math.log(LONGEST / SHORTEST) / 2 / SPECTRUM_WAVES;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export interface SeaWind {
  /** (x, z) in m/s, at 10 m. */
  readonly velocity: Vec2;
  /** Metres. */
  readonly fetch: number;
}

/** Four times the rms height: limited by fetch (JONSWAP), or fully developed (Pierson and Moskowitz). */
function significantHeight(speed: number, fetch: number): number {
  return Math.min(0.0016 * speed * Math.sqrt(fetch / GRAVITY), (0.22 * speed * speed) / GRAVITY);
}

/** Mean square slope of the whole surface, both axes together (Cox and Munk 1954). */
export function slopeVariance(speed: number): number {
  return 0.003 + 0.00512 * speed;
}

/** The share of the sea that is white (Monahan and O'Muircheartaigh 1980). */
export function whitecapCover(speed: number): number {
  return Math.min(3.84e-6 * speed ** 3.41, 0.5);
}

/** The wind speed in m/s at the middle of a force on the Beaufort scale. */
export function beaufort(force: number): number {
  return 0.836 * force ** 1.5;
}

/** The significant height of a set of waves. */
export function heightOf(waves: readonly { readonly amplitude: number }[]): number {
  return 4 * Math.sqrt(waves.reduce((sum, wave) => sum + wave.amplitude ** 2 / 2, 0));
}

/** A sea breaks down to a significant height of half the depth. */
export function heldByDepth(waves: readonly WaveShape[], depth: number): readonly WaveShape[] {
  const scale = (0.5 * depth) / heightOf(waves);
  return scale >= 1
    ? waves
    : waves.map((wave) => ({ ...wave, amplitude: scale * wave.amplitude, growth: scale * wave.growth }));
}

const SWELL_WAVES = 16;

/** A swell as waves of equal height, in a narrow band of periods. Their beats make its sets. */
export function swellWaves(
  seed: number,
  swell: Readonly<Record<'height' | 'period' | 'heading' | 'spread', number>>,
  depth: number,
): WaveShape[] {
  return Array.from({ length: SWELL_WAVES }, (_, i) => {
    // Triangular spreads of period and heading, each centred on its value.
    const peaked = (even: number): number => Math.sign(even - 0.5) * (1 - Math.sqrt(1 - Math.abs(2 * even - 1)));
    const omega = (TAU / swell.period) * (1 + 0.15 * peaked((i + 0.5) / SWELL_WAVES));
    return {
      wavelength: TAU / wavenumber(omega, depth),
      direction: alongHeading(swell.heading + 2 * swell.spread * peaked((((7 * i) % SWELL_WAVES) + 0.5) / SWELL_WAVES)),
      amplitude: (swell.height / 4) * Math.sqrt(2 / SWELL_WAVES),
      growth: 0,
      pinch: 1,
      phase: TAU * random(seed, 1000 + i),
    };
  });
}

/** A seed's waves, with no amplitude yet. Directions step by the golden angle, to cover each octave evenly. */
export function seedWaves(seed: number): WaveShape[] {
  return Array.from({ length: SPECTRUM_WAVES }, (_, i) => {
    const angle = TAU * fract(random(seed, -1) + i * GOLDEN_RATIO + 0.04 * random(seed, 3 * i));
    return {
      wavelength: LONGEST * Math.exp(-2 * BAND * (i + random(seed, 3 * i + 1))),
      direction: [Math.cos(angle), Math.sin(angle)],
      amplitude: 0,
      growth: 0,
      pinch: 1,
      phase: TAU * random(seed, 3 * i + 2),
    };
  });
}

/** The angular frequency at which a sea has the most energy: limited by fetch, or fully developed. */
function peakFrequency(speed: number, fetch: number): number {
  return Math.max(22 * Math.cbrt(GRAVITY ** 2 / (speed * fetch)), (0.855 * GRAVITY) / speed);
}

/** The share of a sea's energy in waves longer than this. */
function energyAbove(wavelength: number, peak: number): number {
  return Math.exp(-1.25 * ((peak * peak * wavelength) / (GRAVITY * TAU)) ** 2);
}

/** The variance of the heights of all the waves that are too short for the sum. */
export function chopHeightVariance(speed: number, fetch: number): number {
  if (speed === 0) return 0;
  return (1 - energyAbove(SHORTEST, peakFrequency(speed, fetch))) * (significantHeight(speed, fetch) / 4) ** 2;
}

/** How many times the JONSWAP tail the short waves hold. In a strong wind it falls as ω⁻⁴ (Toba 1973), until it saturates. */
export function tailGain(speed: number): number {
  return clamp(speed / 6.5, 1, 3.4);
}

/** Amplitudes for those waves: a JONSWAP shape with that tail and a cos²ˢ spread, scaled to the significant height. */
export function windAmplitudes(waves: readonly WaveShape[], { velocity, fetch }: SeaWind): number[] {
  const speed = Math.hypot(...velocity);
  // Below this, no wave of the set has any energy, and the formulas divide by zero.
  if (speed < 0.3) return waves.map(() => 0);
  const developedPeak = (0.855 * GRAVITY) / speed;
  const peak = peakFrequency(speed, fetch);
  const logGamma = Math.log(mix(1, 3.3, clamp(2 * (peak / developedPeak - 1), 0, 1)));

  let total = 0;
  const energies = waves.map(({ wavelength, direction }) => {
    const ratio = Math.sqrt((GRAVITY * TAU) / wavelength) / peak;
    if (ratio < 0.5) return 0;
    const fourth = 1 / (ratio * ratio * ratio * ratio);
    const offPeak = (ratio - 1) / (ratio < 1 ? 0.07 : 0.09);
    // The spread is narrowest at the peak.
    const spread = 2 + 4 * Math.min(1, 1 / (ratio * ratio));
    const alignment = 0.5 + (0.5 * (direction[0] * velocity[0] + direction[1] * velocity[1])) / speed;
    const exponent = -1.25 * fourth + logGamma * Math.exp(-0.5 * offPeak * offPeak);
    // Waves that run against the wind hold almost nothing; without them the sum is a third shorter.
    const downwind = smoothstep(0.2, 0.4, alignment);
    if (downwind === 0) return 0;
    const spreadArea = 1 / Math.sqrt(spread + 0.27);
    const tail = clamp(ratio / 1.3, 1, tailGain(speed));
    const energy =
      (downwind * downwind * fourth * tail * Math.exp(exponent + spread * Math.log(alignment))) / spreadArea;
    total += energy;
    return energy;
  });
  const variance = energyAbove(SHORTEST, peak) * (significantHeight(speed, fetch) / 4) ** 2;
  return energies.map((energy) => (energy > 0 ? Math.sqrt((2 * variance * energy) / total) : 0));
}
