/** Shares out the slopes that are too short for a water's sum of waves. */
import type { WaveShape } from '../../engine/physics/gerstner.ts';
import { smoothstep } from '../../engine/physics/maths.ts';
import {
  chopHeightVariance,
  slopeVariance,
  tailGain,
  whitecapCover,
  type SeaWind,
} from '../../engine/physics/spectrum.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';
import type { Stores } from './stores.ts';

/** The mean of k² over the chop's band, in the saturation range. */
const CHOP_K_SQUARED = 23.6;

type Ruffle = Pick<
  WaterSnapshot,
  'windSpeed' | 'downwind' | 'chopHeight' | 'chopVariance' | 'rippleVariance' | 'whitecapCover'
>;

/** What the wind does to a surface, below the scale of its waves. */
export function ruffle(
  { velocity, fetch }: SeaWind,
  { windWaves, flowSpeed, depth }: Stores['Water']['defaults'],
  spectrum: readonly WaveShape[],
  waveHeight: number,
): Ruffle {
  const speed = Math.hypot(...velocity);
  // Cox and Munk's law is for the open sea, and keeps some slope in a dead calm; ripples need a breath of wind.
  const shelter = Math.min(1, (fetch / 10_000) ** 0.25);
  const total = slopeVariance(speed) * smoothstep(0.3, 2.2, speed) * shelter * windWaves ** 2;
  const inWaves = spectrum.reduce((sum, wave) => sum + 2 * ((Math.PI * wave.amplitude) / wave.wavelength) ** 2, 0);
  // The bands share out the total. Cox and Munk saw more slope than a spectrum holds, and the chop takes some of it.
  const remaining = Math.max(total - inWaves, 0.3 * total);
  const chopHeight = Math.min(Math.sqrt(chopHeightVariance(speed, fetch)) * windWaves, depth / 8);
  const chop = Math.min(2 * tailGain(speed) * CHOP_K_SQUARED * chopHeight ** 2, 0.4 * remaining);
  return {
    windSpeed: speed,
    downwind: speed > 0 ? [velocity[0] / speed, velocity[1] / speed] : [1, 0],
    // Where it is under 1% of the sea's height it only tilts normals, and the mesh is just what queries find.
    chopHeight: chopHeight * smoothstep(0.1, 0.2, (4 * chopHeight) / (waveHeight + 1e-9)),
    chopVariance: chop,
    // A current ruffles the surface as a light wind would.
    rippleVariance: remaining - chop + 0.004 * Math.min(flowSpeed, 5),
    whitecapCover: whitecapCover(speed) * Math.min(windWaves, 1) * smoothstep(0.1, 0.6, waveHeight),
  };
}
