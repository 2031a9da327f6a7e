/** Answers questions about the water's surface, on the CPU, from the same snapshots that are drawn. */
import { TidelightError } from '../../engine/errors.ts';
import { surfaceAt, type SurfacePoint } from '../../engine/physics/gerstner.ts';
import { shoalAt } from '../../engine/physics/shoal.ts';
import { withinBounds, type Scene, type WaterSnapshot } from '../contracts/scene.ts';

export interface WaterSample extends SurfacePoint {
  /** Metres from the mean level down to the bed. */
  readonly depth: number;
}

function sampleBody(water: WaterSnapshot, x: number, z: number, time: number): WaterSample | undefined {
  const { level, bed, waveHeight, carried, flow } = water;
  const shallows = bed && { bed, level, waveHeight };
  // Waves ride on the current, and the bed stays where it is.
  const shoal =
    shallows && ((restX: number, restZ: number) => shoalAt(shallows, restX + carried[0], restZ + carried[1], time));
  const { height, normal, velocity } = surfaceAt(water.waves, x - carried[0], z - carried[1], time, shoal);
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
