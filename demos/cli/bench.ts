/** `tidelight bench`: frame and pass times of the scenes, or the times of the other calls. */
import { existsSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { parseArgs } from 'node:util';
import { TidelightError, tiers } from 'tidelight';
import { reportHtml } from '../bench/html.ts';
import { parseReport, reportJson } from '../bench/report.ts';
import { benchScenes, emptyReport, usualConditions, type Progress } from '../bench/suite.ts';
import { reportText } from '../bench/text.ts';
import { sceneNamed, scenes } from '../scenes/index.ts';
import type { DemoScene } from '../scenes/scene.ts';
import { readText, writeWhole } from './files.ts';
import { withDevice } from './gpu.ts';
import { numberFlag, qualityFlag, sizeFlag } from './options.ts';

const WRITERS: Record<string, typeof reportHtml> = { '.html': reportHtml, '.json': reportJson };

/** Checked before the run, which may be long. */
function writerFor(path: string): typeof reportHtml {
  const writer = WRITERS[extname(path).toLowerCase()];
  if (!writer) throw new TidelightError(`--out is "${path}", but must end in .html or .json.`);
  if (!existsSync(dirname(path))) throw new TidelightError(`Cannot write ${path}: its folder does not exist.`);
  return writer;
}

const aliased = (scene: DemoScene): DemoScene => ({ ...scene, options: { ...scene.options, antialias: false } });

const progress: Progress = (name, done, total) => console.error(`[${done + 1}/${total}] ${name}`);

export async function bench(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      calls: { type: 'boolean' },
      json: { type: 'boolean' },
      ssim: { type: 'boolean' },
      'no-antialias': { type: 'boolean' },
      size: { type: 'string' },
      quality: { type: 'string' },
      frames: { type: 'string' },
      out: { type: 'string', multiple: true, default: [] },
      compare: { type: 'string' },
    },
  });
  const { calls, compare, quality = 'high', ssim = false } = values;
  const idle = ['quality', 'frames', 'ssim', 'no-antialias'].find((flag) => calls && flag in values);
  if (idle) throw new TidelightError(`--${idle} is for scenes, and does not go with --calls.`);
  const names = calls ? [] : positionals.length > 0 ? positionals : Object.keys(scenes);
  const chosen = new Map(
    names.map((name) => [name, values['no-antialias'] ? aliased(sceneNamed(name)) : sceneNamed(name)]),
  );
  const qualities = [...new Set(quality === 'all' ? Object.keys(tiers) : quality.split(','))].map(qualityFlag);
  const asked = {
    ...(values.size !== undefined && sizeFlag(values.size)),
    ...(values.frames !== undefined && { frames: numberFlag('frames', values.frames, 1, 100_000) }),
  };
  const outputs = values.out.map((path) => ({ path, write: writerFor(path) }));
  const earlier = compare === undefined ? undefined : parseReport(compare, await readText(compare));

  const report = await withDevice(async (device) => {
    const conditions = { ...usualConditions(device), ...asked };
    if (!calls) return benchScenes(device, chosen, { ...conditions, qualities, ssim }, progress);
    const { benchCalls } = await import('../bench/time-calls.ts');
    return benchCalls(device, positionals, emptyReport(device, conditions), progress);
  });
  console.log(values.json ? reportJson(report).trimEnd() : reportText(report, earlier));
  for (const { path, write } of outputs) await writeWhole(path, write(report, earlier));
}
