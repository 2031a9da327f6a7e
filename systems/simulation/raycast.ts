/** Finds where a ray first crosses a water's surface, from above or below. */
import type { Vec3 } from '../../engine/physics/maths.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';
import { mostMotion, type WaterProbe } from '../contracts/water-probe.ts';

/** No wave is taken to be steeper than this, so a step of the gap over it passes through none. */
const STEEPEST = 1;
/** Metres: the shortest step near the start, and how much it grows with each metre. */
const [LEAST_STEP, STEP_GROWTH] = [0.05, 0.002];
/** Metres of gap that count as none, and the most tries at that. */
const [CLOSE, MOST_STEPS] = [1e-5, 12];

/** The part of a span in which `start + rate × distance` stays within ± `half`. */
function clip([near, far]: readonly number[], start: number, rate: number, half: number): number[] {
  if (rate === 0) return Math.abs(start) <= half ? [near, far] : [1, 0];
  const [a, b] = [(-half - start) / rate, (half - start) / rate];
  return [Math.max(near, Math.min(a, b)), Math.min(far, Math.max(a, b))];
}

/** Where a gap changes its sign, by false position in the Illinois form. The last gap that it asks for is that one. */
function crossing(
  gapAt: (distance: number) => number,
  a: number,
  atA: number,
  b: number,
  atB: number,
): number | undefined {
  for (let step = 0; step < MOST_STEPS && Math.abs(atB) > CLOSE; step++) {
    const next = b - (atB * (b - a)) / (atB - atA);
    const gap = gapAt(next);
    if (gap * atB < 0) [a, atA] = [b, atB];
    else atA /= 2;
    [b, atB] = [next, gap];
  }
  return Number.isNaN(atB) ? undefined : b;
}

/** The distance along a unit ray. The probe is left holding the surface there. */
export function castOnWater(
  probe: WaterProbe,
  water: WaterSnapshot,
  [x, y, z]: Vec3,
  ray: Vec3,
  reach: number,
): number | undefined {
  let span = clip([0, reach], y - water.level, ray[1], mostMotion(water) + 1e-3);
  if (water.bounds) {
    const { centre, halfSize, axis } = water.bounds;
    [axis, [-axis[1], axis[0]]].forEach(([east, south], i) => {
      const start = (x - centre[0]) * east + (z - centre[1]) * south;
      span = clip(span, start, ray[0] * east + ray[2] * south, halfSize[i] * (1 - 1e-9));
    });
  }
  /** The ray's height over the surface, or NaN over dry land. */
  const gapAt = (distance: number): number => {
    probe.x = x + distance * ray[0];
    probe.z = z + distance * ray[2];
    return probe.findOn(water) ? y + distance * ray[1] - probe.height : NaN;
  };
  const closing = Math.abs(ray[1]) + STEEPEST * Math.hypot(ray[0], ray[2]);
  let [near] = span;
  for (let gap = near < span[1] ? gapAt(near) : NaN; near < span[1];) {
    if (gap === 0) return near;
    const far = Math.min(near + Math.max(Math.abs(gap) / closing || 1, LEAST_STEP + STEP_GROWTH * near), span[1]);
    const next = gapAt(far);
    if (gap * next <= 0) return crossing(gapAt, near, gap, far, next);
    near = far;
    gap = next;
  }
  return undefined;
}
