/** three.js drops the lamps that overfill a cluster, and is slowed by spare room. This finds the least that is enough. */
import { quat, vec3 } from 'gl-matrix';
import { entitiesWith, LIGHTS_DEPTHS, position, rotation, type Stage } from './contender.ts';

const gap = (value: number, low: number, high: number): number => Math.max(low - value, value - high, 0);

/** The most lamps that touch any cluster's bounding box, in any frame of the run. */
export function fullestCluster(
  { env, width, height, length, pose }: Stage,
  { tile, slices }: { tile: number; slices: number },
): number {
  const { Camera, PointLight } = env.components;
  const [[eye], lamps] = [entitiesWith(env, 'Camera'), entitiesWith(env, 'PointLight')];
  const { near, far } = LIGHTS_DEPTHS;
  const [columns, rows] = [Math.ceil(width / tile), Math.ceil(height / tile)];
  const slope = Math.tan((Camera.fovY[eye] * Math.PI) / 360);
  const depths = Array.from({ length: slices + 1 }, (_, i) => near * (far / near) ** (i / slices));

  /** The tiles along one side of a slice that a lamp reaches, each with its squared distance. */
  const reached = (at: number, range: number, slice: number, tiles: number, halfSpan: number): [number, number][] => {
    const found: [number, number][] = [];
    for (let i = 0; i < tiles; i++) {
      const low = halfSpan * ((2 * i) / tiles - 1);
      const high = low + (2 * halfSpan) / tiles;
      const distance = gap(at, low * depths[low < 0 ? slice + 1 : slice], high * depths[high > 0 ? slice + 1 : slice]);
      if (distance <= range) found.push([i, distance ** 2]);
    }
    return found;
  };

  let most = 1;
  for (let frame = 0; frame < length; frame++) {
    pose(frame);
    const toView = quat.conjugate([0, 0, 0, 1], rotation(env, eye));
    const counts = new Uint16Array(columns * rows * slices);
    for (const lamp of lamps) {
      const at = position(env, lamp);
      vec3.transformQuat(at, vec3.subtract(at, at, position(env, eye)), toView);
      const range = PointLight.range[lamp];
      for (let slice = 0; slice < slices; slice++) {
        const spare = range ** 2 - gap(-at[2], depths[slice], depths[slice + 1]) ** 2;
        if (spare < 0) continue;
        const across = reached(at[0], range, slice, columns, (slope * width) / height);
        for (const [row, up] of reached(at[1], range, slice, rows, slope))
          for (const [column, along] of across)
            if (up + along <= spare) most = Math.max(most, ++counts[(slice * rows + row) * columns + column]);
      }
    }
  }
  return most;
}
