/** The meshes as the extract step publishes them: a row for each, which changes only when its mesh does. */
import type { Geometry } from '../../engine/physics/geometry.ts';
import type { MaterialTexture } from '../../engine/physics/texture.ts';

/** What meshes must share to be drawn together. */
export interface MeshKind {
  readonly geometry: Geometry;
  /** Colour, normal, finish, occlusion and glow. */
  readonly textures: readonly MaterialTexture[];
  readonly blended: boolean;
  readonly masked: boolean;
  readonly twoSided: boolean;
  readonly billboard: boolean;
  readonly unlit: boolean;
  readonly glows: boolean;
  readonly casts: boolean;
}

/** Metres. A place is a whole cell and an offset in it, so that 32 bits hold it exactly however far out it lies. */
export const CELL_SIZE = 256;

/** Where each value starts in a row, which is an `Instance` of the shaders. `cell`, `entity` and `paint` are integers. */
// prettier-ignore
export enum MeshRow {
  x = 0, roughness = 3, y = 4, metallic = 7, z = 8, emission = 11, offset = 12, alphaCutoff = 15, cell = 16, entity = 19,
  r = 20, g = 21, b = 22, opacity = 23, glowR = 24, glowG = 25, glowB = 26, normalScale = 27, occlusionStrength = 28, paint = 29, length = 32,
}

/** The numbers in a `Paint` of the shaders, and how many paints the G-buffer can tell apart. */
export const [PAINT_LENGTH, MOST_PAINTS] = [8, 1024];

/** The next update overwrites it. */
export interface MeshTable {
  readonly count: number;
  /** Grows whenever a row changes. */
  readonly revision: number;
  /** It has holes where assets have been removed. */
  readonly kinds: readonly (MeshKind | undefined)[];
  readonly rows: Float32Array<ArrayBuffer>;
  /** Each colour, roughness and metallic that a mesh has had. It stops growing at one more than `MOST_PAINTS`. */
  readonly paints: readonly number[];
  /** For each row: twice the index of its kind, and one more if it is mirrored. Negative if it is not drawn. */
  readonly batches: Int32Array;
  /** For each row, the centre and radius of a sphere around it. */
  readonly spheres: Float64Array;
  /** For each row, the revision that last changed it. */
  readonly revisions: Int32Array;
}
