/**
 * Gerstner waves, with the second harmonic of Stokes's theory. For phase f = k d·p − ωt + φ, a particle that rests
 * at p moves by Q A d cos f sideways and by A sin f − b cos 2f + ½ Q k A² upwards.
 */
import { GRAVITY, TAU } from './constants.ts';
import type { Vec2 } from './maths.ts';

/** A wave as it is authored or drawn from a spectrum. */
export interface WaveShape {
  readonly wavelength: number;
  readonly direction: Vec2;
  readonly amplitude: number;
  /** Metres of amplitude gained a second, while the wind changes. */
  readonly growth: number;
  readonly pinch: number;
  /** Radians. */
  readonly phase: number;
}

/** A wave ready to be summed. */
export interface GerstnerWave {
  readonly k: number;
  readonly dx: number;
  readonly dz: number;
  readonly omega: number;
  readonly phase: number;
  readonly amplitude: number;
  /** Amplitude gained a second, as a share of the amplitude. */
  readonly growth: number;
  /** Q A */
  readonly sway: number;
  /** b */
  readonly harmonic: number;
  /** ½ Q k A², which restores the mean level that pinching lowers. */
  readonly lift: number;
}

function angularFrequency(k: number, depth: number): number {
  return Math.sqrt(GRAVITY * k * depthFactor(k * depth));
}

/** The inverse of that. Newton's method converges quickly from the nearer of the deep and shallow limits. */
export function wavenumber(omega: number, depth: number): number {
  const target = (omega * omega) / GRAVITY;
  let k = Math.max(target, Math.sqrt(target / depth));
  for (let i = 0; i < 6; i++) {
    const tanh = depthFactor(k * depth);
    k -= (k * tanh - target) / (tanh + k * depth * (1 - tanh * tanh));
  }
  return k;
}

/** tanh(kh), which is 1 to the last bit in deep water. */
function depthFactor(kh: number): number {
  return kh > 20 ? 1 : Math.tanh(kh);
}

/** Standard deviations of a random sea's compression that must fit before a crest would loop. */
const LOOP_MARGIN = 5;

/** The factor on every pinch that keeps crests from looping: Σ QkA ≤ 1, with a random sea counted by its spread. */
function pinchScale(authored: readonly WaveShape[], spectrum: readonly WaveShape[]): number {
  const compression = (wave: WaveShape): number => (wave.pinch * wave.amplitude * TAU) / wave.wavelength;
  const certain = authored.reduce((sum, wave) => sum + compression(wave), 0);
  const variance = spectrum.reduce((sum, wave) => sum + compression(wave) ** 2 / 2, 0);
  return Math.min(1, 1 / (certain + LOOP_MARGIN * Math.sqrt(variance)));
}

/** Joins authored and wind waves into one sum that cannot loop, longest wave first. */
export function gerstnerWaves(
  authored: readonly WaveShape[],
  spectrum: readonly WaveShape[],
  depth: number,
): GerstnerWave[] {
  const scale = pinchScale(authored, spectrum);
  const shapes = [...spectrum, ...authored].filter((wave) => wave.amplitude > 0);
  return shapes
    .sort((a, b) => b.wavelength - a.wavelength)
    .map(({ wavelength, direction, amplitude, growth, pinch, phase }) => {
      const k = TAU / wavelength;
      const q = pinch * scale;
      const second = 0.5 * k * amplitude * amplitude;
      const tanh = depthFactor(k * depth);
      const stokes = (3 - tanh * tanh) / (2 * tanh * tanh * tanh);
      return {
        k,
        dx: direction[0],
        dz: direction[1],
        omega: angularFrequency(k, depth),
        phase,
        amplitude,
        growth: growth / amplitude,
        sway: q * amplitude,
        // Pinching supplies Q of the harmonic. Past A/4, as in the shallows, a false crest would grow in the trough.
        harmonic: Math.min(second * (stokes - q), amplitude / 4),
        lift: second * q,
      };
    });
}
