/** What a layer's `type` makes of it: a blend of stratus, stratocumulus and cumulus. */
import { mix } from '../../engine/physics/maths.ts';

/** Each row runs through the three. The first four are the corners of the height profile, and the rest are a `Layer`'s. */
const TYPES = {
  bottom: [0, 0.02, 0],
  whole: [0.1, 0.2, 0.1625],
  thinning: [0.2, 0.48, 0.88],
  top: [0.3, 0.625, 0.98],
  largeRelief: [1.2, 0.85, 1.7],
  smallRelief: [0.3, 1, 2.6],
  taper: [0.3, 0.85, 2],
  heaped: [0, 1, 1],
} as const;

export function ofType(name: keyof typeof TYPES, type: number): number {
  const [stratus, stratocumulus, cumulus] = TYPES[name];
  return type < 0.5 ? mix(stratus, stratocumulus, 2 * type) : mix(stratocumulus, cumulus, 2 * type - 1);
}
