import { removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { gaps, least, luminances, mean, most, range } from '../../support/numbers.ts';
import { camera, ground, spawn, sun, worldOf } from '../../support/world.ts';

/** Draws three frames, and gives the fields of probes at these places. */
async function probe(world, places, time = 0) {
  const probes = places.map((Transform) => spawn(world.env, { SkyProbe: {}, Transform }));
  world.env.update(time);
  const renderer = await view(world, 8, 8, { quality: 'low' });
  expect(probes.map((entity) => world.SkyProbe.valid[entity])).not.toContain(1);
  for (let i = 0; i < 2; i++) {
    await renderer.device.queue.onSubmittedWorkDone();
    renderer.draw();
  }
  const field = (name) => probes.map((entity) => world.SkyProbe[name][entity]);
  expect(field('valid')).not.toContain(0);
  return { density: field('density'), sun: field('sunVisibility'), rain: field('rain') };
}

const grid = (y, step, count = 20) =>
  range(count * count, (i) => ({
    x: step * ((i % count) - count / 2),
    y,
    z: step * (Math.floor(i / count) - count / 2),
  }));

describe('SkyProbe', () => {
  test('1,024 are filled within three frames, and agree with the drawn shadow', async () => {
    const world = worldOf(camera(900, 0, -90, 140), sun(40), ground(), { CloudLayer: {} });
    const renderer = await view(world, 32, 32);
    const [{ data: shadow }, { data: distance }] = [
      await renderer.read('cloudShadow'),
      await renderer.read('distance'),
    ];
    const places = range(1024, (i) => renderer.along(i % 32, i >> 5, distance[i])).map(([x, , z]) => ({ x, z }));
    const readings = await probe(world, places);
    expect(mean(gaps(readings.sun, shadow))).toBeLessThan(0.05);
    expect([least(readings.sun) < 0.01, most(readings.sun), most(readings.density), most(readings.rain)]).toEqual([
      true,
      1,
      0,
      0,
    ]);
  });

  test('finds cloud inside a layer, and full sun above it', async () => {
    const world = worldOf(camera(2), sun(40), { CloudLayer: { coverage: 1 } });
    const { density, sun: seen } = await probe(world, [{ y: 1700 }, { y: 4000 }]);
    expect([density[0] > 0.03, seen[0] < 0.1, density[1], seen[1]]).toEqual([true, true, 0, 1]);
  });

  test('sees no sun at night, and a reading never lands on a recycled id', async () => {
    const world = worldOf(camera(2), sun(-20));
    expect((await probe(world, [{}])).sun).toEqual([0]);
    const first = spawn(world.env, { SkyProbe: {} });
    world.env.update(0);
    const renderer = await view(world, 8, 8, { quality: 'low' });
    removeEntity(world.env.world, first);
    expect(spawn(world.env, { SkyProbe: {} })).toBe(first);
    await renderer.read('color');
    expect(world.SkyProbe.valid[first]).toBe(0);
  });
});

describe('local weather', () => {
  test('a storm towers and rains out of a clear sky, and nowhere else', async () => {
    const world = worldOf(camera(2), sun(90), { Storm: { radius: 5000, top: 9000 }, Transform: { x: 20_000 } });
    const around = (y) => grid(y, 100).map((place) => ({ ...place, x: place.x + 20_000 }));
    const [under, high, outside] = [
      await probe(world, around(0)),
      await probe(world, around(4500)),
      await probe(world, grid(2000, 1000)),
    ];
    expect([most(under.sun) < 0.01, mean(under.rain) > 0.4, mean(high.density) > 0.02]).toEqual([true, true, true]);
    expect([most(outside.density), most(outside.rain), least(outside.sun)]).toEqual([0, 0, 1]);
  });

  test('a clearing opens every layer', async () => {
    const layers = [{ CloudLayer: { coverage: 1 } }, { CloudLayer: { coverage: 1, type: 0, base: 4000, top: 5000 } }];
    const world = worldOf(camera(2), sun(90), ...layers, { Clearing: { radius: 8000 } });
    expect(mean((await probe(world, grid(0, 150))).sun)).toBeGreaterThan(0.99);
    expect(
      most(
        (
          await probe(
            world,
            range(50, (i) => ({ x: 8100, z: 100 * i })),
          )
        ).sun,
      ),
    ).toBeLessThan(0.01);
  });

  test('rain falls only under cloud, darkens it, and veils what is far', async () => {
    const look = async (precipitation) => {
      const wall = { Mesh: {}, Transform: { z: -6000, sx: 1e5, sy: 800 } };
      const world = worldOf(camera(2, 0, 30, 90), sun(90), { CloudLayer: { coverage: 0.9, precipitation } }, wall);
      const renderer = await view(world, 48, 48);
      const [{ data: through }, { data: distance }] = [
        await renderer.read('cloudTransmittance'),
        await renderer.read('distance'),
      ];
      const onWall = through.filter((_, i) => distance[i] > 5000 && distance[i] < 9000);
      return {
        veil: mean(onWall),
        base: mean(luminances(await renderer.read('radiance')).slice(0, 48 * 20)),
        ...(await probe(world, grid(0, 2000))),
      };
    };
    const [dry, wet] = [await look(0), await look(1)];
    expect([most(dry.rain), dry.veil > 0.99]).toEqual([0, true]);
    expect([mean(wet.rain) > 0.3, wet.veil < 0.5, wet.base < 0.8 * dry.base]).toEqual([true, true, true]);
    expect(most(wet.rain.filter((_, i) => wet.sun[i] > 0.5))).toBeLessThan(0.01);
  });
});

describe('a layer', () => {
  test('moves with its wind, and changes slowly as it goes', async () => {
    const world = worldOf(camera(2), { CloudLayer: { windSpeed: 20, windHeading: 90 } });
    const following = async (time) =>
      (
        await probe(
          world,
          grid(1700, 700).map((place) => ({ ...place, x: place.x + 20 * time })),
          time,
        )
      ).density;
    const start = await following(0);
    const [soon, later] = [mean(gaps(await following(5), start)), mean(gaps(await following(400), start))];
    expect(soon).toBeLessThan(0.08 * mean(start));
    expect(later).toBeGreaterThan(0.2 * mean(start));
  });

  test('of cirrus is thin, and drawn out in fibres', async () => {
    const cirrus = { coverage: 0.7, type: 0, base: 8000, top: 10_000, density: 0.001, fibre: 1 };
    const { density, sun: seen } = await probe(worldOf(camera(2), sun(90), { CloudLayer: cirrus }), [
      ...grid(8300, 150, 40),
      ...grid(0, 5000),
    ]);
    const change = (step) => mean(range(1500, (i) => Math.abs(density[i + step] - density[i])));
    expect(change(40)).toBeGreaterThan(1.8 * change(1));
    expect(least(seen)).toBeGreaterThan(0.5);
  });

  test('can be flown through, from the sea to 100 km, without a pop', async () => {
    const world = worldOf(
      camera(0, 0, -10),
      sun(40),
      { Water: {} },
      { CloudLayer: { coverage: 0.5, base: 1000, top: 3000 } },
    );
    const renderer = await view(world, 32, 18, { quality: 'reference' });
    const at = async (y) => (
      (world.Transform.y[world.ids[0]] = y),
      renderer.draw(),
      luminances(await renderer.read('radiance'))
    );
    // The altitudes at which the code changes its way of working.
    for (const y of [1000, 2000, 2960, 40_000, 100_000]) {
      const [below, above] = [await at(y - 0.1), await at(y + 0.1)];
      expect(mean(gaps(below, above)) / mean(above), `at ${y} m`).toBeLessThan(0.03);
    }
  });
});
