import { waterTypes } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, luminance, luminances, mean, pixel, range, rms } from '../../support/numbers.ts';
import { camera, ground, sun, worldOf } from '../../support/world.ts';

const look = async (...entities) => centre(await (await view(worldOf(...entities), 9, 9)).read('radiance'));
const bed = (y) => ({ ...ground({ r: 1, g: 1, b: 1 }), Transform: { y, sx: 1e3, sz: 1e3 } });

describe('under water', () => {
  test("the sky fills Snell's window of 48.6°, and the depths are mirrored outside it", async () => {
    // Red: the sky has it and the depths do not.
    const rim = await (
      await view(worldOf(camera(-1, 0, 90 - 48.6, 10), sun(30), { Water: {} }), 3, 101)
    ).read('radiance');
    const across = range(101, (y) => pixel(rim, 1, y)[0]);
    expect(Math.abs(across.findIndex((red) => red < 0.15 * across[0]) - 50.5) / 10.1).toBeLessThan(0.2);
  });

  test("a ray loses light by its true length, at Pope and Fry's rates in pure water", async () => {
    const Water = { attenuationR: 0.34, attenuationG: 0.0565, attenuationB: 0.00922, turbidity: 0 };
    const panel = (z) => ({
      Mesh: {},
      Material: { r: 1, g: 1, b: 1, emission: 1000 },
      Transform: { y: -2, z, sz: 0.001 },
    });
    const [near, far] = [
      await look(camera(-2, 0, 0, 2), { Water }, panel(-1)),
      await look(camera(-2, 0, 0, 2), { Water }, panel(-6)),
    ];
    // Absorption, and the little that water itself scatters (Morel 1974).
    [0.34 + 0.0007, 0.0565 + 0.0015, 0.00922 + 0.0035].forEach((rate, c) =>
      expect(Math.abs(Math.log(near[c] / far[c]) / 5 - rate)).toBeLessThan(0.003),
    );
  });

  test.each([
    ['oceanI', [0.36, 0.063, 0.019]],
    ['oceanIII', [0.445, 0.12, 0.135]],
    ['coastal5', [0.54, 0.3, 0.56]],
  ])("daylight fades with depth at Jerlov's rates for %s", async (type, rates) => {
    const at = (depth) => look(camera(0.2 - depth, 0, -90, 2), sun(60), { Water: waterTypes[type] }, bed(-depth));
    const [upper, lower] = [await at(2), await at(5)];
    rates.forEach((rate, c) => expectWithin(Math.log(upper[c] / lower[c]) / 3, rate, 0.03));
  });

  test('a wave across the lens splits the picture where sample says that it does', async () => {
    const eye = { ...camera(0), Camera: { near: 1 } };
    const world = worldOf(eye, sun(50), { Water: {} }, { Wave: { wavelength: 6, amplitude: 0.2, heading: 90 } });
    const renderer = await view(world, 64, 64);
    const image = await renderer.read('radiance');
    for (const x of [4, 20, 44, 60]) {
      const wet = range(64, (y) => {
        const ray = renderer.along(x, y, 1);
        return {
          height: ray[1] / -ray[2] - world.env.water.sample(ray[0] / -ray[2], -1).height,
          color: pixel(image, x, y),
        };
      });
      // Air is looked for above the horizon only, where no sea lies behind it.
      expect(wet.filter(({ height, color }, y) => height > 0.02 && y < 24 && color[0] < 0.15 * color[2])).toEqual([]);
      expect(wet.filter(({ height, color }) => height < -0.02 && color[0] > 0.15 * color[2])).toEqual([]);
    }
  });

  test('caustics move light about without adding any, and go out under cloud', async () => {
    const light = async (speed, ...more) =>
      luminances(
        await (
          await view(
            worldOf(camera(-1, 0, -90, 120), sun(70), { Water: {} }, { Wind: { speed } }, bed(-4), ...more),
            128,
            128,
          )
        ).read('radiance'),
      );
    const relative = (values, calm) => values.map((value, i) => value / calm[i]);
    const sunny = relative(await light(4), await light(0));
    const overcast = { CloudLayer: { coverage: 1 } };
    const dull = relative(await light(4, overcast), await light(0, overcast));
    expectWithin(mean(sunny), 1, 0.15);
    expect(rms(sunny.map((value) => value - mean(sunny)))).toBeGreaterThan(0.2);
    expect(rms(dull.map((value) => value - 1))).toBeLessThan(0.02);
  });

  test('caustics are thin bright lines, whose mean stays 1 as a pixel blurs them', async () => {
    const renderer = await view(worldOf(camera(2), { Water: {} }, { Wind: { speed: 4 } }), 4, 4, { quality: 'low' });
    const source = `import package::water::caustics::caustics;
      fn test(v: vec4f) -> vec4f { return vec4f(caustics(v.xy, 2.0, 0.0), caustics(v.xy, 2.0, 0.03), caustics(v.xy, 2.0, 0.1), 0.0); }`;
    const line = await renderer.evaluate(
      source,
      range(8000, (i) => [0.01 * i, 0.003 * i]),
    );
    for (const blur of [0, 1, 2]) expectWithin(mean(line.map((values) => values[blur])), 1, 0.1);
    const bright = line.map(([sharp]) => sharp > 2);
    const crossings = bright.filter((is, i) => is && !bright[i - 1]).length;
    // Over 80 m, in centimetres.
    expect(crossings).toBeGreaterThan(60);
    expect(bright.filter(Boolean).length / crossings).toBeLessThan(8);
  });
});

describe('from above', () => {
  const post = (Transform) => ({ Mesh: {}, Material: { r: 1, g: 0, b: 0, emission: 1000 }, Transform });

  test("calm water mirrors a thing by Fresnel's share", async () => {
    const seen = await look(camera(2, 0, -10, 60), { Water: {} }, post({ y: 3, z: -20, sx: 8, sy: 6 }));
    expectWithin(seen[0], 348, 0.05);
  });

  test('a still reflection of thin things does not flicker with their jitter', async () => {
    const posts = range(12, (i) => post({ x: 1.37 * i - 8, y: 3, z: -20, sx: 0.3, sy: 6, sz: 0.1 }));
    const renderer = await view(worldOf(camera(1, 0, 0, 30), { Water: {} }, ...posts), 48, 48, { antialias: true });
    const reflection = async (frames) => {
      for (let i = 0; i < frames; i++) renderer.draw(0);
      return (await renderer.read('color')).data.filter((_, i) => i % 4 === 0).slice(32 * 48, 38 * 48);
    };
    const [before, after] = [await reflection(10), await reflection(1)];
    expect(rms(gaps(before, after))).toBeLessThan(0.15 * rms(before));
  });

  test('refraction never shows a thing that stands in front of the water', async () => {
    const world = worldOf(
      camera(5, 0, -90),
      { Water: {} },
      { Wind: { speed: 5 } },
      bed(-3),
      post({ y: 3.5, sx: 0.4, sy: 0.01, sz: 0.4 }),
    );
    const renderer = await view(world, 96, 96);
    const [{ data: distance }, { data: color }] = [await renderer.read('distance'), await renderer.read('radiance')];
    const reds = range(96 * 96)
      .filter((i) => distance[i] > 3)
      .map((i) => color[3 * i]);
    // It may be mirrored, at 2%; refracted, it would be 20% or more.
    expect(reds.filter((red) => red > 60)).toEqual([]);
    expect(reds.length).toBeGreaterThan(8000);
  });

  test('clear ocean is blue, and coastal water green', async () => {
    const [clear, coastal] = [
      await look(camera(5, 0, -90, 2), sun(40), { Water: waterTypes.oceanI }),
      await look(camera(5, 0, -90, 2), sun(40), { Water: waterTypes.coastal5 }),
    ];
    expect([clear[2] > 2 * clear[1], coastal[1] > coastal[2], luminance(coastal) > luminance(clear)]).toEqual([
      true,
      true,
      true,
    ]);
  });
});
