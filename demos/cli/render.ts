/** `tidelight render`: one picture of a scene or a model, as a PNG. */
import { rename, rm, writeFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { parseArgs } from 'node:util';
import { encode } from 'fast-png';
import { createRenderer, TidelightError, tiers } from 'tidelight';
import { sceneNamed } from '../scenes/index.ts';
import { EMPTY, MODEL_FILE, openScene } from '../scenes/scene.ts';
import { withDevice } from './gpu.ts';
import { numberFlag, qualityFlag, sizeFlag } from './options.ts';

/** Frames drawn at the one time, for clouds and antialiasing to settle. */
const SETTLING_FRAMES = 48;

/** The file appears whole or not at all. */
async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await writeFile(draft, bytes);
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw new TidelightError(`Cannot write ${path} (${(cause as NodeJS.ErrnoException).code}).`, { cause });
  }
}

export async function render(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string' },
      size: { type: 'string', default: '1280x720' },
      quality: { type: 'string', default: 'high' },
      time: { type: 'string', default: '0' },
      seed: { type: 'string', default: '7' },
      'allow-outside': { type: 'boolean' },
    },
  });
  if (positionals.length !== 1)
    throw new TidelightError('render takes one scene or model, as in "tidelight render ocean".');
  const [name] = positionals;
  const scene = MODEL_FILE.test(name) ? EMPTY : sceneNamed(name);
  const [size, quality] = [sizeFlag(values.size), qualityFlag(values.quality)];
  const open = openScene(scene, { seed: numberFlag('seed', values.seed, 0, 2 ** 32 - 1) });
  if (scene === EMPTY) {
    const [{ loadModel }, { showModel }] = await Promise.all([import('tidelight/gltf'), import('../scenes/model.ts')]);
    const model = await loadModel(open.env, name, { allowOutside: values['allow-outside'] });
    for (const note of model.notes) console.log(note);
    showModel(open.env, model);
  }
  open.advance(numberFlag('time', values.time, -1e9, 1e9, false));

  const { data, channels } = await withDevice(async (device) => {
    const renderer = await createRenderer(open.env, { device, ...scene.options, ...size, quality });
    for (let i = 0; i < (tiers[quality].temporal ? SETTLING_FRAMES : 1); i++) renderer.render();
    return renderer.read('color');
  });
  const path = values.out ?? `${parse(name).name}.png`;
  await writeWhole(path, encode({ ...size, channels, data: new Uint8ClampedArray(data.map((value) => 255 * value)) }));
  console.log(`Wrote ${path}`);
}
