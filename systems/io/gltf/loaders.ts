/** The calls of `tidelight/gltf`, on one platform. */
import { checkOptions } from '../../../engine/errors.ts';
import type { Env } from '../../simulation/env.ts';
import { loadOn } from './load.ts';
import { placeModel, type Model } from './model.ts';
import type { GltfOptions, GltfSource, Platform } from './platform.ts';
import { loadSceneOn, type SceneOptions } from './scene.ts';

export interface Loaders {
  /** Loads a `.glb` or `.gltf` for `placeModel`, and makes no entity. */
  loadModel(this: void, env: Env, source: GltfSource, options?: GltfOptions): Promise<Model>;
  /** Loads a `.glb` or `.gltf`, places it once, and resolves to the root entity. */
  loadGltf(this: void, env: Env, source: GltfSource, options?: GltfOptions): Promise<number>;
  /** `loadScene`, after loading the models that the file names. */
  loadSceneWithModels(this: void, env: Env, text: string, options?: SceneOptions): Promise<number[]>;
}

const READING = ['read', 'allowOutside', 'allowNetwork'];

export function loadersOn(platform: Platform): Loaders {
  const load = async (call: string, env: Env, source: GltfSource, options?: GltfOptions): Promise<Model> =>
    loadOn(platform, env, source, checkOptions(call, options ?? {}, ['name', ...READING]));
  return {
    loadModel: (env, source, options) => load('loadModel', env, source, options),
    loadGltf: async (env, source, options) => placeModel(env, await load('loadGltf', env, source, options)),
    loadSceneWithModels: async (env, text, options = {}) =>
      loadSceneOn(platform, env, text, checkOptions('loadSceneWithModels', options, ['source', ...READING])),
  };
}
