/** Checks and packs the meshes that a game hands in. */
import { TidelightError } from '../errors.ts';
import { clamp } from './maths.ts';

export interface GeometryInput {
  /** x, y and z of each vertex. */
  readonly positions: ArrayLike<number>;
  /** `triangles` by default. Lines and points are one pixel wide. */
  readonly topology?: keyof typeof CORNERS;
  /** Three to a triangle, anticlockwise from the front. Without them, vertices are taken in order. */
  readonly indices?: ArrayLike<number>;
  /** Without them, each vertex takes the mean of its triangles. */
  readonly normals?: ArrayLike<number>;
  /** Linear r, g and b of each vertex, or those and opacity. They multiply the material's. */
  readonly colors?: ArrayLike<number>;
  /** Two sets of texture coordinates, from an image's top left. */
  readonly uvs?: ArrayLike<number>;
  readonly uvs1?: ArrayLike<number>;
  /** x, y, z and handedness, as in glTF. Without them, a normal map follows its own coordinates. */
  readonly tangents?: ArrayLike<number>;
}

export interface Geometry {
  /** For each vertex: a position and both uvs in floats, a normal and a colour in 16 bits, and a tangent in 8. */
  readonly vertices: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
  /** Corners to a primitive. */
  readonly corners: number;
  /** Whether it has colours of its own, and whether each primitive has one normal throughout. */
  readonly tinted: boolean;
  readonly faceted: boolean;
  /** The centre and half the size of its box. */
  readonly centre: readonly number[];
  readonly extent: readonly number[];
}

export const VERTEX_FLOATS = 12;
const CORNERS = { points: 1, lines: 2, triangles: 3 };
/** These keep each buffer within WebGPU's default limit. */
export const [MOST_VERTICES, MOST_CORNERS] = [4_000_000, 48_000_000];

function checkAttribute(name: string, values: ArrayLike<number>, length: number): void {
  if (values.length !== length)
    throw new TidelightError(`A geometry's ${name} has ${values.length} numbers, but needs ${length}.`);
  for (let i = 0; i < length; i++) {
    if (!Number.isFinite(Math.fround(values[i])))
      throw new TidelightError(`A geometry's ${name}[${i}] is ${values[i]}, but must be finite.`);
  }
}

function checkedIndices(indices: GeometryInput['indices'], vertices: number, corners: number): Geometry['indices'] {
  const length = indices?.length ?? vertices;
  if (length === 0 || length % corners !== 0 || length > MOST_CORNERS) {
    throw new TidelightError(
      `A geometry has ${length} corners, but needs a multiple of ${corners}, from 1 to ${MOST_CORNERS}.`,
    );
  }
  return new Uint32Array(length).map((_, i) => {
    const index = indices ? indices[i] : i;
    if (Number.isInteger(index) && index >= 0 && index < vertices) return index;
    throw new TidelightError(
      `A geometry's indices[${i}] is ${index}, but must be a whole number from 0 to ${vertices - 1}.`,
    );
  });
}

/** Sums of the normals of each vertex's triangles, weighted by area. */
function faceNormals(positions: ArrayLike<number>, indices: Uint32Array): Float64Array {
  const sums = new Float64Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const side = (corner: number, axis: number): number =>
      positions[3 * indices[i + corner] + (axis % 3)] - positions[3 * indices[i] + (axis % 3)];
    for (let axis = 0; axis < 3; axis++) {
      const part = side(1, axis + 1) * side(2, axis + 2) - side(1, axis + 2) * side(2, axis + 1);
      for (let corner = 0; corner < 3; corner++) sums[3 * indices[i + corner] + axis] += part;
    }
  }
  return sums;
}

/** A checked copy of the input. */
export function createGeometry(input: GeometryInput): Geometry {
  const { positions, colors, uvs, uvs1, tangents, topology = 'triangles' } = input;
  const [count, corners] = [(positions?.length ?? 0) / 3, CORNERS[topology]];
  if (!Object.hasOwn(CORNERS, topology))
    throw new TidelightError(`A geometry's topology must be triangles, lines or points.`);
  if (!Number.isInteger(count) || count < 1 || count > MOST_VERTICES) {
    throw new TidelightError(
      `A geometry has ${3 * count} numbers in its positions, but needs three for each of 1 to ${MOST_VERTICES} vertices.`,
    );
  }
  const channels = colors?.length === 4 * count ? 4 : 3;
  for (const [name, size] of Object.entries({
    positions: 3,
    normals: 3,
    colors: channels,
    uvs: 2,
    uvs1: 2,
    tangents: 4,
  })) {
    const values = input[name as 'uvs'];
    if (values) checkAttribute(name, values, size * count);
  }
  const indices = checkedIndices(input.indices, count, corners);
  const normals = input.normals ?? (corners === 3 ? faceNormals(positions, indices) : new Float32Array(3 * count));
  const vertices = new Float32Array(VERTEX_FLOATS * count);
  const [shorts, bytes] = [new Uint16Array(vertices.buffer), new Int8Array(vertices.buffer)];
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let i = 0, at = 0; i < count; i++, at += VERTEX_FLOATS) {
    const length = Math.sqrt(normals[3 * i] ** 2 + normals[3 * i + 1] ** 2 + normals[3 * i + 2] ** 2);
    for (let part = 0; part < 4; part++) {
      const set = part < 2 ? uvs : uvs1;
      vertices[at + 3 + part] = set ? set[2 * i + (part % 2)] : 0;
      shorts[2 * at + 18 + part] =
        65_535.9 * (colors && part < channels ? clamp(colors[channels * i + part], 0, 1) : 1);
      if (tangents) bytes[4 * at + 44 + part] = Math.round(127 * clamp(tangents[4 * i + part], -1, 1));
      if (part === 3) break;
      const value = (vertices[at + part] = positions[3 * i + part]);
      low[part] = Math.min(low[part], value);
      high[part] = Math.max(high[part], value);
      shorts[2 * at + 14 + part] = Math.round((32_767 * normals[3 * i + part]) / length);
    }
  }
  const [centre, extent] = [1, -1].map((sign) => high.map((value, axis) => (value + sign * low[axis]) / 2));
  // Words 7 and 8 of a vertex are its normal.
  const words = new Int32Array(vertices.buffer);
  const faceted = indices.every((index, i) => {
    const [own, first] = [VERTEX_FLOATS * index, VERTEX_FLOATS * indices[i - (i % corners)]];
    return words[own + 7] === words[first + 7] && words[own + 8] === words[first + 8];
  });
  return { vertices, indices, corners, tinted: colors !== undefined, faceted, centre, extent };
}
