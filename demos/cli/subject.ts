/** What `tidelight render` draws: a demo scene, a model by the sea, or a scene file. */
import { install } from 'tidelight';
import { sceneNamed } from '../scenes/index.ts';
import { EMPTY, MODEL_FILE, openScene, type DemoScene, type OpenScene } from '../scenes/scene.ts';
import { readText } from './files.ts';

export interface Subject extends OpenScene, Pick<DemoScene, 'options'> {}

/** A seed, if there is one, takes the place of a scene file's. */
export async function openSubject(
  name: string,
  { seed, allowOutside, onError }: { seed?: number; allowOutside?: boolean; onError: (error: Error) => void },
): Promise<Subject> {
  const isSceneFile = /\.json$/i.test(name);
  const scene = isSceneFile || MODEL_FILE.test(name) ? EMPTY : sceneNamed(name);
  const open = openScene(scene, { onError, ...(seed !== undefined && { seed }) });
  if (scene !== EMPTY) return { ...open, options: scene.options };
  const [{ env }, { loadModel, loadSceneWithModels }] = [open, await import('tidelight/gltf')];
  if (!isSceneFile) {
    const model = await loadModel(env, name, { allowOutside });
    for (const note of model.notes) console.log(note);
    (await import('../scenes/model.ts')).showModel(env, model);
    return open;
  }
  await loadSceneWithModels(env, await readText(name), { source: name, allowOutside });
  install(env.world, { seed });
  return open;
}
