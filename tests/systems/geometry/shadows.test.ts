import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import {
  centre,
  expectWithin,
  gaps,
  least,
  luminance,
  luminances,
  most,
  radians,
  range,
} from '../../support/numbers.ts';
import { camera, facing, ground, sun, worldOf } from '../../support/world.ts';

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

  test('hold still under a camera that moves, though they are drawn again', async () => {
    const post = { Mesh: {}, Transform: { x: -3, y: 1, sx: 0.3, sy: 2, sz: 0.3, ...facing(25, 0) } };
    const world = worldOf(camera(2, 0, -90, 2 * 7.125), sun(30, 270), ground(), post);
    const renderer = await view(world, 64, 64, { effects: false });
    const before = await renderer.read('radiance');
    // Seven pixels' worth, which is no whole number of texels. A jump in time makes a cut.
    world.Transform.x[world.ids[0]] = (7 * 0.5) / 64;
    renderer.draw(10);
    const after = await renderer.read('radiance');
    const part = (image, first) =>
      range(64, (y) => luminances(image).slice(64 * y + first, 64 * y + first + 57)).flat();
    expect(await renderer.passes()).toContain('mesh shadows');
    expect(least(part(after, 0))).toBeLessThan(0.5 * most(part(after, 0)));
    expect(most(gaps(part(before, 7), part(after, 0)))).toBeLessThan(0.03 * most(part(after, 0)));
  });

  test('leave the light of the sky', async () => {
    const roof = { Mesh: {}, Transform: { y: 10, z: 10, sx: 6, sz: 6 } };
    const shade = centre(
      await (await view(worldOf(camera(2, 0, -90, 2), sun(45), ground(), roof), 9, 9)).read('radiance'),
    );
    expect([shade[2] > 1.5 * shade[0], luminance(shade) > 1000]).toEqual([true, true]);
  });
});

describe('lamp shadows', () => {
  const beam = { Mesh: {}, Transform: { x: 0.5, y: 2, sx: 1, sy: 0.01, sz: 40 } };
  const lamps = {
    point: { PointLight: { shadow: 1 }, Transform: { y: 3 } },
    spot: { SpotLight: { shadow: 1, innerAngle: 55, outerAngle: 60 }, Transform: { y: 3, ...facing(30, -85) } },
    'wide spot': { SpotLight: { shadow: 1, innerAngle: 80, outerAngle: 85 }, Transform: { y: 3, ...facing(0, -90) } },
  };
  const plain = ({ Transform, ...light }) => ({
    Transform,
    ...Object.fromEntries(Object.entries(light).map(([name, values]) => [name, { ...values, shadow: 0 }])),
  });
  const light = async (...entities) =>
    luminances(await (await view(worldOf(...entities), 64, 8, { effects: false })).read('radiance'));

  test.each(Object.keys(lamps))('of a %s end where geometry says, and leave the rest as it was', async (name) => {
    // The picture spans 8 m of ground, and the shadow its x from 0 to 3 m.
    const scene = [camera(1, 0, -90, 2 * 26.565), ground(), beam];
    const [shaded, open] = [await light(...scene, lamps[name]), await light(...scene, plain(lamps[name]))];
    const shares = range(64, (x) => Math.round((50 * shaded[256 + x]) / open[256 + x]) / 50);
    // The last pixel lies in the soft edge.
    expect(shares.with(55, 0)).toEqual(range(64, (x) => (x >= 32 && x < 56 ? 0 : 1)));
  });

  test('fall every way from a point', async () => {
    for (const [heading, pitch] of [
      [0, 0],
      [90, 0],
      [180, 0],
      [270, 0],
      [0, 90],
      [40, 35],
    ]) {
      const [x, z] = [Math.sin(radians(heading)), -Math.cos(radians(heading))].map((v) => v * Math.cos(radians(pitch)));
      const along = (d, size) => ({
        x: d * x,
        y: d * Math.sin(radians(pitch)),
        z: d * z,
        sx: size,
        sy: size,
        ...facing(heading, pitch),
      });
      const quad = (Transform) => ({ Mesh: { geometry: 3 }, Transform });
      const eye = { Camera: { fovY: 10 }, Transform: along(2, 1) };
      const row = await light(eye, quad(along(1, 0.2)), quad(along(4, 9)), { PointLight: { shadow: 1 } });
      expect([row[256 + 32] < 0.01 * row[256], row[256] > 0.5]).toEqual([true, true]);
    }
  });

  test('go to the nearest lamps, fall on water, and are redrawn only for a mesh within reach', async () => {
    const crowd = range(30, (i) => ({
      PointLight: { shadow: 1, intensity: 0, range: 9 },
      Transform: { z: -6 - i / 10 },
    }));
    const far = { Mesh: {}, Transform: { x: 90 } };
    const world = worldOf(camera(1, 0, -90, 20, { x: 1 }), beam, far, { Water: {} }, ...crowd, lamps.point);
    const renderer = await view(world, 9, 9, { quality: 'low' });
    const shaded = luminance(centre(await renderer.read('radiance')));
    world.Transform.y[world.ids[2]] = 1;
    renderer.draw();
    expect(await renderer.passes()).not.toContain('lamp shadows');
    world.Transform.x[world.ids[1]] = -3;
    renderer.draw();
    expect(luminance(centre(await renderer.read('radiance')))).toBeGreaterThan(20 * shaded);
  });
});
