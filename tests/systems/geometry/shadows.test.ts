import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, least, luminance, luminances, most, radians } from '../../support/numbers.ts';
import { camera, ground, sun, worldOf } from '../../support/world.ts';

describe('mesh shadows', () => {
  test.each([
    [1, 45],
    [8, 20],
    [200, 60],
  ])('of a wall %d m high, under a sun at %d°, are as long as geometry says', async (height, elevation) => {
    const wall = { Mesh: {}, Transform: { y: height / 2, sx: height / 100, sy: height, sz: 20 * height } };
    const length = height / Math.tan(radians(elevation));
    const renderer = await view(
      worldOf(camera(2 * length, 0, -90, 5, { x: length / 2 }), sun(elevation, 270), ground(), wall),
      256,
      16,
    );
    const [light, { data: distance }] = [
      luminances(await renderer.read('radiance')).slice(256 * 8, 256 * 9),
      await renderer.read('distance'),
    ];
    const edge = light.findLastIndex((value) => value < 0.5 * (light[255] + least(light)));
    expectWithin(renderer.along(edge, 8, distance[256 * 8 + edge])[0], length, 0.06);
    expect(light[128]).toBeLessThan(0.4 * light[255]);
  });

  test.each([3, 15, 80])('leave open ground evenly lit with the sun at %d°', async (elevation) => {
    const light = luminances(
      await (await view(worldOf(camera(6, 0, -90, 20), sun(elevation, 70), ground()), 96, 96)).read('radiance'),
    );
    expect(least(light) / most(light)).toBeGreaterThan(0.98);
  });

  test('take the glint off the water, follow a moving mesh, and cost nothing while all is still', async () => {
    const world = worldOf(
      camera(2, 0, -40, 2),
      sun(40, 0),
      { Water: {} },
      { Wind: { speed: 2 } },
      { Mesh: {}, Transform: { x: 40, y: 8.4, z: -12.4, sx: 4, sy: 4, sz: 4 } },
    );
    const renderer = await view(world, 33, 33);
    const glint = async () => most(luminances(await renderer.read('radiance')));
    const open = await glint();
    renderer.draw();
    expect(await renderer.passes()).not.toContain('mesh shadows');
    world.Transform.x[world.ids[4]] = 0;
    renderer.draw();
    expect(await glint()).toBeLessThan(0.01 * open);
  });

  test('leave the light of the sky', async () => {
    const roof = { Mesh: {}, Transform: { y: 10, z: 10, sx: 6, sz: 6 } };
    const shade = centre(
      await (await view(worldOf(camera(2, 0, -90, 2), sun(45), ground(), roof), 9, 9)).read('radiance'),
    );
    expect([shade[2] > 1.5 * shade[0], luminance(shade) > 1000]).toEqual([true, true]);
  });
});
