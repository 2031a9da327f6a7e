/** `tidelight render`: one picture of a scene, as a PNG. */
import { rename, rm, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { encode } from 'fast-png';
import { createRenderer, TidelightError, tiers } from 'tidelight';
import { sceneNamed } from '../scenes/index.ts';
import { openScene } from '../scenes/scene.ts';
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
    },
  });
  if (positionals.length !== 1) throw new TidelightError('render takes one scene, as in "tidelight render ocean".');
  const [name] = positionals;
  const scene = sceneNamed(name);
  const [size, quality] = [sizeFlag(values.size), qualityFlag(values.quality)];
  const open = openScene(scene, { seed: numberFlag('seed', values.seed, 0, 2 ** 32 - 1) });
  open.advance(numberFlag('time', values.time, -1e9, 1e9, false));

  const { data, channels } = await withDevice(async (device) => {
    const renderer = await createRenderer(open.env, { device, ...scene.options, ...size, quality });
    for (let i = 0; i < (tiers[quality].temporal ? SETTLING_FRAMES : 1); i++) renderer.render();
    return renderer.read('color');
  });
  const path = values.out ?? `${name}.png`;
  await writeWhole(path, encode({ ...size, channels, data: new Uint8ClampedArray(data.map((value) => 255 * value)) }));
  console.log(`Wrote ${path}`);
}
