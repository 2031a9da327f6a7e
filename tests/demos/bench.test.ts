import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { requestDevice } from 'tidelight/node';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { reportHtml } from '../../demos/bench/html.ts';
import { measure, spread } from '../../demos/bench/measure.ts';
import { FORMAT, parseReport } from '../../demos/bench/report.ts';
import { reportText } from '../../demos/bench/text.ts';
import { clearSky } from '../../demos/scenes/skies.ts';

const cwd = mkdtempSync(join(tmpdir(), 'tidelight-'));
const bench = (line) =>
  spawnSync(process.execPath, [resolve('dist/cli.js'), 'bench', ...line.split(' ')], { cwd, encoding: 'utf8' });
afterAll(() => rmSync(cwd, { recursive: true }));

function reportOf(frame, more = {}) {
  const times = { mean: 1, median: 1, p99: 2 };
  const run = { scene: 'sky', quality: 'low', frame, startup: 9, memoryBytes: 1e6, update: times, cpu: times };
  const scenes = { sky: { ...run, passes: {} } };
  return { format: FORMAT, adapter: 'card', width: 16, height: 9, frames: 2, scenes, calls: {}, ...more };
}

test('a spread has the median and the 99th percentile', () => {
  const samples = Array.from({ length: 200 }, (_, i) => 200 - i);
  expect(spread(samples)).toEqual({ mean: 100.5, median: 100, p99: 198 });
});

test('bench measures each tier, shows progress, writes both reports, and compares with a file that has a BOM', () => {
  writeFileSync(join(cwd, 'old.json'), `\uFEFF${JSON.stringify(reportOf(1e9))}\r\n`);
  const { status, stdout, stderr } = bench(
    'sky --quality all --ssim --size 16x9 --frames 2 --out new.json --out new.html --compare old.json',
  );
  expect(status).toBe(0);
  expect(stderr).toContain('[4/4] sky/reference');
  expect(stdout).toMatch(/sky, low +[\d.]+ −100%/);
  expect(stdout).toMatch(/sky, high +[\d.]+ {3}/);
  expect(stdout).toContain('old.json, which had other conditions: card');
  const { scenes } = parseReport('new.json', readFileSync(join(cwd, 'new.json'), 'utf8'));
  expect(Object.values(scenes).map(({ quality }) => quality)).toEqual(['low', 'medium', 'high', 'reference']);
  expect(scenes['sky/high'].likeness.still.ssim).toBeGreaterThan(0.9);
  expect(readFileSync(join(cwd, 'new.html'), 'utf8')).toContain('<th>tone map</th>');
});

test('bench --calls times a call on two inputs', () => {
  const { calls } = JSON.parse(bench('--calls wind model-nodes --json').stdout);
  expect(Object.keys(calls)).toEqual(['wind', 'model-nodes']);
  expect(calls.wind).toMatchObject({ small: { count: 1000 }, large: { count: 10_000 } });
});

test('a report draws to scale, and keeps names from files as text', () => {
  const earlier = parseReport('<i>.json', JSON.stringify(reportOf(8, { adapter: '<script>' })));
  const html = reportHtml(reportOf(2), earlier);
  expect(html).toContain('width="25.0%" height="10" rx="2"/><line x1="100.0%"');
  expect(html).toContain('2.000 −75%');
  expect(html).toContain('&#60;script&#62;');
  expect(html).not.toMatch(/<script|<i>/);
  expect(reportText(reportOf(2), { ...earlier, scenes: {} })).toContain('nothing is compared');
});

test.each([
  ['{"format":', 'it is not JSON'],
  ['null', 'it is not a report'],
  ['{"version":1,"entities":[]}', 'it is not a report'],
  [JSON.stringify(reportOf('fast')), 'some of its figures'],
  [JSON.stringify(reportOf(1, { scenes: { sky: null } })), 'some of its figures'],
  [JSON.stringify(reportOf(1, { calls: null })), 'some of its figures'],
])('an earlier report is refused: %#', (text, reason) => {
  expect(() => parseReport('old.json', text)).toThrow(`Cannot compare with old.json: ${reason}`);
});

test.each([
  ['--compare lost.json', 'Cannot read lost.json'],
  ['--quality low,best', '--quality is "best"'],
  ['--out report.txt', 'must end in .html or .json'],
  ['--out lost/report.html', 'its folder does not exist'],
  ['--calls --no-antialias', 'does not go with --calls'],
  ['--calls --ssim', 'does not go with --calls'],
])('"bench %s" fails with one sentence, before it measures', (line, message) => {
  const before = readdirSync(cwd);
  const { status, stderr } = bench(line);
  expect([status, ...stderr.trim().split('\n')]).toEqual([1, expect.stringContaining(message)]);
  expect(readdirSync(cwd)).toEqual(before);
});

test('a measurement fails if the GPU refuses some of its work', async () => {
  const device = await requestDevice();
  onTestFinished(() => device.destroy());
  const { queue } = device;
  const write = queue.writeBuffer.bind(queue);
  queue.writeBuffer = (buffer, offset, ...rest) => write(buffer, offset + 1, ...rest);
  const settings = { width: 16, height: 9, quality: 'low', frames: 1, ssim: false };
  await expect(measure(device, clearSky, settings)).rejects.toMatchObject({ name: 'GpuError', kind: 'validation' });
});
