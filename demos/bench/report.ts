/** What a benchmark's JSON holds, how an earlier one is read, and how two are compared. */
import { TidelightError, type Quality } from 'tidelight';
import type { Measurement } from './measure.ts';

export const FORMAT = 'tidelight-bench-1';

export interface Run extends Measurement {
  readonly scene: string;
  readonly quality: Quality;
}

export interface CallTimes {
  /** What the input is counted in. */
  readonly unit: string;
  readonly small: { readonly count: number; readonly ms: number };
  readonly large: { readonly count: number; readonly ms: number };
}

export interface Report {
  readonly format: typeof FORMAT;
  readonly adapter: string;
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  /** By the scene's name, or by `scene/quality` if there are several tiers. */
  readonly scenes: Record<string, Run>;
  readonly calls: Record<string, CallTimes>;
}

/** A report, and the name of its file. */
export interface Earlier extends Report {
  readonly file: string;
}

export const reportJson = (report: Report): string => `${JSON.stringify(report, undefined, 2)}\n`;

export const conditions = ({ adapter, width, height, frames, scenes, calls }: Report): string =>
  `${adapter}, ${width}×${height}` +
  (Object.keys(calls).length > 0 && Object.keys(scenes).length === 0 ? '' : `, ${frames} frames`);

/** It checks all that a comparison reads. */
export function parseReport(file: string, text: string): Earlier {
  const refuse = (reason: string): never => {
    throw new TidelightError(`Cannot compare with ${file}: ${reason}.`);
  };
  let report: Report | null = null;
  try {
    report = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    refuse('it is not JSON');
  }
  if (report?.format !== FORMAT) return refuse('it is not a report of tidelight bench');
  const amounts = (...values: unknown[]): boolean => values.every((value) => Number.isFinite(value) && +value! >= 0);
  const all = <Item>(items: Record<string, Item>, test: (item?: Partial<Item>) => boolean): boolean =>
    items instanceof Object && Object.values(items).every(test);
  const whole =
    typeof report.adapter === 'string' &&
    amounts(report.width, report.height, report.frames) &&
    all(report.scenes, (run) => amounts(run?.frame, run?.startup, run?.memoryBytes)) &&
    all(report.calls, (call) => amounts(call?.large?.ms, call?.large?.count));
  return whole ? { ...report, file } : refuse('some of its figures are missing, or are not numbers');
}

export const earlierRun = ({ scene, quality }: Run, earlier?: Report): Run | undefined =>
  Object.values(earlier?.scenes ?? {}).find((run) => run.scene === scene && run.quality === quality);

/** The milliseconds that the same call took on an input as large. */
export function earlierCall(name: string, { large }: CallTimes, earlier?: Report): number | undefined {
  const before = earlier?.calls[name]?.large;
  return before?.count === large.count ? before.ms : undefined;
}

/** As in "+12%", or nothing if there is no earlier figure. */
export function change(now: number, before?: number): string {
  if (!before) return '';
  const percent = Math.round(100 * (now / before - 1));
  return `${percent < 0 ? '−' : '+'}${Math.abs(percent)}%`;
}

/** What a comparison is with, and what makes it unfair. */
export function comparedWith(report: Report, earlier: Earlier): string {
  const alike = (['adapter', 'width', 'height'] as const).every((key) => report[key] === earlier[key]);
  const shared =
    Object.values(report.scenes).some((run) => earlierRun(run, earlier)) ||
    Object.entries(report.calls).some(([name, call]) => earlierCall(name, call, earlier) !== undefined);
  if (!shared) return `${earlier.file} measured none of these, so nothing is compared.`;
  return `Changes are from ${earlier.file}${alike ? '' : `, which had other conditions: ${conditions(earlier)}`}.`;
}
