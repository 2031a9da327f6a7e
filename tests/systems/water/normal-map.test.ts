import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { expectWithin, gaps, least, mean, most, pixel, range, rms } from '../../support/numbers.ts';
import { camera, worldOf } from '../../support/world.ts';

async function mips() {
  const renderer = await view(worldOf(camera(5), { Water: {} }), 8, 8);
  return Promise.all(range(10, (mip) => renderer.read('waterNormalMap', { mip })));
}

const channel = ({ data }, c) => range(data.length / 4, (i) => data[4 * i + c]);
const slopes = ({ data }, axis) =>
  range(data.length / 4, (i) => (255 * data[4 * i + axis] - 128) / (255 * data[4 * i + 2] - 128));
const rmsSlope = (map) => Math.hypot(rms(slopes(map, 0)), rms(slopes(map, 1)));

describe('the normal map', () => {
  test('has an rms slope of 0.153, a third of its variance in each octave', async () => {
    const maps = await mips();
    expect(maps.map((map) => map.width)).toEqual(range(10, (mip) => 512 >> mip));
    expectWithin(rmsSlope(maps[0]), 0.153, 0.03);
    expectWithin(rmsSlope(maps[3]) ** 2, (0.153 ** 2 * 2) / 3, 0.2);
  });

  test('has no step at its seams on any mip', async () => {
    for (const map of (await mips()).slice(0, 7)) {
      const size = map.width;
      for (const [at, channels] of [
        [(a, b) => pixel(map, a, b), [0, 1, 3]],
        [(a, b) => pixel(map, b, a), [0, 1, 3]],
      ]) {
        const step = (line) =>
          rms(range(size).flatMap((i) => channels.map((c) => at(line, i)[c] - at((line + 1) % size, i)[c])));
        expect(step(size - 1)).toBeLessThanOrEqual(1.15 * most(range(size - 1, step)));
      }
    }
  });

  test('has mips centred on mip 0', async () => {
    const maps = await mips();
    const fine = slopes(maps[0], 0);
    for (const mip of [1, 2]) {
      const [size, scale] = [512 >> mip, 1 << mip];
      const errorAt = (shift) => {
        const around = (i) => [0, 1].map((side) => (i * scale + scale / 2 - 1 + side + shift + 512) % 512);
        const middle = (i) =>
          mean(around(Math.floor(i / size)).flatMap((y) => around(i % size).map((x) => fine[512 * y + x])));
        return rms(gaps(slopes(maps[mip], 0), range(size * size, middle)));
      };
      // Half a texel off would lie midway between two of these.
      expect(errorAt(0)).toBeLessThan(0.25 * Math.min(errorAt(-1), errorAt(1)));
    }
  });

  test('is exactly flat on mips that resolve no octave', async () => {
    for (const map of (await mips()).slice(5)) {
      expect([0, 1, 2].map((c) => [...new Set(channel(map, c).map((value) => Math.round(255 * value)))])).toEqual([
        [128],
        [128],
        [255],
      ]);
    }
  });

  test('has patchiness that fills its range, and gains no contrast with distance', async () => {
    const patchiness = (await mips()).map((map) => channel(map, 3));
    expect(least(patchiness[0])).toBeLessThan(0.12);
    expect(most(patchiness[0])).toBeGreaterThan(0.88);
    const contrast = patchiness.map((values) => rms(values.map((value) => value - 0.5)));
    expect(most(contrast)).toBeLessThan(1.1 * contrast[0]);
  });

  test('is dispatched only when its parameters change', async () => {
    const world = worldOf(camera(5), { Water: {} }, { Wind: {} });
    const renderer = await view(world, 8, 8);
    expect(await renderer.passes()).toContain('normal map');
    world.Wind.speed[world.ids[2]] = 12;
    renderer.draw(1);
    expect(await renderer.passes()).not.toContain('normal map');
    world.Water.rippleSlope[world.ids[1]] = 0.08;
    renderer.draw(2);
    expectWithin(rmsSlope(await renderer.read('waterNormalMap')), 0.08, 0.03);
  });
});
