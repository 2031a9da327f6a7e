/** `tidelight/gltf` under Node, where a model may read only its own folder unless the caller allows more. */
import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import jpeg from 'jpeg-js';
import { loadersOn, type Loaders } from './loaders.ts';
import { checkLimit, download, pathOf, refuse, type GltfOptions, type Platform } from './platform.ts';
import { decodePng } from './png.ts';

const isRemote = (place: string): boolean => /^https?:/i.test(place);
const localPath = (place: string): string => (/^file:/i.test(place) ? fileURLToPath(place) : place);

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

const unreadable =
  (called: string) =>
  ({ code }: NodeJS.ErrnoException): never =>
    refuse(code === 'ENOENT' ? `${called} does not exist` : `${called} cannot be read (${code})`);

async function locate(source: string | URL, uri: string, options: GltfOptions): Promise<string> {
  const [from, called] = [String(source), `"${uri}"`];
  if (isRemote(from) || isRemote(uri)) return new URL(uri, isRemote(from) ? from : undefined).href;
  const folder = await realpath(dirname(localPath(from)));
  const confined = (file: string): string =>
    options.allowOutside || isWithin(folder, file)
      ? file
      : refuse(`${called} lies outside the model's folder, which needs allowOutside (or --allow-outside)`);
  // An accent is one character on some disks, and two on others.
  const name = /^file:/i.test(uri) ? localPath(uri) : pathOf(uri);
  const spellings = [name, name.normalize('NFC'), name.normalize('NFD'), uri].map((each) =>
    confined(resolve(folder, each)),
  );
  return confined(await realpath(spellings.find(existsSync) ?? spellings[0]).catch(unreadable(called)));
}

async function read(source: string | URL, uri: string | undefined, options: GltfOptions): Promise<Uint8Array> {
  const called = uri === undefined ? 'it' : `"${uri}"`;
  const place = uri === undefined ? String(source) : await locate(source, uri, options);
  if (isRemote(place))
    return options.allowNetwork
      ? download(place, called)
      : refuse(`${called} is on the network, which needs allowNetwork`);
  const path = localPath(place);
  const file = await stat(path).catch(unreadable(called));
  if (!file.isFile()) refuse(`${called} is not a file`);
  checkLimit('bytes', file.size, 'bytes in one file');
  return readFile(path).catch(unreadable(called));
}

const platform: Platform = {
  locate,
  read,
  decodeImage: async (bytes, type) =>
    type === 'image/png' ? decodePng(bytes) : jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 }),
  createDraco: async () => (await import('draco3dgltf')).default.createDecoderModule(),
};

export { findNode, modelOf, placeModel, unloadModel, type Model } from './model.ts';
export { GltfError, gltfLimits, type GltfOptions, type GltfSource } from './platform.ts';

const loaders = loadersOn(platform);
export const loadModel: Loaders['loadModel'] = loaders.loadModel;
export const loadGltf: Loaders['loadGltf'] = loaders.loadGltf;
export const loadSceneWithModels: Loaders['loadSceneWithModels'] = loaders.loadSceneWithModels;
