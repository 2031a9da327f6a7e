import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the type checker accepts right wiring, and refuses an omitted or swapped cloud shadow', () => {
  const args = ['node_modules/typescript/bin/tsc', '--project', 'tests/systems/wiring', '--pretty', 'false'];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const faulty = new Set(stdout.match(/\w+\.ts(?=\(\d+,\d+\): error)/g));
  expect([...faulty]).toEqual(['omitted.ts', 'swapped.ts']);
  expect(stdout).toMatch(/omitted\.ts.*Property 'cloudShadow' is missing/);
  expect(stdout).toMatch(/swapped\.ts.*SkyLight.*CloudShadow/);
});
