/** Times calls on a small input and on one ten times as large, so that their growth shows. */
import { createRenderer, TidelightError, type Renderer } from 'tidelight';
import { ocean } from '../scenes/ocean.ts';
import { openScene } from '../scenes/scene.ts';
import { rendererCalls, worldCalls, type RendererCall, type Work, type WorldCall } from './calls.ts';
import { strictly } from './failures.ts';
import { spread } from './measure.ts';
import type { CallTimes, Report } from './report.ts';
import type { Progress } from './suite.ts';

const [GROWTH, ROUNDS] = [10, 5];

/** The median of some rounds, after one that warms up. In each, the work is done on this many inputs. */
async function time(count: number, prepare: () => Work | Promise<Work>, inputs = 1): Promise<CallTimes['small']> {
  const times: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const works = await Promise.all(Array.from({ length: inputs }, async () => prepare()));
    const start = performance.now();
    for (const work of works) await work();
    times.push((performance.now() - start) / inputs);
  }
  return { count, ms: spread(times.slice(1)).median };
}

/** Ten small inputs stand against one large. A single one would fit in the cache, and end before any garbage is collected. */
async function timeWorldCall(call: WorldCall): Promise<CallTimes> {
  const at = (count: number, inputs: number): ReturnType<typeof time> => time(count, () => call.prepare(count), inputs);
  return { unit: call.unit, large: await at(GROWTH * call.small, 1), small: await at(call.small, GROWTH) };
}

async function timeRendererCall(call: RendererCall, renderer: Renderer, report: Report): Promise<CallTimes> {
  const at = (share: number): ReturnType<typeof time> => {
    const [width, height] = [report.width, report.height].map((side) => Math.ceil(side * Math.sqrt(share)));
    return time(width * height, async () => {
      renderer.setQuality('high');
      renderer.resize(width, height);
      await rendererCalls.render(renderer, width, height);
      return () => call(renderer, width, height);
    });
  };
  return { unit: 'pixels', large: await at(1), small: await at(1 / GROWTH) };
}

/** Fills in a report's `calls`: those named, or else all. */
export async function benchCalls(
  device: GPUDevice,
  named: readonly string[],
  report: Report,
  progress: Progress,
): Promise<Report> {
  const known = Object.keys({ ...worldCalls, ...rendererCalls });
  const stray = named.find((name) => !known.includes(name));
  if (stray !== undefined) throw new TidelightError(`There is no call "${stray}". The calls are ${known.join(', ')}.`);
  const names = named.length > 0 ? named : known;
  let renderer: Renderer | undefined;
  await strictly(device, async (onError) => {
    for (const [done, name] of names.entries()) {
      progress(name, done, names.length);
      if (name in worldCalls) report.calls[name] = await timeWorldCall(worldCalls[name]);
      else {
        renderer ??= await createRenderer(openScene(ocean, { onError }).env, { device, width: 0, height: 0 });
        report.calls[name] = await timeRendererCall(rendererCalls[name], renderer, report);
      }
    }
  }).finally(() => renderer?.destroy());
  return report;
}
