/** `tidelight/gltf` in a browser or a worker. */
import type { Env } from '../../simulation/env.ts';
import { loadOn } from './load.ts';
import { placeModel, type Model } from './model.ts';
import { loadSceneOn, type SceneOptions } from './scene.ts';
import { download, type GltfOptions, type GltfSource, type Platform } from './platform.ts';

const resolve = (source: string | URL, uri: string): string => new URL(uri, new URL(source, location.href)).href;

const platform: Platform = {
  locate: async (source, uri) => resolve(source, uri),
  read: (source, uri) => (uri === undefined ? download(source, 'it') : download(resolve(source, uri), `"${uri}"`)),
  // The texels are data, whatever colour profile the image has.
  decodeImage: (bytes, type) =>
    createImageBitmap(new Blob([bytes], { type }), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }),
  createDraco: async () => (await import('./draco.ts')).createDraco(),
};

export { findNode, modelOf, placeModel, unloadModel, type Model } from './model.ts';
export { GltfError, gltfLimits, type GltfOptions, type GltfSource } from './platform.ts';

/** Loads a `.glb` or `.gltf` for `placeModel`, and makes no entity. */
export const loadModel = (env: Env, source: GltfSource, options?: GltfOptions): Promise<Model> =>
  loadOn(platform, env, source, options);

/** Loads a `.glb` or `.gltf`, places it once, and resolves to the root entity. */
export const loadGltf = async (env: Env, source: GltfSource, options?: GltfOptions): Promise<number> =>
  placeModel(env, await loadModel(env, source, options));

/** `loadScene`, after loading the models that the file names. */
export const loadSceneWithModels = (env: Env, text: string, options?: SceneOptions): Promise<number[]> =>
  loadSceneOn(platform, env, text, options);
