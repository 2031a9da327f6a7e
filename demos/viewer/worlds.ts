/** Opens what the viewer shows: a demo scene, or the user's own files. Each gets a new world. */
import { query } from 'bitecs';
import { TidelightError, type InstallOptions } from 'tidelight';
import { sceneNamed } from '../scenes/index.ts';
import { EMPTY, MODEL_FILE, openScene, spawn, type DemoScene, type OpenScene } from '../scenes/scene.ts';
import { setHour } from './daytime.ts';
import { placeCamera } from './free-camera.ts';
import type { View } from './link.ts';

export interface World extends OpenScene, Pick<DemoScene, 'options' | 'controls'> {
  readonly name: string;
  /** No link can restore it. */
  readonly fromFiles?: boolean;
  /** What a model's file asks for and is not shown. */
  readonly notes?: readonly string[];
}

export function openView(view: View, options: InstallOptions, keys: Set<string>): World {
  const scene = sceneNamed(view.scene);
  const world = {
    ...openScene(scene, options, keys),
    name: view.scene,
    options: scene.options,
    controls: scene.controls,
  };
  const { env } = world;
  if (view.hour !== undefined) setHour(env, view.hour);
  if (view.weather) env.setWeather(view.weather);
  if (view.camera) placeCamera(env, view.camera);
  if (scene.controls) world.advance(0);
  else env.update(view.time ?? 0);
  return world;
}

/** A drop has no folders, so files are matched by their own names. */
const nameOf = (path: string): string => path.split('/').at(-1)!.normalize();

/** A scene file with its models, or else a model, each with the files that it names. */
export async function openFiles(files: readonly File[], options: InstallOptions): Promise<World> {
  const sceneFile = files.find(({ name }) => /\.json$/i.test(name));
  const file = sceneFile ?? files.find(({ name }) => MODEL_FILE.test(name));
  if (!file) throw new TidelightError('Open a scene (.json) or a model (.glb or .gltf), with any files that it names.');
  const read = async (path: string): Promise<ArrayBuffer> => {
    const named = files.find(({ name }) => nameOf(name) === nameOf(path));
    if (!named) throw new TidelightError(`"${nameOf(path)}" must be opened together with ${file.name}`);
    return named.arrayBuffer();
  };
  const { loadModel, loadSceneWithModels } = await import('tidelight/gltf');
  const open = openScene(EMPTY, options);
  const { env } = open;
  let notes: World['notes'];
  if (sceneFile) {
    await loadSceneWithModels(env, await file.text(), { read });
    if (query(env.world, [env.components.Camera]).length === 0) spawn(env, { Camera: {}, Transform: { y: 6 } });
  } else {
    const model = await loadModel(env, await file.arrayBuffer(), { name: file.name, read });
    (await import('../scenes/model.ts')).showModel(env, model);
    notes = model.notes;
  }
  open.advance(env.scene.time);
  return { ...open, notes, name: file.name.replace(/\.\w+$/, ''), fromFiles: true };
}
