/** Estimates how far the edges of clouds have moved between two snapshots, so that caches know when they are stale. */
import type { CloudsSnapshot } from '../contracts/scene.ts';

/** Metres of change after which no cache holds. */
export const ALL_NEW = 1e5;

/** Metres, from changes to the layers' shapes. Any such change needs a new survey of coverage. */
export function reshaping({ layers: before }: CloudsSnapshot, { layers: after }: CloudsSnapshot): number {
  if (before.length !== after.length) return ALL_NEW;
  return after.reduce((sum, b, i) => {
    const a = before[i];
    if (a.variant !== b.variant || a.featureSize !== b.featureSize || a.fibre !== b.fibre) return ALL_NEW;
    const shares = Math.abs(a.type - b.type) + 0.1 * Math.abs(Math.log(a.density / b.density));
    return sum + shares * b.featureSize + Math.abs(a.base - b.base) + Math.abs(a.top - b.top);
  }, 0);
}

/** Metres, from changes of coverage, and from all that does not drift with the lowest layer. */
export function shifting(before: CloudsSnapshot, after: CloudsSnapshot): number {
  if (before.layers.length !== after.layers.length || before.cells.length !== after.cells.length) return ALL_NEW;
  if (after.layers.length === 0) return 0;
  const drifted = (i: number, axis: number): number => after.layers[i].drift[axis] - before.layers[i].drift[axis];
  const apart = (x: number, z: number): number => Math.hypot(x - drifted(0, 0), z - drifted(0, 1));
  const ofLayers = after.layers.map((b, i) => {
    const a = before.layers[i];
    const shares = 2 * Math.abs(a.coverage - b.coverage) + 0.5 * Math.abs(a.precipitation - b.precipitation);
    return apart(drifted(i, 0), drifted(i, 1)) + shares * b.featureSize;
  });
  const ofCells = after.cells.map((b, i) => {
    const a = before.cells[i];
    const grown =
      Math.abs(a.radius - b.radius) + Math.abs(a.top - b.top) + b.radius * Math.abs(a.strength - b.strength);
    return apart(b.x - a.x, b.z - a.z) + grown;
  });
  return Math.max(...ofLayers, ...ofCells);
}
