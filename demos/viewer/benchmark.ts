/** Runs the command line's benchmark on the visitor's own card. */
import { TidelightError, tiers, type Quality } from 'tidelight';
import { reportHtml } from '../bench/html.ts';
import { reportJson, type Report } from '../bench/report.ts';
import { benchScenes, usualConditions, type Progress } from '../bench/suite.ts';
import { sceneNamed, scenes } from '../scenes/index.ts';
import type { View } from './link.ts';
import { download, element, messageOf, on } from './page.ts';

const dialog = element<HTMLDialogElement>('bench');
const form = element<HTMLFormElement>('plan');
const [share, status] = [element<HTMLProgressElement>('share'), element('measuring')];
const run = element<HTMLButtonElement>('run');

/** The picture must rest, or its frames would be measured too. */
export const benchmarking = (): boolean => dialog.open;

/** A device of its own, so that start-up and memory count all that a game would pay. */
async function openDevice(): Promise<GPUDevice> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new TidelightError('WebGPU is not available here, so there is nothing to measure.');
  return adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
  });
}

async function measurePlan(view: View): Promise<Report> {
  const plan = Object.fromEntries(new FormData(form));
  const { width, height } = element<HTMLCanvasElement>('picture');
  const names = plan.scenes === 'all' ? Object.keys(scenes) : [view.scene];
  const device = await openDevice();
  const settings = {
    ...usualConditions(device),
    ...(plan.size === 'screen' && { width, height }),
    ...(plan.frames && { frames: Number(plan.frames) }),
    qualities: plan.tiers === 'all' ? (Object.keys(tiers) as Quality[]) : [view.quality],
    ssim: 'ssim' in plan,
  };
  const closed = new AbortController();
  const progress: Progress = (name, done, total) => {
    closed.signal.throwIfAborted();
    status.textContent = `Measuring ${name} (${done + 1} of ${total}). Closing this stops it.`;
    Object.assign(share, { max: total, value: done });
  };
  dialog.onclose = () => (closed.abort(new TidelightError('The benchmark was stopped.')), device.destroy());
  try {
    const report = await benchScenes(
      device,
      new Map(names.map((name) => [name, sceneNamed(name)])),
      settings,
      progress,
    );
    closed.signal.throwIfAborted();
    return report;
  } catch (error) {
    throw closed.signal.reason ?? error;
  } finally {
    device.destroy();
  }
}

export function offerBenchmark(view: View): void {
  on('measure', 'click', () => dialog.showModal());
  form.onsubmit = async (event) => {
    event.preventDefault();
    [run.disabled, share.hidden] = [true, false];
    try {
      const report = await measurePlan(view);
      Object.assign(element('report'), { hidden: false, srcdoc: reportHtml(report) });
      Object.assign(element('keep'), { hidden: false, onclick: () => download('bench.json', reportJson(report)) });
      status.textContent = '';
    } catch (error) {
      status.textContent = messageOf(error);
    }
    [run.disabled, share.hidden] = [false, true];
  };
}
