/** `tidelight/gltf` in a browser or a worker. */
import { loadersOn, type Loaders } from './loaders.ts';
import { download, type Platform } from './platform.ts';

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

const loaders = loadersOn(platform);
export const loadModel: Loaders['loadModel'] = loaders.loadModel;
export const loadGltf: Loaders['loadGltf'] = loaders.loadGltf;
export const loadSceneWithModels: Loaders['loadSceneWithModels'] = loaders.loadSceneWithModels;
