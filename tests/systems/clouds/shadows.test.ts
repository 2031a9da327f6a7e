import { removeEntity, setComponent } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, least, luminance, luminances, mean, most, range } from '../../support/numbers.ts';
import { camera, facing, ground, spawn, sun, worldOf } from '../../support/world.ts';

const OVERCAST = { CloudLayer: { coverage: 1 } };

describe('cloud shadow', () => {
  test.each([
    ['ground', ground()],
    ['water', { Water: {} }],
  ])('darkens %s in the frame in which a layer is added', async (_, surface) => {
    const world = worldOf(camera(20, 0, -60), sun(60, 0), { Wind: {} }, surface);
    const renderer = await view(world);
    const state = async () => [
      mean(luminances(await renderer.read('radiance'))),
      mean((await renderer.read('cloudShadow')).data),
    ];
    const [clear, open] = await state();
    expect(open).toBe(1);
    expect((await renderer.passes()).filter((pass) => pass.startsWith('cloud'))).toEqual([]);

    const layer = spawn(world.env, OVERCAST);
    renderer.draw();
    const [dull, shaded] = await state();
    expect(shaded).toBeLessThan(0.01);
    expect(dull).toBeLessThan(0.45 * clear);

    removeEntity(world.env.world, layer);
    renderer.draw();
    expect(await state()).toEqual([clear, 1]);
  });

  test.each([
    [90, 0.4],
    [50, 0.15],
    [20, 0.4],
    [20, 0.15],
    [10, 0.15],
    [10, 0.4],
  ])('falls where a cloud hides a sun %d° high, at coverage %d', async (elevation, coverage) => {
    const world = worldOf(camera(900, 0, -90, 168), camera(1, 70, elevation, 0.1), sun(elevation, 70), ground(), {
      CloudLayer: { coverage },
    });
    const above = await view(world, 8, 8, { camera: world.ids[0] });
    const [{ data: shadow }, { data: distance }] = [await above.read('cloudShadow'), await above.read('distance')];
    // The view from below needs no shadow map, which would be made anew at each place.
    spawn(world.env, { CloudShadow: { enabled: 0 } });
    world.env.update(0);
    const below = await view(world, 8, 8, { camera: world.ids[1], quality: 'medium' });
    const seen = [];
    for (let i = 0; i < shadow.length; i++) {
      const [x, , z] = above.along(i % 8, i >> 3, distance[i]);
      setComponent(world.env.world, world.ids[1], world.Transform, { x, z });
      below.draw();
      seen.push(centre(await below.read('cloudTransmittance'))[0]);
    }
    expect(mean(gaps(shadow, seen))).toBeLessThan(0.1);
    // The test means something only if there is both sun and shade.
    expect([least(seen) < 0.05, most(seen) > 0.95]).toEqual([true, true]);
  });

  test('leaves lamps and emission untouched', async () => {
    const look = async (...entities) =>
      centre(await (await view(worldOf(camera(5, 0, -90, 5), sun(40), ...entities), 9, 9)).read('radiance'))[1];
    const lamp = { PointLight: { intensity: 2e6, range: 200 }, Transform: { x: 3, y: 4 } };
    const added = async (...sky) => {
      const plain = await look(ground(), ...sky);
      return [(await look(ground(), lamp, ...sky)) - plain, (await look(ground({ emission: 20_000 }), ...sky)) - plain];
    };
    const [clear, cloudy] = [await added(), await added(OVERCAST)];
    expectWithin(cloudy[0], clear[0], 0.005);
    expectWithin(cloudy[1], clear[1], 0.005);
    expectWithin(cloudy[1], 10_000, 0.01);
  });

  test.each([15, 60])('keeps ground at its floor with the sun %d° high', async (elevation) => {
    const look = async (...entities) =>
      luminance(
        centre(
          await (
            await view(worldOf(camera(5, 0, -90, 5), sun(elevation), ground(), ...entities), 9, 9)
          ).read('radiance'),
        ),
      );
    const thick = { CloudLayer: { coverage: 1, top: 8000, density: 0.2 } };
    const clear = await look();
    for (const floor of [0.3, 0.7]) {
      const share = (await look(thick, ...(floor === 0.3 ? [] : [{ CloudShadow: { floor } }]))) / clear;
      expect(share).toBeGreaterThanOrEqual(floor * 0.995);
      expect(share).toBeLessThan(floor * 1.1);
    }
    expect((await look(thick, { CloudShadow: { floor: 0 } })) / clear).toBeLessThan(0.15);
    expect((await look(thick, { CloudShadow: { enabled: 0 } })) / clear).toBeGreaterThan(0.6);
  });

  test('is full under the cloud, partial inside it, and absent above it', async () => {
    const renderer = await view(
      worldOf(camera(2), sun(70), { CloudLayer: { coverage: 1, base: 1000, top: 3000, density: 0.003 } }),
      8,
      8,
    );
    const source =
      'import package::lighting::daylight::cloud_shadow; fn test(v: vec4f) -> vec4f { return vec4f(cloud_shadow(v.xy, v.z)); }';
    const at = async (altitude) =>
      mean(
        (
          await renderer.evaluate(
            source,
            range(200, (i) => [37 * i - 3700, 11 * i, altitude]),
          )
        ).map(([value]) => value),
      );
    const [low, under, inside, above] = [await at(0), await at(950), await at(2000), await at(3001)];
    expect(Math.max(low, under)).toBeLessThan(0.1);
    expect(inside).toBeGreaterThan(0.15);
    expect(inside).toBeLessThan(0.8);
    expect(above).toBe(1);
  });

  test('holds still under a moving camera and a low sun, and reaches past the horizon', async () => {
    const world = worldOf(camera(2), sun(12, 40), { CloudLayer: { coverage: 0.15 } });
    const renderer = await view(world, 8, 8);
    const source =
      'import package::lighting::daylight::cloud_shadow; fn test(v: vec4f) -> vec4f { return vec4f(cloud_shadow(v.xy, 0.0)); }';
    const along = async (from, step) =>
      (
        await renderer.evaluate(
          source,
          range(400, (i) => [from + step * i, 3 * (i % 20) * step]),
        )
      ).map(([value]) => value);
    const before = await along(-1000, 10);
    expect(most(before) - least(before)).toBeGreaterThan(0.9);
    setComponent(world.env.world, world.ids[0], world.Transform, { x: 777.7, ...facing(100, 0) });
    renderer.draw();
    expect(await renderer.passes()).toContain('cloud shadow');
    expect(most(gaps(await along(-1777.7, 10), before))).toBeLessThan(0.02);
    const far = await along(60_000, 300);
    expect(most(far) - least(far)).toBeGreaterThan(0.8);
  });

  test('drifts with the wind, and stays as a fresh map would have it', async () => {
    const world = worldOf(camera(900, 0, -90, 140), sun(50), ground(), { Wind: { speed: 20 } }, { CloudLayer: {} });
    const renderer = await view(world, 32, 32, { quality: 'medium' });
    const before = (await renderer.read('cloudShadow')).data;
    for (let i = 1; i <= 20; i++) {
      world.Sun.azimuth[world.ids[1]] += 0.1;
      renderer.draw(i);
    }
    const after = (await renderer.read('cloudShadow')).data;
    const fresh = (await (await view(world, 32, 32, { quality: 'medium' })).read('cloudShadow')).data;
    expect(mean(gaps(after, before))).toBeGreaterThan(0.1);
    expect(mean(gaps(after, fresh))).toBeLessThan(0.015);
  });
});

test('switching the shadow off relights the sky while the clock is paused', async () => {
  const world = worldOf(
    camera(5, 0, -30),
    sun(30),
    { CloudShadow: {} },
    ground({ metallic: 1, roughness: 0.3 }),
    OVERCAST,
  );
  const renderer = await view(world, 8, 8, { quality: 'low' });
  renderer.draw();
  expect(await renderer.passes()).not.toContain('sky light');
  world.CloudShadow.enabled[world.ids[2]] = 0;
  renderer.draw();
  expect(await renderer.passes()).toContain('sky light');
});
