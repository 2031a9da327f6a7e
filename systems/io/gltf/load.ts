/** Loads a model whole, or not at all. */
import { checkEnv, type Env } from '../../simulation/api.ts';
import { convert, nodesOf, texturesOf } from './convert.ts';
import { decodeImages } from './images.ts';
import { freeAssets, type Model, type ModelData } from './model.ts';
import { GltfError, type GltfOptions, type GltfSource, type Platform } from './platform.ts';
import { readDocument } from './read.ts';

export async function loadOn(platform: Platform, env: Env, given: GltfSource, options: GltfOptions): Promise<Model> {
  checkEnv(env);
  const source = typeof given === 'string' || given instanceof URL ? String(given) : undefined;
  const owned: ModelData['owned'] = { geometries: [], textures: [] };
  try {
    const { document, notes } = await readDocument(platform, given, options);
    const images = await decodeImages(platform, texturesOf(nodesOf(document)));
    // Nothing waits from here on, so no update sees the world half changed.
    const converted = convert(env, document, images, owned);
    const model = { ...converted, notes: [...converted.notes, ...notes], source, owned, id: 0 };
    model.id = env.models.add(model);
    return model;
  } catch (cause) {
    freeAssets(env, owned);
    throw new GltfError(options.name ?? source?.slice(0, 300) ?? 'the model', cause);
  }
}
