import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { gaps, mean } from '../support/numbers.ts';

const out = mkdtempSync(join(tmpdir(), 'tidelight-'));
const peers = (line) =>
  spawnSync(process.execPath, ['demos/peers/run.mjs', '--out', out, ...line.split(' ')], { encoding: 'utf8' });
const picture = (name) => Array.from(decode(readFileSync(join(out, `${name}.png`))).data);
let scenes;

beforeAll(() => {
  const { status, stdout, stderr } = peers('ocean lights sky --json --size 128x64 --frames 2');
  expect(status, stderr).toBe(0);
  ({ scenes } = JSON.parse(stdout));
});
afterAll(() => rmSync(out, { recursive: true }));

test.each(['three', 'babylon'])('%s lights the boxes as we do', (peer) => {
  const [theirs, ours] = [picture(`lights-${peer}`), picture('lights-tidelight')];
  expect(mean(theirs)).toBeGreaterThan(20);
  expect(mean(gaps(theirs, ours))).toBeLessThan(1);
  const { tidelight, [peer]: result } = scenes.lights.results;
  expect(result.likeness.ssim).toBeGreaterThan(0.995);
  expect(result.ratios.frame).toBeCloseTo(result.frame / tidelight.frame);
});

test.each(['ocean-three', 'sky-webgpu-sky-atmosphere'])('%s has a blue sky over something darker', (name) => {
  const bytes = picture(name);
  const band = (top, channel) => mean(bytes.slice(384 * top, 384 * (top + 6)).filter((_, i) => i % 3 === channel));
  expect(band(0, 2)).toBeGreaterThan(band(0, 0) + 10);
  expect(band(0, 2)).toBeGreaterThan(band(58, 2) + 30);
});

test('a scene that no peer draws is refused', () => {
  const { status, stderr } = peers('beach');
  expect(status).toBe(1);
  expect(stderr).toContain('No peer draws a scene named "beach"');
});
