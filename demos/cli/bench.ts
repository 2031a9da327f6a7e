/** `tidelight bench`: frame and pass times of the scenes. */
import { parseArgs } from 'node:util';
import { measure, type Measurement, type Spread } from '../bench/measure.ts';
import { sceneNamed, scenes } from '../scenes/index.ts';
import { withDevice } from './gpu.ts';
import { numberFlag, qualityFlag, sizeFlag } from './options.ts';

function table(
  name: string,
  { frame, startup, memoryBytes, update, cpu, gpu, passes, likeness, queries }: Measurement,
): string {
  const row = (label: string, cells: string[]): string =>
    `  ${label.padEnd(24)}${cells.map((cell) => cell.padStart(10)).join('')}`;
  const times = (label: string, { mean, median, p99 }: Spread): string =>
    row(
      label,
      [mean, median, p99].map((ms) => ms.toFixed(3)),
    );
  return [
    `\n${name}: ${frame.toFixed(3)} ms a frame, ${startup.toFixed(0)} ms to the first, ${(memoryBytes / 1e6).toFixed(0)} MB`,
    ...Object.entries(likeness ?? {}).map(
      ([state, { ssim, luminance }]) =>
        `  ${state}: SSIM ${ssim.toFixed(3)} and ${(100 * luminance).toFixed(1)}% of the luminance of reference`,
    ),
    ...(queries
      ? [`  1,000 water queries: ${queries.ours.toFixed(2)} ms; the plain way takes ${queries.plain.toFixed(2)} ms`]
      : []),
    row('ms', ['mean', 'median', 'p99']),
    times('CPU update', update),
    times('CPU render', cpu),
    times('GPU', gpu),
    ...Object.entries(passes).map(([pass, spread]) => times(`  ${pass}`, spread)),
  ].join('\n');
}

export async function bench(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      ssim: { type: 'boolean', default: false },
      size: { type: 'string' },
      quality: { type: 'string', default: 'high' },
      frames: { type: 'string' },
    },
  });
  const chosen = (positionals.length > 0 ? positionals : Object.keys(scenes)).map(
    (name) => [name, sceneNamed(name)] as const,
  );
  const quality = qualityFlag(values.quality);
  const size = values.size === undefined ? undefined : sizeFlag(values.size);
  const frames = values.frames === undefined ? undefined : numberFlag('frames', values.frames, 1, 100_000);

  await withDevice(async (device) => {
    const { vendor, device: model, isFallbackAdapter } = device.adapterInfo;
    // A software adapter would take an hour over what a graphics card does in seconds.
    const usual = isFallbackAdapter
      ? { width: 960, height: 540, frames: 12 }
      : { width: 1920, height: 1080, frames: 300 };
    const settings = { ...usual, ...size, frames: frames ?? usual.frames, quality, ssim: values.ssim };
    const adapter = `${vendor} ${model}`;
    if (!values.json)
      console.log(`${adapter}, ${settings.width}×${settings.height}, ${quality}, ${settings.frames} frames`);
    const results: Record<string, Measurement> = {};
    for (const [name, scene] of chosen) {
      results[name] = await measure(device, scene, settings);
      if (!values.json) console.log(table(name, results[name]));
    }
    if (values.json) console.log(JSON.stringify({ adapter, ...settings, scenes: results }, undefined, 2));
  });
}
