/** Opens a model that is dropped on the page, alone or with the files that it names. */
import { TidelightError } from 'tidelight';
import { EMPTY, MODEL_FILE, openScene, type OpenScene } from '../scenes/scene.ts';

/** A drop has no folders, so files are matched by their own names. */
const nameOf = (path: string): string => path.split('/').at(-1)!.normalize();

export async function openDropped(
  files: readonly File[],
  onError: (error: unknown) => void,
): Promise<OpenScene & { notes: readonly string[] }> {
  const file = files.find(({ name }) => MODEL_FILE.test(name));
  if (!file) throw new TidelightError('Drop a .glb or .gltf file, together with any files that it names.');
  const [{ loadModel }, { showModel }] = await Promise.all([import('tidelight/gltf'), import('../scenes/model.ts')]);
  const open = openScene(EMPTY, { onError });
  const read = async (path: string): Promise<ArrayBuffer> =>
    files.find(({ name }) => nameOf(name) === nameOf(path))!.arrayBuffer();
  const model = await loadModel(open.env, await file.arrayBuffer(), { name: file.name, read });
  showModel(open.env, model);
  return { ...open, notes: model.notes };
}
