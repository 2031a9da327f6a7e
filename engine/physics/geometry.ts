/** Triangle meshes: checking what a game hands in, and the built-in shapes. */
import { vec3 } from 'gl-matrix';
import { TidelightError } from '../errors.ts';
import { TAU } from './constants.ts';
import type { Vec3 } from './maths.ts';

export interface GeometryInput {
  /** x, y and z of each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three to a triangle, anticlockwise from the front. Without them, vertices are taken three by three. */
  readonly indices?: ArrayLike<number>;
  /** Without them, each vertex takes the mean of its triangles. */
  readonly normals?: ArrayLike<number>;
  /** Linear r, g and b of each vertex, which multiply the material's. */
  readonly colors?: ArrayLike<number>;
}

export interface Geometry {
  /** A position, a normal and a colour for each vertex. */
  readonly vertices: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
}

export const VERTEX_FLOATS = 9;
/** These keep each buffer within WebGPU's default limit. */
const [MOST_VERTICES, MOST_TRIANGLES] = [4_000_000, 16_000_000];

function checkAttribute(name: string, values: ArrayLike<number>, length: number): void {
  if (values.length !== length)
    throw new TidelightError(`A geometry's ${name} has ${values.length} numbers, but its positions have ${length}.`);
  for (let i = 0; i < length; i++) {
    if (!Number.isFinite(Math.fround(values[i])))
      throw new TidelightError(`A geometry's ${name}[${i}] is ${values[i]}, but must be finite.`);
  }
}

function checkedIndices(indices: ArrayLike<number> | undefined, vertices: number): Uint32Array<ArrayBuffer> {
  const length = indices?.length ?? vertices;
  if (length === 0 || length % 3 !== 0 || length > 3 * MOST_TRIANGLES) {
    throw new TidelightError(
      `A geometry has ${length} corners, but needs three for each of 1 to ${MOST_TRIANGLES} triangles.`,
    );
  }
  return Uint32Array.from({ length }, (_, i) => {
    const index = indices ? indices[i] : i;
    if (Number.isInteger(index) && index >= 0 && index < vertices) return index;
    throw new TidelightError(
      `A geometry's indices[${i}] is ${index}, but must be a whole number from 0 to ${vertices - 1}.`,
    );
  });
}

/** Sums of the normals of each vertex's triangles, weighted by area. Shaders normalise them. */
function addFaceNormals({ vertices, indices }: Geometry): void {
  const normal = vec3.create();
  const side = vec3.create();
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vertices.subarray(VERTEX_FLOATS * indices[i + corner]));
    vec3.cross(normal, vec3.subtract(normal, b, a), vec3.subtract(side, c, a));
    for (const vertex of [a, b, c]) for (let axis = 0; axis < 3; axis++) vertex[3 + axis] += normal[axis];
  }
}

/** A checked copy of the input. */
export function createGeometry({ positions, indices, normals, colors }: GeometryInput): Geometry {
  const count = (positions?.length ?? 0) / 3;
  if (!Number.isInteger(count) || count < 3 || count > MOST_VERTICES) {
    throw new TidelightError(
      `A geometry has ${3 * count} numbers in its positions, but needs three for each of 3 to ${MOST_VERTICES} vertices.`,
    );
  }
  const geometry = { vertices: new Float32Array(VERTEX_FLOATS * count), indices: checkedIndices(indices, count) };
  Object.entries({ positions, normals, colors }).forEach(([name, values], attribute) => {
    if (values) checkAttribute(name, values, positions.length);
    const absent = name === 'colors' ? 1 : 0;
    for (let i = 0; i < positions.length; i++)
      geometry.vertices[VERTEX_FLOATS * Math.floor(i / 3) + 3 * attribute + (i % 3)] = values ? values[i] : absent;
  });
  if (!normals) addFaceNormals(geometry);
  return geometry;
}

/** A grid of quads, whose front is where u runs right and v up. A vertex is a position and a normal. */
interface Sheet {
  readonly columns: number;
  readonly rows: number;
  vertex(u: number, v: number): readonly [position: readonly number[], normal: Vec3];
}

function fromSheets(sheets: readonly Sheet[]): Geometry {
  const [positions, normals, indices]: number[][] = [[], [], []];
  for (const sheet of sheets) {
    const { columns, rows } = sheet;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [here, above] = [positions.length / 3, positions.length / 3 + columns + 1];
        if (row < rows && column < columns) indices.push(here, here + 1, above + 1, here, above + 1, above);
        const [position, normal] = sheet.vertex(column / columns, row / rows);
        positions.push(...position);
        normals.push(...normal);
      }
    }
  }
  return createGeometry({ positions, normals, indices });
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

/** A box, a plane and a sphere, in the order of `Shape`. All worlds share them. */
export function builtInShapes(): readonly Geometry[] {
  return (shapes ??= [
    fromSheets(
      [-1, 1].flatMap((side) => [
        face([side, 0, 0], [0, 0, 1], 0.5),
        face([0, side, 0], [1, 0, 0], 0.5),
        face([0, 0, side], [1, 0, 0], 0.5),
      ]),
    ),
    fromSheets([face([0, 1, 0], [1, 0, 0], 0)]),
    fromSheets([{ columns: 48, rows: 24, vertex: sphereVertex }]),
  ]);
}
