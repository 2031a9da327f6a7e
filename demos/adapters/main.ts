/** Saves every scene as this adapter draws it, and compares the pictures with those that another adapter saved. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { decode } from 'fast-png';
import { createRenderer, TidelightError, type Pixels, type Quality, type Renderer } from 'tidelight';
import { strictly } from '../bench/failures.ts';
import { likeness } from '../bench/similarity.ts';
import { withDevice } from '../cli/gpu.ts';
import { qualityFlag } from '../cli/options.ts';
import { pngOf } from '../cli/png.ts';
import { sceneNamed, scenes } from '../scenes/index.ts';
import { openScene } from '../scenes/scene.ts';

/** The frames are enough for clouds and antialiasing to settle. */
const [WIDTH, HEIGHT, FRAMES] = [128, 72, 24];
/** Pictures agree within this mean gap in each channel, this share of mean luma, and above this SSIM. */
const BOUNDS = { gap: 0.01, luma: 0.02, ssim: 0.95 };
const USAGE = 'npm run adapters -- [scene...] [--save folder] [--compare folder] [--quality medium]';

let last: Renderer | undefined;

/** As a PNG, so that a saved picture and a fresh one are rounded alike. */
const draw = (device: GPUDevice, name: string, quality: Quality): Promise<Uint8Array> =>
  strictly(device, async (onError) => {
    const [scene, size] = [sceneNamed(name), { width: WIDTH, height: HEIGHT }];
    const open = openScene(scene, { onError });
    const renderer = await createRenderer(open.env, { device, ...size, quality, ...scene.options });
    // The last one has kept the pipelines until now.
    last?.destroy();
    last = renderer;
    for (let frame = 0; frame < FRAMES; frame++) {
      open.advance(1 + frame / 60);
      renderer.render();
    }
    return pngOf(await renderer.read('color'));
  });

function pixelsOf(png: Uint8Array): Pixels {
  const { width, height, channels, data } = decode(png);
  return { width, height, channels, data: Float32Array.from(data, (value) => value / 255) };
}

/** Prints a row, and says whether the pictures agree. */
function compare(name: string, ours: Pixels, theirs: Pixels): boolean {
  const gaps = ours.data.map((value, i) => Math.abs(value - theirs.data[i])).filter((_, i) => i % 4 < 3);
  const [gap, worst] = [gaps.reduce((a, b) => a + b) / gaps.length, gaps.reduce((a, b) => Math.max(a, b))];
  const { ssim, luminance } = likeness(ours, theirs);
  const agree = gap <= BOUNDS.gap && Math.abs(luminance - 1) <= BOUNDS.luma && ssim >= BOUNDS.ssim;
  const figures = Object.entries({ gap, worst, luma: luminance, ssim }).map(
    ([key, value]) => `${key} ${value.toFixed(4)}`,
  );
  console.log([name.padEnd(16), ...figures, agree ? 'agrees' : 'DIFFERS'].join('  '));
  return agree;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { save: { type: 'string' }, compare: { type: 'string' }, quality: { type: 'string', default: 'medium' } },
  });
  const { save, compare: other } = values;
  if (!save && !other) throw new TidelightError(`Usage: ${USAGE}`);
  const [names, quality] = [positionals.length > 0 ? positionals : Object.keys(scenes), qualityFlag(values.quality)];
  const fileOf = (folder: string, name: string): string => join(folder, `${name}-${quality}.png`);
  const missing = other && names.map((name) => fileOf(other, name)).find((file) => !existsSync(file));
  if (missing) throw new TidelightError(`There is no ${missing}: save it on the other adapter first.`);
  if (save) mkdirSync(save, { recursive: true });

  await withDevice(async (device) => {
    console.log(`${device.adapterInfo.vendor} ${device.adapterInfo.device}, at ${quality}`);
    for (const name of names) {
      const png = await draw(device, name, quality);
      if (other && !compare(name, pixelsOf(png), pixelsOf(readFileSync(fileOf(other, name))))) process.exitCode = 1;
      if (save) writeFileSync(fileOf(save, name), png);
    }
  });
}

await main().catch((error: unknown) => {
  console.error(error instanceof TidelightError ? error.message : error);
  process.exitCode = 1;
});
