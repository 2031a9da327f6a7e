/**
 * Gusts, as a frozen pattern that the wind carries along: four tiers of four plane waves, each tier bending the next
 * so that none shows as stripes. `shaders/water/gusts.wesl` is the same on the GPU.
 */
import { TAU } from './constants.ts';
import { fract, random, type Vec2 } from './maths.ts';

/** Metres: each tier's longest wave. */
const TIERS = [3900, 830, 170, 37];
/** Radians by which a tier bends the next. */
export const GUST_BEND = 1.7;
/** The share of the wind's run that the pattern travels. */
const CARRIED = 0.6;
/** The rms of the wind's speed, as a share of its mean: usual over the sea. */
export const GUSTINESS = 0.12;
const ROUGHNESS_LENGTH = 2e-4;

/** A tier's wavenumbers along x and z, and its phases at the place that it was made for. */
export type GustTier = Readonly<Record<'x' | 'z' | 'phase', readonly number[]>>;

export function gustTiers(seed: number, [x, z]: Vec2, run: Vec2): GustTier[] {
  return TIERS.map((longest, tier) => {
    const along = (part: (angle: number) => number): number[] =>
      [0, 1, 2, 3].map((i) => (TAU / longest) * 1.37 ** i * part(2.4 * i + 0.9 * tier));
    const [kx, kz] = [along(Math.cos), along(Math.sin)];
    const turns = (i: number): number => (kx[i] * (x - CARRIED * run[0]) + kz[i] * (z - CARRIED * run[1])) / TAU;
    return { x: kx, z: kz, phase: kx.map((_, i) => TAU * fract(turns(i) + random(seed, -100 - 4 * tier - i))) };
  });
}

/** The gust at an offset from that place. Its mean is 0 and its rms 1. */
export function gustAt(tiers: readonly GustTier[], east: number, south: number): number {
  // prettier-ignore
  let sum = 0, a = 0, b = 0, c = 0, d = 0;
  for (const { x, z, phase } of tiers) {
    const first = a;
    a = Math.sin(x[0] * east + z[0] * south + phase[0] + GUST_BEND * (a - b));
    b = Math.sin(x[1] * east + z[1] * south + phase[1] + GUST_BEND * (b - c));
    c = Math.sin(x[2] * east + z[2] * south + phase[2] + GUST_BEND * (c - d));
    d = Math.sin(x[3] * east + z[3] * south + phase[3] + GUST_BEND * (d - first));
    sum += a + b + c + d;
  }
  return sum / Math.sqrt(2 * TIERS.length);
}

/** The wind at a height over that at 10 m: the logarithmic profile, which ends with the boundary layer. */
export function windProfile(height: number): number {
  return Math.log1p(Math.min(Math.max(height, 0), 1000) / ROUGHNESS_LENGTH) / Math.log1p(10 / ROUGHNESS_LENGTH);
}
