import type { GeometryInput } from 'tidelight';
import type { Color } from './noise.ts';

/**
 * A smooth skin over a run of rings. `point` is given the share of the way along, and an angle around, which must run
 * anticlockwise as seen from further along. Unless `closed`, the skin is a sheet, with an edge at each end of that turn.
 */
export function loft(
  rings: number,
  around: number,
  point: (along: number, angle: number) => readonly [number, number, number],
  color?: (x: number, y: number, z: number) => Color,
  closed = true,
): GeometryInput {
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (let ring = 0; ring <= rings; ring++) {
    for (let i = 0; i < around; i++) {
      const place = point(ring / rings, (2 * Math.PI * i) / (closed ? around : around - 1));
      positions.push(...place);
      colors.push(...(color?.(...place) ?? [1, 1, 1]));
      const [here, next] = [ring * around + i, ring * around + ((i + 1) % around)];
      if (ring < rings && (closed || i < around - 1))
        indices.push(here, next, next + around, here, next + around, here + around);
    }
  }
  return { positions, colors, indices };
}
