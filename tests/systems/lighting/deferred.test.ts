import { removeEntity } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { schemas, Shape } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { randomSequence } from '../../../demos/scenes/scene.ts';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, luminance, mean, most, pixel, radians, range } from '../../support/numbers.ts';
import { whiteMatte } from '../../support/reflectance.ts';
import { camera, facing, ground, spawn, sun, worldOf } from '../../support/world.ts';

const WHITE = { r: 1, g: 1, b: 1 };
const fromAbove = async (...entities) =>
  centre(await (await view(worldOf(camera(10, 0, -90, 2), ...entities), 9, 9)).read('radiance'));

describe('the G-buffer', () => {
  test.each([
    ['a box', { Mesh: { geometry: Shape.box }, Transform: { z: -5, sz: 2 } }, 4, [0, 0, 1]],
    ['a mirrored box', { Mesh: { geometry: Shape.box }, Transform: { z: -5, sx: -1, sz: 2 } }, 4, [0, 0, 1]],
    ['a sphere', { Mesh: { geometry: Shape.sphere }, Transform: { z: -5 } }, 4.5, [0, 0, 1]],
    [
      'a tilted plane',
      { Mesh: { geometry: Shape.plane }, Transform: { z: -5, ...facing(0, 60) } },
      5,
      [0, 0.5, Math.sqrt(0.75)],
    ],
    ['a box 100 km away', { Mesh: {}, Transform: { z: -100_000.5, sx: 1e4, sy: 1e4 } }, 100_000, [0, 0, 1]],
  ])('holds the distance and normal of %s', async (_, mesh, distance, normal) => {
    const renderer = await view(worldOf({ Camera: {} }, mesh), 33, 33);
    const distances = await renderer.read('distance');
    expectWithin(centre(distances)[0], distance, 1e-3);
    expect(pixel(distances, 0, 0)).toEqual([Infinity]);
    expect(most(gaps(centre(await renderer.read('normal')), normal))).toBeLessThan(0.002);
  });

  test('follows meshes that move and go, exactly even 1,000 km out', async () => {
    const x = 1e6;
    const world = worldOf(
      { Camera: {}, Transform: { x, z: x } },
      ...[5, 9].map((z) => ({ Mesh: {}, Transform: { x, z: x - z } })),
    );
    const renderer = await view(world, 9, 9);
    const distance = async () => (renderer.draw(), centre(await renderer.read('distance'))[0]);
    world.Transform.z[world.ids[1]] -= 0.003;
    expect(await distance()).toBeCloseTo(4.503, 4);
    removeEntity(world.env.world, world.ids[1]);
    expect(await distance()).toBeCloseTo(8.5, 4);
  });
});

describe('surfaces', () => {
  test('the GGX distribution covers unit area at every roughness', async () => {
    const renderer = await view(worldOf(camera(1)), 8, 8);
    const source = `import package::lighting::brdf::ggx_distribution;
      fn test(v: vec4f) -> vec4f { return vec4f(ggx_distribution(vec3f(0.0, 1.0, 0.0), vec3f(sin(v.x), cos(v.x), 0.0), v.y) * sin(2.0 * v.x)); }`;
    for (const alpha of [0.05, 0.3, 1]) {
      const values = await renderer.evaluate(
        source,
        range(2000, (i) => [radians((90 * (i + 0.5)) / 2000), alpha]),
      );
      expectWithin((mean(values.map(([value]) => value)) * Math.PI ** 2) / 2, 1, 0.01);
    }
  });

  test('white ground under a sun 45° high has the luminance of 78 klx', async () => {
    expectWithin(luminance(await fromAbove(sun(45), ground(WHITE))), 78_000 / Math.PI, 0.1);
  });

  test('a smooth metal mirrors the sky, in its own colour', async () => {
    const sky = centre(await (await view(worldOf(camera(2, 0, 40, 2), sun(30)), 9, 9)).read('radiance'));
    const world = worldOf(camera(2, 0, -40, 2), sun(30), {
      ...ground({ r: 1, g: 0.5, b: 1, metallic: 1, roughness: 0 }),
      Transform: { sx: 100, sz: 100 },
    });
    const mirrored = centre(await (await view(world, 9, 9)).read('radiance'));
    [1, 0.5, 1].forEach((tint, c) => expectWithin(mirrored[c], tint * sky[c], 0.06));
  });
});

test('a world with no sun is lit and veiled by airglow, about as one whose sun is at the nadir', async () => {
  const wall = (z) => ({ Mesh: {}, Material: { ...WHITE, roughness: 1 }, Transform: { z, sx: 1e5, sy: 1e5 } });
  const black = { ...wall(-60_000), Material: { r: 0, g: 0, b: 0, metallic: 1 } };
  for (const scene of [
    [camera(10, 0, -90, 2), ground(WHITE)],
    [camera(10), wall(-5)],
    [camera(10), black],
    [camera(10, 0, -90, 2), ground(WHITE), { CloudLayer: { coverage: 1 } }],
  ]) {
    const seen = async (...more) =>
      luminance(centre(await (await view(worldOf(...scene, ...more), 9, 9)).read('radiance')));
    expectWithin(await seen(), await seen(sun(-90)), 0.1);
  }
});

describe('lamps', () => {
  test.each([
    [0, 2],
    [3, 4],
    [6, 2],
  ])('a point light %d m aside and %d m up gives I cos θ / d²', async (x, y) => {
    const lamp = { PointLight: { intensity: 500, range: 100, g: 0.5 }, Transform: { x, y } };
    const [red, green] = await fromAbove(ground(WHITE), lamp);
    expectWithin(red, (500 * y) / Math.hypot(x, y) ** 3 / Math.PI, 0.02);
    expectWithin(green, red / 2, 0.005);
  });

  test('a spot is whole inside its inner angle, fades, and ends at its outer', async () => {
    const lit = async (tilt) => {
      const spot = {
        SpotLight: { intensity: 400, range: 100, innerAngle: 10, outerAngle: 30 },
        Transform: { y: 2, ...facing(70, tilt - 90) },
      };
      return (await fromAbove(ground(WHITE), spot))[0] / (100 / Math.PI);
    };
    expectWithin(await lit(9), 1, 0.02);
    const fade = (Math.cos(radians(20)) - Math.cos(radians(30))) / (Math.cos(radians(10)) - Math.cos(radians(30)));
    expectWithin(await lit(20), fade ** 2, 0.02);
    expect(await lit(31)).toBeLessThan(1e-4);
  });

  test('nearly all the point lights and spots that a world takes can shine on one pixel', async () => {
    const world = worldOf(camera(10, 0, -90, 2), ground(WHITE));
    const [lamp, Transform] = [
      { intensity: 0.01, range: 100 },
      { y: 2, ...facing(0, -90) },
    ];
    // The last word of the lists is then only half full.
    const each = schemas.PointLight.limit - 8;
    for (let i = 0; i < each; i++) spawn(world.env, { PointLight: lamp, SpotLight: lamp, Transform });
    world.env.update(0);
    const [red] = centre(await (await view(world, 3, 3)).read('radiance'));
    expectWithin(red, (2 * each * 0.01) / 4 / Math.PI, 0.02);
  });

  test('each of a crowd counts once, with a shadow or without, as it moves and dims 1,000 km out', async () => {
    const x = 1e6;
    const floor = { ...ground(WHITE), Transform: { x, sx: 50, sz: 50 } };
    for (const count of [1, 5, 56, 57, 200]) {
      const heights = range(count, (i) => 2 + ((7 * i) % 11) / 2);
      const lamps = heights.map((y, i) => ({
        PointLight: { intensity: 10 * y * y, range: 100, shadow: Number(i % 40 === 3) },
        Transform: { x, y },
      }));
      const world = worldOf(...lamps, camera(10, 0, -90, 2, { x }), floor);
      const renderer = await view(world, 9, 9, { quality: 'low' });
      const shining = async () => (renderer.draw(), (Math.PI * centre(await renderer.read('radiance'))[0]) / 10);
      // Counted in whole lamps, against the light that one gives this surface.
      const one = whiteMatte([0, 1, 0])([0, 1, 0]) * Math.PI;
      expectWithin(await shining(), count * one, 0.008);
      lamps.forEach((_, i) => (world.Transform.y[world.ids[i]] /= 2));
      expectWithin(await shining(), 4 * count * one, 0.008);
      lamps.forEach((_, i) => (world.PointLight.intensity[world.ids[i]] /= 8));
      expectWithin(await shining(), (count * one) / 2, 0.008);
    }
  });

  test('culling loses no light, even with 2,000 on one spot', async () => {
    const random = randomSequence(5);
    const world = worldOf(camera(6, 15, -25), ground(WHITE));
    const scattered = range(300, () => ({
      x: 80 * random() - 40,
      y: 0.5 + 3 * random(),
      z: 10 - 70 * random(),
      range: 2 + 12 * random(),
      intensity: 100,
    }));
    const lamps = [...scattered, ...range(2000, () => ({ x: 2, y: 2, z: -12, range: 6, intensity: 0.2 }))];
    for (const { x, y, z, ...PointLight } of lamps) spawn(world.env, { PointLight, Transform: { x, y, z } });
    world.env.update(0);
    const renderer = await view(world, 100, 50);
    const [radiance, distance] = [await renderer.read('radiance'), await renderer.read('distance')];
    for (let i = 500; i < 5000; i += 3) {
      const point = renderer.along(i % 100, Math.floor(i / 100), distance.data[i]);
      const towards = (to) => vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, point));
      const response = whiteMatte(towards([0, 6, 0]));
      const all = lamps.reduce((sum, { x, y, z, range: reach, intensity }) => {
        const d = Math.hypot(x - point[0], y, z - point[2]);
        return d > reach
          ? sum
          : sum + (response(towards([x, y, z])) * intensity * y * (1 - (d / reach) ** 4) ** 2) / d ** 3;
      }, 0);
      expect(Math.abs(radiance.data[3 * i] - all)).toBeLessThan(0.015 * all + 0.002);
    }
  });
});
