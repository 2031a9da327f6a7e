import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';
import { scenes } from '../../demos/scenes/index.ts';
import { glb } from '../support/models.ts';
import { mean } from '../support/numbers.ts';

const cwd = mkdtempSync(join(tmpdir(), 'tidelight-'));
const cli = (line) =>
  spawnSync(process.execPath, [resolve('dist/cli.js'), ...line.split(' ')], { cwd, encoding: 'utf8' });
afterAll(() => rmSync(cwd, { recursive: true }));

test('render writes a PNG with a bright sky over a dark sea', () => {
  expect(cli('render ocean --out sea.png --size 64x36 --quality low').status).toBe(0);
  const { width, height, data } = decode(readFileSync(join(cwd, 'sea.png')));
  expect([width, height]).toEqual([64, 36]);
  const blue = (from, to) => mean(data.slice(256 * from, 256 * to).filter((_, i) => i % 4 === 2));
  expect(blue(0, 12)).toBeGreaterThan(blue(24, 36) + 30);
});

test('render frames a model by the sea', async () => {
  writeFileSync(join(cwd, 'sign.glb'), await glb());
  expect(cli('render sign.glb --size 32x18 --quality low').status).toBe(0);
  const { data } = decode(readFileSync(join(cwd, 'sign.png')));
  const strongest = (x) => [0, 1, 2].toSorted((a, b) => data[4 * (256 + x) + b] - data[4 * (256 + x) + a])[0];
  expect([13, 18, 30].map(strongest)).toEqual([0, 1, 2]);
});

test('render writes a numbered sequence of a scene file, in which things move', () => {
  const entities = [
    { Camera: {}, Transform: { y: 30 } },
    { Sun: { elevation: 40 } },
    { Mesh: {}, Material: { unlit: 1, r: 1, g: 0, b: 0 }, Body: {}, Buoyant: {}, Transform: { y: 30, z: -3 } },
  ];
  writeFileSync(join(cwd, 'fall.json'), `\uFEFF${JSON.stringify({ version: 1, time: 50, entities })}`);
  const { stdout } = cli('render fall.json --size 16x16 --quality low --frames 2 --fps 0.5');
  expect(stdout).toBe('Wrote fall-0001.png (1 of 2)\nWrote fall-0002.png (2 of 2)\n');
  const centres = [1, 2].map((frame) => decode(readFileSync(join(cwd, `fall-000${frame}.png`))).data.slice(480, 483));
  expect(centres.map(([red, , blue]) => red > 2 * blue)).toEqual([true, false]);
});

test('bench --json prints only JSON, with each pass', () => {
  const report = JSON.parse(cli('bench lights --json --size 64x36 --frames 2').stdout);
  expect(Object.keys(report.scenes)).toEqual(['lights']);
  expect(Object.keys(report.scenes.lights.passes['deferred lighting'])).toEqual(['mean', 'median', 'p99']);
});

test('--help names each command and scene, wherever it stands', () => {
  for (const line of ['--help', 'render ocean --help']) {
    const { status, stdout } = cli(line);
    const missing = ['demo', 'render', 'bench', ...Object.keys(scenes)].filter((word) => !stdout.includes(word));
    expect([status, missing]).toEqual([0, []]);
  }
});

test.each([
  ['paint', 'no command "paint"'],
  ['render desert', 'no scene named "desert"'],
  ['render lost.glb', 'Cannot load lost.glb: it does not exist.'],
  ['render lost.json', 'Cannot read lost.json (ENOENT).'],
  ['render ocean --out sea.jpg', 'must end in .png'],
  ['render ocean --size big', '--size is "big"'],
  ['render ocean --colour red', "Unknown option '--colour'"],
  ['render lights --size 8x8 --out missing/x.png', 'Cannot write missing/x.png'],
  ['bench --frames 0', '--frames is "0"'],
])('"%s" fails with one sentence, and leaves no file', (line, message) => {
  const before = readdirSync(cwd);
  const { status, stderr } = cli(line);
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').at(-1)).toContain(message);
  expect(readdirSync(cwd)).toEqual(before);
});
