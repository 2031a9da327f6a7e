/** How each kind of asset is written in a scene file, and read back. Models are named by their URLs, and are apart. */
import { Shape } from '../../../components/mesh.ts';
import { TidelightError } from '../../../engine/errors.ts';
import { createGeometry, VERTEX_FLOATS, type Geometry } from '../../../engine/physics/geometry.ts';
import { createHull, type Hull } from '../../../engine/physics/hull.ts';
import { createHeightField, type HeightField } from '../../../engine/physics/height-field.ts';
import { createTexture, type MaterialTexture, type TextureImage } from '../../../engine/physics/texture.ts';
import type { Json } from './format.ts';

type Packing = Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor | Uint8ArrayConstructor;

export interface AssetKind<Data = unknown> {
  /** The names of the built-in ones, by id. */
  readonly builtIn: readonly string[];
  /** Its keys: each a list of numbers, with what its base64 holds, or else a JSON type. */
  readonly keys: Readonly<Record<string, Packing | 'number' | 'string' | 'boolean'>>;
  /** Checks it, given its lists as arrays. */
  read(json: Json): Data;
  write(data: Data): Json;
}

/** A list with more numbers than this is written as base64. */
const LONGEST_LIST = 256;

export function pack(values: ArrayLike<number>, Packed: Packing): number[] | string {
  if (values.length <= LONGEST_LIST) return Array.from(values);
  const bytes = new Uint8Array(new Packed(values as number[]).buffer);
  const chunks = Array.from({ length: Math.ceil(bytes.length / 8192) }, (_, i) =>
    bytes.subarray(8192 * i, 8192 * (i + 1)),
  );
  return btoa(chunks.map((chunk) => String.fromCharCode.apply(null, chunk as never)).join(''));
}

export function unpack(value: unknown, Packed: Packing): ArrayLike<number> {
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) return value;
  const text =
    typeof value === 'string' && /^[\w+/]*={0,2}$/.test(value) && !value.includes('_') && value.length % 4 === 0
      ? atob(value)
      : undefined;
  if (text === undefined || text.length % Packed.BYTES_PER_ELEMENT)
    throw new TidelightError('It must be a list of numbers, or their base64.');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Packed(bytes.buffer);
}

function writeGeometry({ vertices, indices, corners }: Geometry): Json {
  const count = vertices.length / VERTEX_FLOATS;
  /** Nothing if every value is what its absence means. */
  const attribute = (
    source: ArrayLike<number> & { BYTES_PER_ELEMENT: number },
    first: number,
    size: number,
    unit: number,
    absent?: number,
  ): Float32Array | undefined => {
    const stride = (4 * VERTEX_FLOATS) / source.BYTES_PER_ELEMENT;
    const values = new Float32Array(size * count).map(
      (_, i) => source[stride * Math.floor(i / size) + first + (i % size)] / unit,
    );
    return values.every((value) => value === absent) ? undefined : values;
  };
  return {
    topology: ['points', 'lines', 'triangles'][corners - 1],
    positions: attribute(vertices, 0, 3, 1),
    indices,
    normals: attribute(new Int16Array(vertices.buffer), 14, 3, 32_767),
    colors: attribute(new Uint16Array(vertices.buffer), 18, 4, 65_535, 1),
    uvs: attribute(vertices, 3, 2, 1, 0),
    uvs1: attribute(vertices, 5, 2, 1, 0),
    tangents: attribute(new Int8Array(vertices.buffer), 44, 4, 127, 0),
  };
}

function texelsOf(image: TextureImage): ArrayLike<number> {
  if ('data' in image) return image.data;
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

export const assetKinds = (): Readonly<Record<'geometry' | 'heightField' | 'hull' | 'texture', AssetKind>> => ({
  geometry: {
    builtIn: Object.keys(Shape),
    // prettier-ignore
    keys: { topology: 'string', positions: Float32Array, indices: Uint32Array, normals: Float32Array, colors: Float32Array, uvs: Float32Array, uvs1: Float32Array, tangents: Float32Array },
    read: (json) => createGeometry(json as never),
    write: writeGeometry,
  } satisfies AssetKind<Geometry>,
  heightField: {
    builtIn: ['level'],
    keys: { columns: 'number', rows: 'number', heights: Float32Array },
    read: (json) => createHeightField(json as never),
    write: (field) => ({ ...field }),
  } satisfies AssetKind<HeightField>,
  hull: {
    builtIn: Object.keys(Shape),
    keys: { points: Float64Array, volume: 'number' },
    read: (json) => createHull(json as never),
    write: ({ points, volume }) => ({ points, volume }),
  } satisfies AssetKind<Hull>,
  texture: {
    builtIn: ['none'],
    // prettier-ignore
    keys: { width: 'number', height: 'number', data: Uint8Array, wrapU: 'string', wrapV: 'string', pixelated: 'boolean', uvSet: 'number', transform: Float64Array },
    read: (json) => createTexture({ width: json.width, height: json.height, data: json.data } as TextureImage, json),
    write: ({ image, ...options }) => ({ width: image.width, height: image.height, ...options, data: texelsOf(image) }),
  } satisfies AssetKind<MaterialTexture>,
});
