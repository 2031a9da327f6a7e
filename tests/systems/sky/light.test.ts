import * as astronomy from 'astronomy-engine';
import { query } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, least, luminance, luminances, mean, most, range } from '../../support/numbers.ts';
import { camera, ground, spawn, sun, worldOf } from '../../support/world.ts';

const radiance = async (world, ...rest) => (await view(world, ...rest)).read('radiance');

/** A world in a polar night, with a camera that points at the moon in this phase. */
function moonlit(phase, fovY, ...more) {
  const utc = astronomy
    .SearchMoonPhase(phase, new Date(phase === 180 ? '2027-12-01' : '2028-01-25'), 40)
    .date.getTime();
  const world = worldOf({ Sun: {}, Daytime: { latitude: 90, utc } }, ...more);
  const [x, y, z] = world.env.scene.sky.moon.direction;
  spawn(world.env, camera(2, (Math.atan2(x, -z) * 180) / Math.PI, (Math.asin(y) * 180) / Math.PI, fovY));
  world.env.update(0);
  return world;
}

describe('one light', () => {
  test.each([[0], [0.6], [1]])('ground is lit by the sky that is drawn over it, at coverage %d', async (coverage) => {
    const sky = [sun(35, 200), { CloudLayer: { coverage } }, { CloudShadow: { floor: 0 } }];
    const renderer = await view(worldOf(camera(2, 0, 90, 160), ...sky), 96, 96, { quality: 'reference' });
    const light = luminances(await renderer.read('radiance'));
    // Each pixel of a flat picture counts by cos⁴. The sun's disc is left out: it must not be in the ambient too.
    const weights = range(96 * 96, (i) => (renderer.along(i % 96, Math.floor(i / 96), 1)[1] - 2) ** 4);
    const drawn = mean(light.map((value, i) => Math.min(value, 1e5) * weights[i])) / mean(weights);
    const source = `import package::common::frame::frame; import package::lighting::daylight::daylight_at;
      fn test(v: vec4f) -> vec4f { return vec4f(daylight_at(vec2f(0.0), 0.0, vec3f(0.0, 1.0, 0.0)).diffuse / frame.pre_exposure, 0.0); }`;
    expectWithin(luminance((await renderer.evaluate(source, [0]))[0]), Math.PI * drawn, 0.15);
  });

  test('cloud shadows cut shafts out of the haze', async () => {
    const wall = { Mesh: {}, Material: { r: 0, g: 0, b: 0, metallic: 1 }, Transform: { z: -8000, sx: 1e5, sy: 2000 } };
    const look = async (enabled) =>
      luminances(
        await radiance(
          worldOf(camera(500, 0, 0, 2), sun(60, 0), wall, { CloudLayer: {} }, { CloudShadow: { enabled } }),
          640,
          16,
        ),
      );
    const [shaded, open] = [await look(1), await look(0)];
    const ratios = shaded.map((value, i) => value / open[i]);
    expect(most(ratios)).toBeLessThan(1.02);
    expect(most(ratios) - least(ratios)).toBeGreaterThan(0.15);
  });

  test.each([0, 50])("fog %d m up dims a lamp by Beer's law", async (y) => {
    const panel = {
      Mesh: {},
      Material: { r: 1, g: 1, b: 1, emission: 100 },
      Transform: { y: y + 1, z: -200.5, sx: 50, sy: 50 },
    };
    const seen = centre(
      await radiance(
        worldOf(camera(y + 1, 0, 0, 2), panel, { Atmosphere: { fog: 0.01, fogHeight: 50, haze: 0 } }),
        9,
        9,
      ),
    );
    expectWithin(seen[1], 100 * Math.exp(-2 * Math.exp(-(y + 1) / 50)), 0.015);
  });
});

describe('night', () => {
  test('a full moon lights the ground with a fraction of a lux, and clouds shade it', async () => {
    const look = async (...more) => {
      const world = moonlit(180, 50, camera(5, 0, -90), ground({ r: 1, g: 1, b: 1 }), ...more);
      const renderer = await view(world, 9, 9, { camera: query(world.env.world, [world.Camera])[0] });
      return [
        Math.PI * luminance(centre(await renderer.read('radiance'))),
        centre(await renderer.read('cloudShadow'))[0],
      ];
    };
    const [[lux, open], [dimmed, shaded]] = [await look(), await look({ CloudLayer: { coverage: 1 } })];
    expect([lux > 0.04, lux < 0.3, open, shaded < 0.01, dimmed < 0.5 * lux]).toEqual([true, true, 1, true, true]);
  });

  test('the moon shows its phase', async () => {
    const litArea = async (phase) => {
      const light = luminances(await radiance(moonlit(phase, 1), 64, 64));
      return light.filter((value) => value > 0.05 * most(light)).length / (Math.PI * (0.2666 * 64) ** 2);
    };
    expectWithin(await litArea(180), 1, 0.08);
    expectWithin(await litArea(90), 0.5, 0.12);
  });

  test('stars come out, and exposure keeps night dark but readable', async () => {
    const renderer = await view(worldOf(camera(2, 0, 60, 20), sun(-30)), 256, 256);
    const light = luminances(await renderer.read('radiance'));
    expect(light.filter((value) => value > 3 * least(light)).length).toBeGreaterThan(30);
    const shown = mean(
      luminances(await (await view(moonlit(180, 60, { CloudLayer: {} }, { Water: {} }))).read('color')),
    );
    expect([shown > 0.06, shown < 0.3]).toEqual([true, true]);
  });
});
