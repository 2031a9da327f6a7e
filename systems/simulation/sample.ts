/** Answers questions about the water's surface, on the CPU, from the same snapshots that are drawn. */
import { TidelightError } from '../../engine/errors.ts';
import { shoalAt, type Shallows } from '../../engine/physics/shoal.ts';
import { WaveSum, type SurfacePoint } from '../../engine/physics/wave-sum.ts';
import { withinBounds, type Scene, type WaterSnapshot } from '../contracts/scene.ts';

export interface WaterSample extends SurfacePoint {
  /** Metres from the mean level down to the bed. */
  readonly depth: number;
}

interface Prepared {
  readonly sum: WaveSum;
  readonly shallows: Shallows | undefined;
}

/** Made by a snapshot's first query, and dropped with it. */
const prepared = new WeakMap<WaterSnapshot, Prepared>();

function prepare(water: WaterSnapshot, time: number): Prepared {
  const { level, bed, waveHeight, carried } = water;
  const shallows = bed && { bed, level, waveHeight };
  // Waves ride on the current, and the bed stays where it is.
  const shoal = shallows && ((x: number, z: number) => shoalAt(shallows, x + carried[0], z + carried[1], time));
  const result = { sum: new WaveSum(water.waves, time, shoal), shallows };
  prepared.set(water, result);
  return result;
}

function sampleBody(water: WaterSnapshot, x: number, z: number, time: number): WaterSample | undefined {
  const { level, waveHeight, carried, flow } = water;
  const { sum, shallows } = prepared.get(water) ?? prepare(water, time);
  const { height, normal, velocity } = sum.surfaceAt(x - carried[0], z - carried[1]);
  const depth = (shallows && shoalAt(shallows, x, z, time)?.depth) ?? water.depth;
  if (shallows && height < -depth && depth < 0.5 * waveHeight) return undefined;
  return {
    height: level + height,
    normal,
    velocity: [velocity[0] + flow[0], velocity[1], velocity[2] + flow[1]],
    depth: Math.max(depth, 0),
  };
}

/** The highest water over a point. */
export function sampleWater({ waters, time }: Scene, x: number, z: number): WaterSample | undefined {
  if (!Number.isFinite(x) || !Number.isFinite(z)) {
    throw new TidelightError(`water.sample was given (${x}, ${z}), but takes a finite x and z.`);
  }
  let highest: WaterSample | undefined;
  for (const water of waters) {
    const found = withinBounds(water.bounds, x, z) ? sampleBody(water, x, z, time) : undefined;
    if (found && !(highest && highest.height >= found.height)) highest = found;
  }
  return highest;
}
