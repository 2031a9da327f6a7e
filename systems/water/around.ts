import type { Camera } from '../contracts/frame.ts';
import type { WaterBody, WaveField } from '../contracts/outputs.ts';
import { WaterProbe } from '../contracts/water-probe.ts';

/** Metres by which the drawn surface may stand over the sampled one: by a wake, or by the chop. */
const UNSAMPLED = 0.4;

const probe = new WaterProbe();

/** The water that some of the lens may be under. */
export function waterAround({ position, near, tanHalf }: Camera, waves: WaveField): WaterBody | undefined {
  if (waves.bodies.length === 0) return undefined;
  // The surface may slope up across the lens, too.
  const lowestOfLens = position[1] - 1.5 * near * Math.hypot(1, ...tanHalf) - UNSAMPLED;
  [probe.x, , probe.z] = position;
  return waves.bodies.findLast(({ water, motion }) => {
    const { level, depth, bounds } = water;
    if (lowestOfLens > level + motion || (bounds && position[1] < level - depth)) return false;
    return probe.findOn(water) && lowestOfLens <= probe.height;
  });
}
