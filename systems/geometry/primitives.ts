/** The built-in shapes, in one vertex buffer and one index buffer. */
import { vec3 } from 'gl-matrix';
import { Shape } from '../../components/mesh.ts';
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { Scope } from '../../engine/gpu/scope.ts';
import { TAU } from '../../engine/physics/constants.ts';
import type { Vec3 } from '../../engine/physics/maths.ts';

export interface Primitives {
  /** A position, then a normal. */
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
  /** Each shape's indices, by its id. */
  readonly ranges: readonly { first: number; count: number }[];
}

/** A grid of quads, whose front is where u runs right and v up. */
interface Sheet {
  readonly columns: number;
  readonly rows: number;
  vertex(u: number, v: number): readonly number[];
}

function face(normal: Vec3, right: Vec3, distance: number): Sheet {
  const up = vec3.cross([0, 0, 0], normal, right);
  return {
    columns: 1,
    rows: 1,
    vertex: (u, v) => [...normal.map((n, i) => n * distance + (u - 0.5) * right[i] + (v - 0.5) * up[i]), ...normal],
  };
}

function sphereVertex(u: number, v: number): number[] {
  const ring = Math.sin(Math.PI * v);
  const normal = [ring * Math.sin(TAU * u), -Math.cos(Math.PI * v), ring * Math.cos(TAU * u)];
  return [...normal.map((n) => n / 2), ...normal];
}

function sheetsOf(shape: number): Sheet[] {
  if (shape === Shape.sphere) return [{ columns: 48, rows: 24, vertex: sphereVertex }];
  if (shape === Shape.plane) return [face([0, 1, 0], [1, 0, 0], 0)];
  return [-1, 1].flatMap((side) => [
    face([side, 0, 0], [0, 0, 1], 0.5),
    face([0, side, 0], [1, 0, 0], 0.5),
    face([0, 0, side], [1, 0, 0], 0.5),
  ]);
}

export function primitives(device: Scope): Primitives {
  const [vertices, indices]: number[][] = [[], []];
  const ranges = Object.values(Shape).map((shape) => {
    const first = indices.length;
    for (const sheet of sheetsOf(shape)) {
      const { columns, rows } = sheet;
      for (let row = 0; row <= rows; row++) {
        for (let column = 0; column <= columns; column++) {
          const [here, above] = [vertices.length / 6, vertices.length / 6 + columns + 1];
          if (row < rows && column < columns) indices.push(here, here + 1, above + 1, here, above + 1, above);
          vertices.push(...sheet.vertex(column / columns, row / rows));
        }
      }
    }
    return { first, count: indices.length - first };
  });
  return {
    vertices: device.upload('primitive vertices', new Float32Array(vertices), BufferUsage.vertex),
    indices: device.upload('primitive indices', new Uint16Array(indices), BufferUsage.index),
    ranges,
  };
}
