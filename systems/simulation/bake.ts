/** Makes a height field from the tops of a world's meshes. */
import { vec3 } from 'gl-matrix';
import { TidelightError } from '../../engine/errors.ts';
import { VERTEX_FLOATS } from '../../engine/physics/geometry.ts';
import { checkGridSize, type HeightField } from '../../engine/physics/height-field.ts';
import { CELL_SIZE, MeshRow, type MeshTable } from '../contracts/meshes.ts';

export interface BakeOptions {
  /** The centre and size of the area, in metres. */
  readonly x?: number;
  readonly z?: number;
  readonly width: number;
  readonly length: number;
  /** 256 each by default. */
  readonly columns?: number;
  readonly rows?: number;
  /** The meshes that are ground. All of them by default. */
  readonly entities?: readonly number[];
  /** The height where there is no mesh. −100 by default. */
  readonly floor?: number;
}

/** Raises the nodes under a triangle, whose corners are given as (column, height, row). */
function raise(heights: Float32Array, columns: number, rows: number, a: vec3, b: vec3, c: vec3): void {
  const area = (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]);
  if (area === 0) return;
  // A node on an edge belongs to both sides, however it rounds.
  const slack = 1e-6;
  const first = (axis: number): number => Math.max(Math.ceil(Math.min(a[axis], b[axis], c[axis]) - slack), 0);
  const last = (axis: number, count: number): number =>
    Math.min(Math.max(a[axis], b[axis], c[axis]) + slack, count - 1);
  for (let row = first(2), lastRow = last(2, rows); row <= lastRow; row++) {
    for (let column = first(0), lastColumn = last(0, columns); column <= lastColumn; column++) {
      const ofB = ((column - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (row - a[2])) / area;
      const ofC = ((b[0] - a[0]) * (row - a[2]) - (column - a[0]) * (b[2] - a[2])) / area;
      if (Math.min(ofB, ofC, 1 - ofB - ofC) < -slack) continue;
      const at = row * columns + column;
      heights[at] = Math.max(heights[at], a[1] + ofB * (b[1] - a[1]) + ofC * (c[1] - a[1]));
    }
  }
}

/** The highest mesh over each node. */
export function bakeHeightField(meshes: MeshTable, options: BakeOptions): HeightField {
  const { x = 0, z = 0, width, length, columns = 256, rows = 256, floor = -100 } = options;
  checkGridSize(columns, rows);
  if (![x, z, width, length, floor].every(Number.isFinite) || Math.min(width, length) <= 0) {
    throw new TidelightError('bakeHeightField needs a finite centre and floor, and a width and length above 0.');
  }
  const chosen = options.entities && new Set(options.entities);
  const heights = new Float32Array(columns * rows).fill(floor);
  for (let index = 0; index < meshes.count; index++) {
    const row = meshes.rows.subarray(index * MeshRow.length);
    const words = new Int32Array(row.buffer, row.byteOffset);
    const kind = meshes.kinds[meshes.batches[index] >> 1];
    if (kind?.geometry.corners !== 3 || (chosen && !chosen.has(words[MeshRow.entity]))) continue;
    const { vertices, indices } = kind.geometry;
    const position = [0, 1, 2].map((axis) => words[MeshRow.cell + axis] * CELL_SIZE + row[MeshRow.offset + axis]);
    const axes = [MeshRow.x, MeshRow.y, MeshRow.z].map((start) => row.subarray(start));
    const corners = Array.from({ length: vertices.length / VERTEX_FLOATS }, (_, i): vec3 => {
      const point = [...position];
      axes.forEach((axis, part) => vec3.scaleAndAdd(point, point, axis, vertices[VERTEX_FLOATS * i + part]));
      return [((point[0] - x) / width + 0.5) * (columns - 1), point[1], ((point[2] - z) / length + 0.5) * (rows - 1)];
    });
    for (let i = 0; i < indices.length; i += 3)
      raise(heights, columns, rows, corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]]);
  }
  return { columns, rows, heights };
}
