/** `tidelight render`: a picture, or a sequence of them, as PNG files. */
import { format, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { createRenderer, TidelightError, tiers } from 'tidelight';
import { firstFailure } from '../bench/failures.ts';
import { writeWhole } from './files.ts';
import { withDevice } from './gpu.ts';
import { numberFlag, qualityFlag, sizeFlag } from './options.ts';
import { pngOf } from './png.ts';
import { openSubject } from './subject.ts';

/** Frames drawn at the one time, for clouds and antialiasing to settle. */
const SETTLING_FRAMES = 48;
/** Seconds: the most of a step that is simulated. */
const LONGEST_STEP = 5;

function numbered(path: string, frame: number, frames: number): string {
  const { dir, name, ext } = parse(path);
  const digits = String(frame + 1).padStart(Math.max(4, String(frames).length), '0');
  return frames === 1 ? path : format({ dir, name: `${name}-${digits}`, ext });
}

export async function render(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string' },
      size: { type: 'string', default: '1280x720' },
      quality: { type: 'string', default: 'high' },
      time: { type: 'string' },
      seed: { type: 'string' },
      frames: { type: 'string', default: '1' },
      fps: { type: 'string', default: '30' },
      'allow-outside': { type: 'boolean' },
    },
  });
  if (positionals.length !== 1)
    throw new TidelightError('render takes one scene, model or scene file, as in "tidelight render ocean".');
  const [name] = positionals;
  const [size, quality] = [sizeFlag(values.size), qualityFlag(values.quality)];
  const [frames, fps] = [numberFlag('frames', values.frames, 1, 1e6), numberFlag('fps', values.fps, 1e-3, 1e3, false)];
  const seed = values.seed === undefined ? undefined : numberFlag('seed', values.seed, 0, 2 ** 32 - 1);
  const time = values.time === undefined ? undefined : numberFlag('time', values.time, -1e9, 1e9, false);
  const out = values.out ?? `${parse(name).name}.png`;
  if (!/\.png$/i.test(out)) throw new TidelightError(`--out is "${out}", but must end in .png.`);

  const { onError, check } = firstFailure();
  const subject = await openSubject(name, { seed, allowOutside: values['allow-outside'], onError });
  const start = time ?? subject.env.scene.time;
  subject.advance(start);

  await withDevice(async (device) => {
    const renderer = await createRenderer(subject.env, { device, ...subject.options, ...size, quality });
    for (let i = 1; i < (tiers[quality].temporal ? SETTLING_FRAMES : 1); i++) renderer.render();
    for (let frame = 0; frame < frames; frame++) {
      if (frame > 0 && 1 / fps > LONGEST_STEP) subject.env.update(start + frame / fps - LONGEST_STEP);
      if (frame > 0) subject.advance(start + frame / fps);
      renderer.render();
      const picture = await renderer.read('color');
      check();
      const path = numbered(out, frame, frames);
      await writeWhole(path, pngOf(picture));
      console.log(`Wrote ${path}${frames > 1 ? ` (${frame + 1} of ${frames})` : ''}`);
    }
  });
}
