import { addComponent, query, set } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, least, luminance, mean, most, pixel, range, rms } from '../../support/numbers.ts';
import { camera, facing, spawn, sun, worldOf } from '../../support/world.ts';

/** A beach that rises to the east by 1 in 25, and meets the water at x = 0. */
function beach(...entities) {
  const world = worldOf(...entities, { Water: {} }, { Wind: { speed: 7, heading: 90 } });
  const heightField = world.env.addHeightField({ columns: 2, rows: 2, heights: [-20, 20, -20, 20] });
  spawn(world.env, { Seabed: { heightField, width: 1000, length: 1000 } });
  world.env.update(0);
  return world;
}

async function heightErrors(world, renderer) {
  const { data, width } = await renderer.read('distance');
  const points = range(data.length)
    .filter((i) => data[i] < Infinity)
    .map((i) => renderer.along(i % width, Math.floor(i / width), data[i]));
  return points.map(([x, y, z]) => Math.abs(y - world.env.water.sample(x, z).height));
}

describe('a sea bed', () => {
  const heights = ({ env }, x, from) =>
    range(200, (i) => (env.update(from + 0.37 * i), env.water.sample(x, 0)?.height));

  test('gives sample its depth, and no water on dry land', () => {
    const { env } = beach();
    expect([-250, -600].map((x) => env.water.sample(x, 0).depth)).toEqual([10, 1000]);
    expect(env.water.sample(50, 0)).toBeUndefined();
  });

  test('shrinks waves to what the depth allows, the same after an hour', () => {
    const world = beach();
    const [deep, shallow, later] = [heights(world, -700, 0), heights(world, -20, 0), heights(world, -20, 3600)].map(
      (values) => 4 * rms(values),
    );
    expect(shallow).toBeLessThan(0.8 * deep);
    expectWithin(later, shallow, 0.25);
  });

  test('sends swash up the beach and back', () => {
    const wet = heights(beach(), 2, 0).map((height) => Number(height !== undefined));
    expect([mean(wet) > 0.1, mean(wet) < 0.6]).toEqual([true, true]);
  });

  test.each([-30, -700])('is drawn as it is sampled, %d m from the shore', async (x) => {
    const world = beach(camera(5, 0, -55, 55, { x }));
    const renderer = await view(world, 48, 27);
    renderer.draw(3.3);
    const errors = await heightErrors(world, renderer);
    expect([errors.length, most(errors) < 0.02]).toEqual([48 * 27, true]);
  });

  test.each([
    ['in deep water', -900, 0, 0],
    ['over a shoal', -90, 0, 0],
    ['in deep water, 1,000 km out after 30 days', -900, 1e6, 2_592_000],
    ['over a shoal, 1,000 km out after 30 days', -90, 1e6, 2_592_000],
  ])('at 10 m/s is drawn within 2 cm rms to 15 m and 4 cm to 50 m, %s', async (_, x, far, time) => {
    const world = beach(camera(5, 0, -30, 55, { x: x + far, z: far }));
    world.Wind.speed[world.ids[2]] = 10;
    const [bed] = query(world.env.world, [world.Seabed]);
    addComponent(world.env.world, bed, set(world.Transform, { x: far, z: far }));
    const renderer = await view(world, 96, 54, { quality: 'low' });
    renderer.draw(time + 100);
    const errors = await heightErrors(world, renderer);
    const distances = (await renderer.read('distance')).data.filter((distance) => distance < Infinity);
    for (const [reach, bound] of [
      [15, 0.02],
      [50, 0.04],
    ]) {
      const near = errors.filter((_, i) => distances[i] < reach);
      expect([near.length > 1000, rms(near) < bound, most(near) < 4 * bound], `${rms(near)}`).toEqual([
        true,
        true,
        true,
      ]);
    }
  });

  test('has surf, and wet sand above the waterline', async () => {
    const slope = Math.atan(0.04);
    const sand = {
      Mesh: { geometry: 1 },
      Transform: { sx: 900, sz: 900, qz: Math.sin(slope / 2), qw: Math.cos(slope / 2) },
    };
    const renderer = await view(beach(camera(400, 0, -90, 1), sun(50), sand), 200, 8);
    const [light, foam] = [await renderer.read('radiance'), await renderer.read('foam')];
    // A pixel is 0.87 m, and the shore is at column 100.
    expectWithin(luminance(pixel(light, 108, 4)) / luminance(pixel(light, 150, 4)), 0.58, 0.05);
    const cover = (from, to) => mean(range(to - from, (i) => pixel(foam, from + i, 4)[0]));
    expect(cover(70, 100)).toBeGreaterThan(0.1 + cover(0, 30));
  });

  test('can be baked from meshes', () => {
    const { env, ids } = worldOf(
      { Mesh: {}, Transform: { x: 20, y: -6, sx: 20, sy: 4, sz: 20, ...facing(45, 0) } },
      { Mesh: {}, Transform: { sx: 9, sz: 9 } },
      { Water: {} },
    );
    const area = { width: 100, length: 100 };
    spawn(env, {
      Seabed: {
        ...area,
        heightField: env.bakeHeightField({ ...area, columns: 101, rows: 101, floor: -30, entities: [ids[0]] }),
      },
    });
    env.update(0);
    expect(
      [
        [20, 0],
        [33, 0],
        [29, 9],
        [0, 0],
      ].map(([x, z]) => Math.round(env.water.sample(x, z).depth)),
    ).toEqual([4, 4, 30, 30]);
  });

  test('refuses a bad grid or id', () => {
    const { env } = worldOf();
    expect(() => env.addHeightField({ columns: 2, rows: 2, heights: [0, NaN, 0, 0] })).toThrow('heights[1] is NaN');
    expect(() => env.addHeightField({ columns: 2, rows: 3, heights: [0] })).toThrow('2×3 has 1 heights');
    expect(() => env.bakeHeightField({ width: 1, length: 1, columns: 1e5 })).toThrow('from 2 to 2048');
    expect(() => spawn(env, { Seabed: { heightField: 5 } })).toThrow('the id of a height field of this world');
  });
});

describe('lakes and rivers', () => {
  const lake = (Water = {}) => ({
    Water: { width: 40, length: 10, ...Water },
    Transform: { x: 5, y: 30, ...facing(30, 0) },
  });

  test('lie at their own level within their bounds, beside the sea, in sample and in the picture', async () => {
    const world = worldOf(camera(80, 0, -90), lake(), { Water: {} });
    expect(
      [
        [5, 0],
        [20, 8.7],
        [20, -8.7],
      ].map(([x, z]) => world.env.water.sample(x, z).height),
    ).toEqual([30, 30, 0]);
    const renderer = await view(world, 40, 40);
    const errors = await heightErrors(world, renderer);
    expect(errors.filter((error) => error > 0.01).length).toBeLessThan(0.15 * errors.length);
    const { data } = await renderer.read('distance');
    const onLake = range(1600).filter((i) => renderer.along(i % 40, Math.floor(i / 40), data[i])[1] > 29);
    // Drawn a little towards its centre, since a rasteriser places an edge only to a sixteenth of a pixel.
    const inward = onLake
      .map((i) => renderer.along(i % 40, Math.floor(i / 40), data[i]))
      .map(([x, y, z]) => y - world.env.water.sample(5 + 0.98 * (x - 5), 0.98 * z).height);
    expect(most(inward.map(Math.abs))).toBeLessThan(0.01);
    expectWithin(onLake.length * ((2 * 50 * Math.tan(0.48)) / 40) ** 2, 400, 0.05);
  });

  test('have their own colour', async () => {
    const green = { attenuationB: 2, turbidity: 20 };
    const image = await (
      await view(worldOf(camera(80, 0, -90), sun(30), lake(green), { Water: {} }), 41, 41)
    ).read('radiance');
    expect([centre(image)[1] > centre(image)[2], pixel(image, 1, 39)[1] < pixel(image, 1, 39)[2]]).toEqual([
      true,
      true,
    ]);
  });

  test('have their own fetch, and only the waves that name them', () => {
    const world = worldOf(
      { Water: {} },
      lake({ width: 20_000, length: 20_000 }),
      { Wind: { speed: 10 } },
      { Swell: {} },
    );
    expectWithin(world.env.scene.waters[1].waveHeight, 0.0016 * 10 * Math.sqrt(20_000 / 9.81), 0.05);
    const before = world.env.scene.waters.map((water) => water.waves.length);
    spawn(world.env, { Wave: { water: world.ids[1] } });
    world.env.update(0);
    expect(world.env.scene.waters.map((water, i) => water.waves.length - before[i])).toEqual([0, 1]);
  });

  test('a second endless water is reported, and bounded ones go on', () => {
    const { env, errors } = worldOf({ Water: {} }, { Water: {} }, lake());
    expect([env.scene.waters.length, errors.map((error) => error.message)]).toEqual([
      2,
      [expect.stringContaining('1 endless Water')],
    ]);
  });

  test('a current shows in the velocity, carries the ripples, and can change without a jump', async () => {
    const world = worldOf(camera(33, 0, -90, 30, { x: 5 }), lake({ flowSpeed: 2, flowHeading: 90 }));
    expect(most(gaps(world.env.water.sample(5, 0).velocity, [2, 0, 0]))).toBeLessThan(1e-9);
    const renderer = await view(world, 32, 32);
    const normals = async (time) => (renderer.draw(time), (await renderer.read('normal')).data);
    const start = await normals(0);
    expect(most(start) - least(start)).toBeGreaterThan(1.05);
    world.Transform.x[world.ids[0]] += 4;
    expect(mean(gaps(await normals(2), start))).toBeLessThan(0.001);
    world.Water.flowHeading[world.ids[1]] = 200;
    expect(mean(gaps(await normals(2), start))).toBeLessThan(0.001);
    expect(mean(gaps(await normals(2.5), start))).toBeGreaterThan(0.02);
  });
});

test('a lamp glints on the water at night, where a mirror would put it', async () => {
  const lamp = { PointLight: { intensity: 1000, range: 100 }, Transform: { y: 3, z: -20 } };
  const world = worldOf(camera(3, 0, (-Math.atan(0.3) * 180) / Math.PI, 30), lamp, { Water: {} });
  const image = await (await view(world, 33, 33)).read('radiance');
  expect(centre(image)[1]).toBe(most(image.data));
  expect(centre(image)[1]).toBeGreaterThan(1000 * pixel(image, 4, 16)[1]);
});
