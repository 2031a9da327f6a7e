import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, luminance, mean, pixel, radians, range } from '../../support/numbers.ts';
import { camera, ground, sun, worldOf } from '../../support/world.ts';

describe('water optics', () => {
  test('Fresnel reflectance is exact', async () => {
    const renderer = await view(worldOf(camera(1)), 8, 8);
    const source = 'import package::water::optics::fresnel; fn test(v: vec4f) -> vec4f { return vec4f(fresnel(v.x)); }';
    const values = await renderer.evaluate(
      source,
      [0, 45, 60, 80].map((angle) => Math.cos(radians(angle))),
    );
    [0.0204, 0.0279, 0.0597, 0.348].forEach((expected, i) => expectWithin(values[i][0], expected, 0.005));
  });

  test('glitter sends back the Fresnel share of the sun, however rough the water', async () => {
    const renderer = await view(worldOf(camera(1)), 8, 8);
    const source = `import package::water::optics::glitter;
      fn test(v: vec4f) -> vec4f {
        let view = vec3f(v.x, sqrt(max(1.0 - dot(v.xy, v.xy), 0.0)), v.y);
        return vec4f(glitter(vec3f(0.0, 1.0, 0.0), vec3f(v.z, 0.0, 0.6 * v.z), view, vec3f(0.0, 1.0, 0.0)));
      }`;
    for (const variance of [0.002, 0.02]) {
      // Even cells of the unit disc are even in projected solid angle.
      const views = range(10_000, (i) => [((i % 100) + 0.5) / 50 - 1, (Math.floor(i / 100) + 0.5) / 50 - 1, variance]);
      const values = await renderer.evaluate(
        source,
        views.filter(([x, z]) => Math.hypot(x, z) < 1),
      );
      expectWithin(Math.PI * mean(values.map(([value]) => value)), 0.0204, 0.03);
    }
  });

  test('calm water mirrors the sky by its Fresnel share', async () => {
    const look = async (pitch) =>
      centre(await (await view(worldOf(camera(2, 0, pitch, 5), sun(30), { Water: {} }), 9, 9)).read('radiance'));
    // Red, of which the depths add almost none.
    expectWithin((await look(-10))[0], 0.348 * (await look(10))[0], 0.05);
  });

  test('calm water mirrors clouds in finer detail than the probe holds', async () => {
    const world = worldOf(camera(2, 0, 0, 16), sun(35, 120), { Water: {} }, { CloudLayer: { coverage: 0.3 } });
    const image = await (await view(world, 64, 64, { quality: 'reference' })).read('radiance');
    // From 2.1° to 4.9° over the horizon, and under it. Fresnel's reflectance falls from 0.795 to 0.59 there.
    const pairs = range(12 * 64, (i) => {
      const [x, row] = [i % 64, 8 + (i >> 6)];
      return [pixel(image, x, 31 - row)[0] * 0.795 * (0.59 / 0.795) ** ((row - 8) / 11), pixel(image, x, 32 + row)[0]];
    });
    expect(mean(pairs.map(([sky, sea]) => Math.abs(sea / sky - 1)))).toBeLessThan(0.05);
  });

  test('a bed shows through shallow water, red fading first, and not through deep', async () => {
    const look = async (y) => {
      const world = worldOf(camera(y + 5, 0, -90, 5), sun(50), ground({ r: 1, g: 1, b: 1 }), {
        Water: {},
        Transform: { y },
      });
      return centre(await (await view(world, 9, 9)).read('radiance'));
    };
    const [shallow, deeper, deep] = [await look(0.5), await look(3), await look(200)];
    expect(deeper[0] / shallow[0]).toBeLessThan(0.25);
    expect(deeper[2] / shallow[2]).toBeGreaterThan(0.7);
    expect(luminance(deep)).toBeLessThan(0.06 * luminance(shallow));
  });
});

describe('the wind on the water', () => {
  test.each([15, 300, 6000])("gives a sun overhead Cox and Munk's glitter, from %d m up", async (height) => {
    const world = worldOf(
      camera(height, 0, -90, 10),
      sun(90),
      { Water: {} },
      { Wind: { speed: 6 } },
      { Atmosphere: { haze: 0 } },
    );
    const renderer = await view(world, 48, 48, { quality: 'low' });
    const reds = [];
    for (let i = 0; i < (height < 100 ? 80 : 20); i++) {
      world.Transform.x[world.ids[0]] = 1370 * i;
      renderer.draw(10 * i);
      reds.push(mean((await renderer.read('radiance')).data.filter((_, c) => c % 3 === 0)));
    }
    // E F / 4π σ², of 125 klx of red and a slope variance of 0.0337.
    expectWithin(mean(reds), (125_000 * 0.0204) / (4 * Math.PI * 0.0337), 0.15);
  });

  test("ripples and waves together have Cox and Munk's slope variance", async () => {
    const world = worldOf(camera(12, 0, -90, 60), { Water: {} }, { Wind: { speed: 10 } });
    const renderer = await view(world, 192, 192);
    const variances = [];
    for (let i = 0; i < 12; i++) {
      world.Transform.x[world.ids[0]] = 1370 * i;
      renderer.draw(10 * i);
      const source = `import package::common::frame::frame; import package::water::surface::water_point;
        fn test(v: vec4f) -> vec4f {
          let water = water_point(vec2u(v.xy), frame.near / 12.0, 0u);
          return vec4f(dot(water.normal.xz, water.normal.xz) / (water.normal.y * water.normal.y), water.roughness.x + water.roughness.z, 0.0, 0.0);
        }`;
      variances.push(
        ...(await renderer.evaluate(
          source,
          range(1024, (p) => [6 * (p % 32), 6 * (p >> 5)]),
        )),
      );
    }
    expectWithin(mean(variances.map(([resolved, rough]) => resolved + rough)), 0.054, 0.15);
    const waves = world.env.scene.waters[0].waves.reduce((sum, { k, amplitude }) => sum + (k * amplitude) ** 2 / 2, 0);
    expect(mean(variances.map(([resolved]) => resolved))).toBeGreaterThan(1.3 * waves);
  });
});
