/** The shapes that float, each as equal cells that fill it. */
import { checkNumber, checkVector, TidelightError } from '../errors.ts';
import type { Vec3 } from './maths.ts';

export interface HullInput {
  /** x, y and z of points that are spread evenly through the hull. */
  readonly points: ArrayLike<number>;
  /** Cubic metres that the whole hull displaces. Each point stands for a cube with its share of that. */
  readonly volume: number;
}

export interface Hull {
  /** The cells' centres. */
  readonly points: Float64Array;
  /** A cell's sides; or, if it is round, its diameters. */
  readonly cell: Vec3;
  readonly round: boolean;
  readonly volume: number;
  /** The box around it all. */
  readonly centre: Vec3;
  readonly size: Vec3;
  /** The mean of x², y² and z² over its volume, from the centroid. */
  readonly spread: Vec3;
}

const MOST_POINTS = 4096;

function describe(points: Float64Array, cell: Vec3, round: boolean, volume: number): Hull {
  const byAxis = (of: (values: Float64Array, side: number) => number): Vec3 =>
    cell.map((side, axis) =>
      of(
        points.filter((_, i) => i % 3 === axis),
        side,
      ),
    ) as never;
  const mean = (values: Float64Array): number => values.reduce((a, b) => a + b) / values.length;
  return {
    points,
    cell,
    round,
    volume,
    centre: byAxis((values) => (Math.min(...values) + Math.max(...values)) / 2),
    size: byAxis((values, side) => Math.max(...values) - Math.min(...values) + side),
    spread: byAxis(
      (values, side) => mean(values.map((v) => v * v)) - mean(values) ** 2 + side ** 2 / (round ? 20 : 12),
    ),
  };
}

/** A checked copy. */
export function createHull({ points, volume }: HullInput): Hull {
  const count = (points?.length ?? 0) / 3;
  if (!Number.isInteger(count) || count < 1 || count > MOST_POINTS) {
    throw new TidelightError(
      `A hull has ${3 * count} numbers in its points, but needs three for each of 1 to ${MOST_POINTS} points.`,
    );
  }
  const side = Math.cbrt(checkNumber("A hull's volume", volume, 1e-9, 1e9) / count);
  const copy = Float64Array.from(checkVector("A hull's points", points, 3 * count, 1e4));
  return describe(copy, [side, side, side], false, volume);
}

/** In the order of `Shape`. A plane or a quad has no volume, and floats as the box. */
export function builtInHulls(): Hull[] {
  const places = Array.from({ length: 32 }, (_, i) => [
    (i & 3) / 4 - 0.375,
    (i >> 4) / 2 - 0.25,
    ((i >> 2) & 3) / 4 - 0.375,
  ]);
  const box = describe(Float64Array.from(places.flat()), [0.25, 0.5, 0.25], false, 1);
  return [box, box, describe(new Float64Array(3), [1, 1, 1], true, Math.PI / 6), box];
}
