/** `tidelight/gltf` under Node, where a model may read only its own folder unless the caller allows more. */
import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import jpeg from 'jpeg-js';
import type { Env } from '../../simulation/env.ts';
import { loadOn } from './load.ts';
import { placeModel, type Model } from './model.ts';
import { checkLimit, download, pathOf, refuse, type GltfOptions, type GltfSource, type Platform } from './platform.ts';
import { decodePng } from './png.ts';

const isRemote = (place: string): boolean => /^https?:/i.test(place);
const localPath = (place: string): string => (/^file:/i.test(place) ? fileURLToPath(place) : place);

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

async function read(source: string | URL, uri: string | undefined, options: GltfOptions): Promise<Uint8Array> {
  const called = uri === undefined ? 'it' : `"${uri}"`;
  const model = String(source);
  if (isRemote(model) || (uri && isRemote(uri))) {
    if (!options.allowNetwork) refuse(`${called} is on the network, which needs allowNetwork`);
    return download(new URL(uri ?? model, isRemote(model) ? model : undefined), called);
  }
  const unreadable = ({ code }: NodeJS.ErrnoException): never =>
    refuse(code === 'ENOENT' ? `${called} does not exist` : `${called} cannot be read (${code})`);
  let path = localPath(model);
  if (uri !== undefined) {
    const folder = await realpath(dirname(path));
    const confined = (file: string): string =>
      options.allowOutside || isWithin(folder, file)
        ? file
        : refuse(`${called} lies outside the model's folder, which needs allowOutside`);
    // An accent is one character on some disks, and two on others.
    const name = /^file:/i.test(uri) ? localPath(uri) : pathOf(uri);
    const spellings = [name, name.normalize('NFC'), name.normalize('NFD'), uri].map((each) =>
      confined(resolve(folder, each)),
    );
    path = confined(await realpath(spellings.find(existsSync) ?? spellings[0]).catch(unreadable));
  }
  const file = await stat(path).catch(unreadable);
  if (!file.isFile()) refuse(`${called} is not a file`);
  checkLimit('bytes', file.size, 'bytes in one file');
  return readFile(path).catch(unreadable);
}

const platform: Platform = {
  read,
  decodeImage: async (bytes, type) =>
    type === 'image/png' ? decodePng(bytes) : jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 }),
  createDraco: async () => (await import('draco3dgltf')).default.createDecoderModule(),
};

export { findNode, modelOf, placeModel, unloadModel, type Model } from './model.ts';
export { GltfError, gltfLimits, type GltfOptions, type GltfSource } from './platform.ts';

/** Loads a `.glb` or `.gltf` for `placeModel`, and makes no entity. */
export const loadModel = (env: Env, source: GltfSource, options?: GltfOptions): Promise<Model> =>
  loadOn(platform, env, source, options);

/** Loads a `.glb` or `.gltf`, places it once, and resolves to the root entity. */
export const loadGltf = async (env: Env, source: GltfSource, options?: GltfOptions): Promise<number> =>
  placeModel(env, await loadModel(env, source, options));
