/** What a world holds outside its components. */
import { Assets } from '../../engine/ecs/assets.ts';
import type { Geometry } from '../../engine/physics/geometry.ts';
import type { HeightField } from '../../engine/physics/height-field.ts';
import { builtInHulls, type Hull } from '../../engine/physics/hull.ts';
import { builtInShapes } from '../../engine/physics/shapes.ts';
import { WHITE, type MaterialTexture } from '../../engine/physics/texture.ts';

/** A loaded model. The loader holds the rest of it. */
export interface ModelAsset {
  /** Its URL or path, which names it in a scene file. */
  readonly source?: string;
}

export interface WorldAssets {
  readonly geometry: Assets<Geometry>;
  readonly heightField: Assets<HeightField>;
  readonly hull: Assets<Hull>;
  readonly texture: Assets<MaterialTexture>;
  readonly model: Assets<ModelAsset>;
}

export function createAssets(): WorldAssets {
  const level: HeightField = { columns: 2, rows: 2, heights: [0, 0, 0, 0] };
  return {
    geometry: new Assets('geometry', builtInShapes()),
    heightField: new Assets('height field', [level]),
    hull: new Assets('hull', builtInHulls()),
    texture: new Assets('texture', [WHITE]),
    model: new Assets('model', [{}]),
  };
}
