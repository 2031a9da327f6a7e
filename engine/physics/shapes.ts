/** The built-in shapes. */
import { vec3 } from 'gl-matrix';
import { TAU } from './constants.ts';
import { createGeometry, type Geometry } from './geometry.ts';
import type { Vec3 } from './maths.ts';

/** A grid of quads, whose front is where u runs right and v up. A vertex is a position and a normal. */
interface Sheet {
  readonly columns: number;
  readonly rows: number;
  vertex(u: number, v: number): readonly [position: readonly number[], normal: Vec3];
}

function fromSheets(sheets: readonly Sheet[]): Geometry {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (const sheet of sheets) {
    const { columns, rows } = sheet;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [here, above] = [positions.length / 3, positions.length / 3 + columns + 1];
        if (row < rows && column < columns) indices.push(here, here + 1, above + 1, here, above + 1, above);
        const [position, normal] = sheet.vertex(column / columns, row / rows);
        positions.push(...position);
        normals.push(...normal);
        uvs.push(column / columns, 1 - row / rows);
      }
    }
  }
  return createGeometry({ positions, normals, uvs, indices });
}

function face(normal: Vec3, right: Vec3, distance: number): Sheet {
  const up = vec3.cross([0, 0, 0], normal, right);
  return {
    columns: 1,
    rows: 1,
    vertex: (u, v) => [normal.map((n, i) => n * distance + (u - 0.5) * right[i] + (v - 0.5) * up[i]), normal],
  };
}

function sphereVertex(u: number, v: number): ReturnType<Sheet['vertex']> {
  const ring = Math.sin(Math.PI * v);
  const normal: Vec3 = [ring * Math.sin(TAU * u), -Math.cos(Math.PI * v), ring * Math.cos(TAU * u)];
  return [normal.map((n) => n / 2), normal];
}

let shapes: readonly Geometry[] | undefined;

/** A box, a plane, a sphere and a quad, in the order of `Shape`. All worlds share them. */
export function builtInShapes(): readonly Geometry[] {
  return (shapes ??= [
    fromSheets(
      [-1, 1].flatMap((side) => [
        face([side, 0, 0], [0, 0, -side], 0.5),
        face([0, side, 0], [1, 0, 0], 0.5),
        face([0, 0, side], [side, 0, 0], 0.5),
      ]),
    ),
    fromSheets([face([0, 1, 0], [1, 0, 0], 0)]),
    fromSheets([{ columns: 48, rows: 24, vertex: sphereVertex }]),
    fromSheets([face([0, 0, 1], [1, 0, 0], 0)]),
  ]);
}
