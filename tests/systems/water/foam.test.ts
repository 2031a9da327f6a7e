import { query } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { gaps, luminances, mean, most, pixel, range, rms } from '../../support/numbers.ts';
import { camera, sun, worldOf } from '../../support/world.ts';

const fromAbove = (speed, height, fovY) =>
  worldOf(camera(height, 0, -90, fovY), sun(30), { Water: {} }, { Wind: { speed } });
const foamOf = async (renderer) => (await renderer.read('foam')).data;

describe('foam', () => {
  test.each([
    [7, 0.0029],
    [10, 0.0099],
    [15, 0.039],
    [20, 0.105],
  ])("at %d m/s covers Monahan's %d of the sea, near and far", async (speed, cover) => {
    for (const [height, fovY] of [
      [50, 90],
      [2000, 90],
    ]) {
      const renderer = await view(fromAbove(speed, height, fovY), 160, 160, { quality: 'low' });
      const covers = [];
      for (const time of [0, 31, 77, 140]) {
        renderer.draw(time);
        covers.push(mean(await foamOf(renderer)));
      }
      expect(Math.abs(Math.log2(mean(covers) / cover)), `${mean(covers)} from ${height} m`).toBeLessThan(1);
    }
  });

  test('is absent in a light wind, and far brighter than the sea in a gale', async () => {
    expect(mean(await foamOf(await view(fromAbove(3, 100, 60), 128, 128)))).toBeLessThan(0.001);
    const gale = await view(fromAbove(15, 100, 60), 128, 128);
    const [foam, light] = [await foamOf(gale), luminances(await gale.read('radiance'))];
    expect(light[foam.indexOf(most(foam))]).toBeGreaterThan(4 * mean(light.filter((_, i) => foam[i] < 0.01)));
  });

  test('lingers where a crest broke, and is the same however that time was reached', async () => {
    const world = fromAbove(14, 200, 30);
    const renderer = await view(world, 48, 48, { quality: 'low' });
    const before = await foamOf(renderer);
    for (let i = 1; i <= 10; i++) renderer.draw(0.2 * i);
    const after = await foamOf(renderer);
    expect(mean(after.filter((_, i) => before[i] > 0.4))).toBeGreaterThan(2.5 * mean(after));
    expect(most(gaps(after, await foamOf(await view(world, 48, 48, { quality: 'low' }))))).toBeLessThan(0.01);
  });

  test('is fresh on the crests of the long waves', async () => {
    const world = fromAbove(18, 150, 90);
    const renderer = await view(world, 96, 96, { quality: 'low' });
    const [foam, { data: distance }] = [await foamOf(renderer), await renderer.read('distance')];
    const heights = range(96 * 96, (i) => renderer.along(i % 96, Math.floor(i / 96), distance[i])[1]);
    const ratio = mean(heights.filter((_, i) => foam[i] > 0.5)) / rms(heights);
    // Breaking by steepness alone gives 2.
    expect(ratio).toBeGreaterThan(2.3);
  });

  test('follows a new seed while the clock is paused', async () => {
    const world = fromAbove(18, 150, 60);
    const renderer = await view(world, 24, 24, { quality: 'low' });
    world.Seed.value[query(world.env.world, [world.Seed])[0]] = 99;
    renderer.draw();
    expect(await foamOf(renderer)).toEqual(await foamOf(await view(world, 24, 24, { quality: 'low' })));
  });

  test('gathers where the sea meets a thing', async () => {
    const bank = { Mesh: { geometry: 1 }, Transform: { sx: 500, sz: 500, qz: 0.05 } };
    const foam = await (
      await view(worldOf(camera(40, 0, -90, 2), bank, { Water: {} }, { Wind: { speed: 4 } }), 128, 9)
    ).read('foam');
    const column = (x) => mean([2, 4, 6].map((y) => pixel(foam, x, y)[0]));
    expect(most(foam.data)).toBeGreaterThan(0.1);
    expect(column(10)).toBeLessThan(0.01);
  });
});
