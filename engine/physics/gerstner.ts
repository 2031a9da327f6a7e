/**
 * Gerstner waves, with the second harmonic of Stokes's theory. For phase f = k d·p − ωt + φ, a particle that rests
 * at p moves by Q A d cos f sideways and by A sin f − b cos 2f + ½ Q k A² upwards. `shaders/water/waves.wesl` is
 * the same sum on the GPU.
 */
import { GRAVITY, TAU } from './constants.ts';
import type { Vec2, Vec3 } from './maths.ts';
import { shoalGain, type Shoal } from './shoal.ts';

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

export interface SurfacePoint {
  readonly height: number;
  readonly normal: Vec3;
  /** Of the water at the surface, in m/s. */
  readonly velocity: Vec3;
}

export function angularFrequency(k: number, depth: number): number {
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

/** Metres by which the particle found may miss the place asked for. */
const TOLERANCE = 1e-6;
const MOST_STEPS = 40;

/** The surface above (x, z). Newton's method finds the particle that the waves have carried there. */
export function surfaceAt(
  waves: readonly GerstnerWave[],
  x: number,
  z: number,
  time: number,
  shoalAt?: (x: number, z: number) => Shoal | undefined,
): SurfacePoint {
  let [restX, restZ, stepX, stepZ, best] = [x, z, 0, 0, Infinity];
  for (let step = 1; ; step++) {
    const shoal = shoalAt?.(restX, restZ);
    let [height, vy, slopeX, slopeZ] = shoal?.surf ?? [0, 0, 0, 0];
    let [missX, missZ] = [restX - x, restZ - z];
    // The tangents are (xx, slopeX, xz) and (xz, slopeZ, zz).
    let [xx, xz, zz, vx, vz] = [1, 0, 1, 0, 0];
    for (const wave of waves) {
      const { k, dx, dz, omega, phase, growth } = wave;
      // Over a shoal a wave loses less of its sway than of its height, and so steepens.
      const gain = shoal ? shoalGain(shoal, k) : 1;
      const pull = gain * (2 - gain);
      const amplitude = wave.amplitude * gain;
      const sway = wave.sway * pull;
      const harmonic = wave.harmonic * gain * pull;
      const lift = wave.lift * gain * pull;
      const f = k * (dx * restX + dz * restZ) - omega * time + phase;
      const sin = Math.sin(f);
      const cos = Math.cos(f);
      const second = lift - harmonic * (1 - 2 * sin * sin);
      const rise = (amplitude + 4 * harmonic * sin) * cos;
      const squeeze = k * sway * sin;
      const drift = sway * (omega * sin + growth * cos);
      missX += sway * cos * dx;
      missZ += sway * cos * dz;
      height += amplitude * sin + second;
      xx -= squeeze * dx * dx;
      xz -= squeeze * dx * dz;
      zz -= squeeze * dz * dz;
      slopeX += k * rise * dx;
      slopeZ += k * rise * dz;
      vx += drift * dx;
      vz += drift * dz;
      vy += growth * (amplitude * sin + 2 * second) - omega * rise;
    }
    const miss = Math.hypot(missX, missZ);
    // At a cusp the Jacobian is zero: the floor keeps the step finite and the normal upright.
    const jacobian = Math.max(xx * zz - xz * xz, 1e-4);
    if (miss < TOLERANCE || step === MOST_STEPS) {
      const [nx, nz] = [xz * slopeZ - zz * slopeX, xz * slopeX - xx * slopeZ];
      const length = Math.hypot(nx, jacobian, nz);
      return { height, normal: [nx / length, jacobian / length, nz / length], velocity: [vx, vy, vz] };
    }
    if (miss < best) {
      best = miss;
      // Beside a sharp crest a full step overshoots by far, so it is held to a few times the miss.
      [stepX, stepZ] = [(xz * missZ - zz * missX) / jacobian, (xz * missX - xx * missZ) / jacobian];
      const limit = Math.min(1, (30 * miss) / Math.hypot(stepX, stepZ));
      [stepX, stepZ] = [stepX * limit, stepZ * limit];
      [restX, restZ] = [restX + stepX, restZ + stepZ];
    } else {
      [stepX, stepZ] = [stepX / 2, stepZ / 2];
      [restX, restZ] = [restX - stepX, restZ - stepZ];
    }
  }
}
