/** Loads a scene file together with the models that it names. */
import type { Env } from '../../simulation/env.ts';
import { modelsOf } from '../scene/check.ts';
import { loadScene } from '../scene/load.ts';
import { parseScene } from '../scene/parse.ts';
import { loadOn } from './load.ts';
import { unloadModel, type Model } from './model.ts';
import { GltfError, pathOf, type GltfOptions, type Platform } from './platform.ts';

export interface SceneOptions extends Omit<GltfOptions, 'name'> {
  /** The scene file's own URL or path, which its models' are relative to. By default, the page or the working folder. */
  readonly source?: string | URL;
}

export async function loadSceneOn(
  platform: Platform,
  env: Env,
  text: string,
  options: SceneOptions = {},
): Promise<number[]> {
  const known = new Set([...env.models.all.values()].map(({ source }) => source));
  const loaded: Model[] = [];
  try {
    for (const url of new Set(modelsOf(parseScene(text)).values())) {
      if (known.has(url)) continue;
      const found = await (
        options.read?.(pathOf(url)) ?? platform.locate(options.source ?? 'scene.json', url, options)
      ).catch((cause: unknown) => {
        throw new GltfError(url.slice(0, 300), cause);
      });
      // It keeps the file's own spelling, to be saved the same way.
      loaded.push(
        Object.assign(await loadOn(platform, env, found, { ...options, name: url.slice(0, 300) }), { source: url }),
      );
    }
    return loadScene(env, text);
  } catch (error) {
    for (const model of loaded) unloadModel(env, model);
    throw error;
  }
}
