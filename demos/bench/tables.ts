/** A report as tables, which the terminal and the HTML page both show. */
import type { Spread } from './measure.ts';
import { change, earlierCall, earlierRun, type Report, type Run } from './report.ts';

export interface Row {
  readonly cells: readonly string[];
  /** The length of its bar in a chart, and where a mark goes on it. */
  readonly bar: number;
  readonly mark?: number;
}

export interface Table {
  readonly title: string;
  readonly head: readonly string[];
  readonly rows: readonly Row[];
  readonly notes: readonly string[];
  /** What the bars and the marks show. */
  readonly legend: string;
  /** Whether it is about one run alone. */
  readonly detail?: boolean;
}

const ms = (value?: number): string => value?.toFixed(value < 100 ? 3 : 0) ?? '–';
const withChange = (text: string, now: number, before?: number): string => `${text} ${change(now, before)}`.trim();

function frameTable(report: Report, earlier?: Report): Table {
  const runs = Object.values(report.scenes);
  const rows = runs.map((run) => {
    const { scene, quality, frame, update, cpu, gpu, startup, memoryBytes, likeness } = run;
    const before = earlierRun(run, earlier);
    const cells = [
      `${scene}, ${quality}`,
      withChange(ms(frame), frame, before?.frame),
      ms(update.median + cpu.median),
      ms(gpu?.median),
      ms(gpu?.p99),
      withChange(startup.toFixed(0), startup, before?.startup),
      withChange((memoryBytes / 1e6).toFixed(0), memoryBytes, before?.memoryBytes),
      likeness?.moving.ssim.toFixed(3) ?? '–',
    ];
    return { cells, bar: frame, mark: before?.frame };
  });
  return {
    title: 'Frames',
    head: ['ms', 'frame', 'CPU', 'GPU', 'GPU p99', 'start-up', 'MB', 'SSIM'],
    rows,
    notes: runs.every(({ gpu }) => gpu) ? [] : ['This adapter has no timestamp queries, so passes are not timed.'],
    legend: `Bars show the time of a frame${earlier ? ', and marks the earlier time' : ''}.`,
  };
}

function passTable({ scene, quality, update, cpu, gpu, passes, likeness, queries }: Run): Table {
  const spreads: Record<string, Spread> = {
    'CPU update': update,
    'CPU render': cpu,
    ...(gpu && { GPU: gpu }),
    ...passes,
  };
  const notes = Object.entries(likeness ?? {}).map(
    ([state, { ssim, luminance }]) =>
      `When ${state}: SSIM ${ssim.toFixed(3)}, and ${(100 * luminance).toFixed(1)}% of the luminance of reference.`,
  );
  if (queries)
    notes.push(`1,000 water queries take ${ms(queries.ours)} ms, and ${ms(queries.plain)} ms the plain way.`);
  return {
    title: `${scene}, ${quality}`,
    head: ['ms', 'mean', 'median', 'p99'],
    rows: Object.entries(spreads).map(([name, { mean, median, p99 }]) => ({
      cells: [name, ms(mean), ms(median), ms(p99)],
      bar: median,
      mark: p99,
    })),
    notes,
    legend: 'Bars show the median, and marks the 99th percentile.',
    detail: true,
  };
}

function callTable({ calls }: Report, earlier?: Report): Table {
  const rows = Object.entries(calls).map(([name, call]) => {
    const { unit, small, large } = call;
    const growth = large.ms / small.ms;
    const [few, many] = [small, large].map(({ count }) => count.toLocaleString('en'));
    const slower = withChange(ms(large.ms), large.ms, earlierCall(name, call, earlier));
    return {
      cells: [name, `${few} → ${many} ${unit}`, ms(small.ms), slower, `${growth.toFixed(1)}×`],
      bar: growth,
      mark: large.count / small.count,
    };
  });
  return {
    title: 'Calls',
    head: ['ms', 'input', 'small', 'large', 'growth'],
    rows,
    notes: [],
    legend: 'Bars show the growth in time, and marks the growth of the input.',
  };
}

export const tablesOf = (report: Report, earlier?: Report): Table[] =>
  [frameTable(report, earlier), ...Object.values(report.scenes).map(passTable), callTable(report, earlier)].filter(
    ({ rows }) => rows.length > 0,
  );
