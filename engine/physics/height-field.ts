import { TidelightError } from '../errors.ts';

/** A grid of heights in metres, row by row from north to south, each from west to east. */
export interface HeightField {
  readonly columns: number;
  readonly rows: number;
  readonly heights: ArrayLike<number>;
}

const MOST_NODES = 2048;

export function checkGridSize(columns: number, rows: number): void {
  if ([columns, rows].every((side) => Number.isInteger(side) && side >= 2 && side <= MOST_NODES)) return;
  throw new TidelightError(
    `A height field is ${columns}×${rows}, but each side must be a whole number from 2 to ${MOST_NODES}.`,
  );
}

/** A checked copy. */
export function createHeightField({ columns, rows, heights }: HeightField): HeightField {
  checkGridSize(columns, rows);
  if (heights?.length !== columns * rows)
    throw new TidelightError(`A height field of ${columns}×${rows} has ${heights?.length} heights.`);
  const copy = Float32Array.from(heights);
  const bad = copy.findIndex((height) => !(Math.abs(height) <= 1e5));
  if (bad >= 0)
    throw new TidelightError(`A height field's heights[${bad}] is ${heights[bad]}, but must be within ±100000 m.`);
  return { columns, rows, heights: copy };
}
