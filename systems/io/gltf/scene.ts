/** Loads a scene file together with the models that it names. */
import { checkEnv, type Env } from '../../simulation/api.ts';
import { modelsOf } from '../scene/check.ts';
import { loadScene } from '../scene/load.ts';
import { parseScene } from '../scene/parse.ts';
import { fromFile, type SceneFile } from '../scene/urls.ts';
import { loadOn } from './load.ts';
import { unloadModel, type Model } from './model.ts';
import { GltfError, pathOf, type GltfOptions, type Platform } from './platform.ts';

export type SceneOptions = Omit<GltfOptions, 'name'> & SceneFile;

export async function loadSceneOn(
  platform: Platform,
  env: Env,
  text: string,
  options: SceneOptions,
): Promise<number[]> {
  const known = new Set([...checkEnv(env).models.all.values()].map(({ source }) => source));
  const loaded: Model[] = [];
  try {
    for (const url of new Set(modelsOf(parseScene(text)).values())) {
      const source = fromFile(options.source, url);
      if (known.has(source)) continue;
      known.add(source);
      const found = await (
        options.read?.(pathOf(url)) ?? platform.locate(options.source ?? 'scene.json', url, options)
      ).catch((cause: unknown) => {
        throw new GltfError(source.slice(0, 300), cause);
      });
      loaded.push(
        Object.assign(await loadOn(platform, env, found, { ...options, name: source.slice(0, 300) }), { source }),
      );
    }
    return loadScene(env, text, { source: options.source });
  } catch (error) {
    for (const model of loaded) unloadModel(env, model);
    throw error;
  }
}
