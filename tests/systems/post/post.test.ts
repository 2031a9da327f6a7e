import { setComponent } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, luminances, mean, most, pixel, range } from '../../support/numbers.ts';
import { camera, worldOf } from '../../support/world.ts';

const glowing = (emission, Transform, color = {}) => ({
  Mesh: {},
  Material: { r: 1, g: 1, b: 1, ...color, emission },
  Transform,
});
const wall = (emission, color) => glowing(emission, { z: -2, sx: 20, sy: 20 }, color);

describe('exposure', () => {
  test('shows an even surface clear of black and white over five decades, the brighter the lighter', async () => {
    const shown = [];
    for (const emission of [0.3, 30, 30_000])
      shown.push(centre(await (await view(worldOf(camera(0), wall(emission)))).read('color'))[1]);
    expect(shown).toEqual(shown.toSorted((a, b) => a - b));
    expect([shown[0] > 0.25, shown[2] < 0.85]).toEqual([true, true]);
  });

  test('does not burn out a small lit thing in the dark', async () => {
    const world = worldOf(
      camera(2),
      { Sun: { elevation: -30 } },
      { Water: {} },
      { Mesh: {}, Transform: { y: 2, z: -5 } },
      { PointLight: {}, Transform: { y: 3 } },
    );
    const [, green] = centre(await (await view(world, 128, 72)).read('color'));
    expect([green > 0.4, green < 0.9]).toEqual([true, true]);
  });

  test('adapts over a second or two, and obeys the bias', async () => {
    const world = worldOf(camera(0), wall(4000));
    const renderer = await view(world, 16, 16);
    const green = async () => centre(await renderer.read('color'))[1];
    world.Material.emission[world.ids[1]] = 16_000;
    renderer.draw(0.02);
    const settled = centre(await (await view(world, 16, 16)).read('color'))[1];
    expect(await green()).toBeGreaterThan(settled + 0.1);
    for (let time = 0.5; time < 4; time += 0.5) renderer.draw(time);
    expect(await green()).toBeCloseTo(settled, 1);
    world.Camera.exposureBias[world.ids[0]] = -2;
    renderer.draw();
    expect(await green()).toBeLessThan(settled - 0.2);
  });
});

test('a fixed exposure shows its luminance as middle grey, whatever else is in view', async () => {
  const shown = async (emission) =>
    centre(await (await view(worldOf({ Camera: { exposure: 500 } }, wall(emission)), 8, 8)).read('color'))[1];
  expect(await shown(500)).toBeCloseTo(0.48, 1);
  expect([(await shown(5)) < 0.05, (await shown(50_000)) > 0.97]).toEqual([true, true]);
});

test('a fixed exposure meters nothing, and follows the camera and the sun', async () => {
  const world = worldOf({ Camera: { exposure: 5000 } }, wall(5000, { metallic: 1, roughness: 0 }), { Sun: {} });
  const [eye, , sun] = world.ids;
  const renderer = await view(world, 8, 8);
  const shown = async (time, exposure, exposureBias, elevation) => {
    setComponent(world.env.world, eye, world.Camera, { exposure, exposureBias });
    world.Sun.elevation[sun] = elevation;
    renderer.draw(time);
    return centre(await renderer.read('color'))[1];
  };
  const grey = await shown(0, 5000, 0, -30);
  expect(grey).toBeCloseTo(0.48, 1);
  expect(await renderer.passes()).not.toContain('exposure');
  expect(await shown(0, 5000, 2, -30)).toBeGreaterThan(grey + 0.2);
  expect(await shown(0, 20_000, 2, -30)).toBeCloseTo(grey, 2);
  // Twilight adds next to nothing to the wall, but changes the pre-exposure.
  expect(await shown(0, 20_000, 2, -4)).toBeCloseTo(grey, 2);
  expect(await shown(10, 0, 2, -4)).toBeGreaterThan(grey + 0.2);
  expect(await shown(10, 20_000, 2, -4)).toBeCloseTo(grey, 2);
});

test('the tone map rises steadily from black towards white, and keeps orange from turning yellow', async () => {
  const renderer = await view(worldOf(camera(0)), 8, 8);
  const source =
    'import package::post::film::{encode_srgb, tone_map}; fn test(v: vec4f) -> vec4f { return vec4f(tone_map(v.xyz), encode_srgb(vec3f(v.x)).x); }';
  const greys = (
    await renderer.evaluate(
      source,
      range(40, (i) => range(3, () => 2 ** (i / 2 - 12))),
    )
  ).map(([value]) => value);
  expect(greys).toEqual(greys.toSorted((a, b) => a - b));
  expect([greys[0] < 0.001, greys[39] > 0.99, greys[39] <= 1]).toEqual([true, true, true]);
  const [[r, g, b], middle] = await renderer.evaluate(source, [
    [3, 1, 0.1],
    [0.18, 0.18, 0.18],
  ]);
  expect((g - b) / (r - b)).toBeLessThan(0.55);
  expect(middle[3]).toBeCloseTo(0.4614, 3);
});

test('bloom spreads a glow around a bright spot, unless effects are off', async () => {
  const world = worldOf(camera(0), wall(10), glowing(20_000, { z: -1, sx: 0.05, sy: 0.05, sz: 0.01 }));
  const [glow, plain] = [
    await (await view(world, 128, 128)).read('color'),
    await (await view(world, 128, 128, { effects: false })).read('color'),
  ];
  expect(pixel(glow, 72, 64)[1]).toBeGreaterThan(pixel(glow, 125, 64)[1] + 0.1);
  expect(pixel(plain, 72, 64)[1]).toBeCloseTo(pixel(plain, 125, 64)[1], 1);
});

describe('antialiasing', () => {
  const tilted = () => worldOf(camera(0), wall(50), glowing(100, { z: -1, sx: 0.5, sy: 0.5, sz: 0.001, qz: 0.1 }));
  const light = async (renderer) => luminances(await renderer.read('radiance'));

  test("brings edges near each pixel's true coverage", async () => {
    const fine = await light(await view(tilted(), 256, 256));
    const truth = range(1024, (i) =>
      mean(range(64, (j) => fine[(8 * (i >> 5) + (j >> 3)) * 256 + 8 * (i % 32) + (j % 8)])),
    );
    const smooth = await view(tilted(), 32, 32, { antialias: true });
    const jagged = mean(gaps(await light(smooth), truth));
    smooth.draw(0, 40);
    expect(mean(gaps(await light(smooth), truth))).toBeLessThan(0.45 * jagged);
  });

  test('rebuilds at full size what was drawn at half, far sharper than stretching it', async () => {
    const truth = await view(tilted(), 48, 48, { antialias: true });
    const [rebuilt, stretched] = [
      await view(tilted(), 48, 48, { antialias: true, renderScale: 0.5 }),
      await view(tilted(), 48, 48, { renderScale: 0.5 }),
    ];
    for (const renderer of [truth, rebuilt]) renderer.draw(0, 40);
    const error = async (renderer) => mean(gaps(await light(renderer), await light(truth)));
    expect(await error(rebuilt)).toBeLessThan(0.5 * (await error(stretched)));
    expect([(await rebuilt.read('color')).width, (await rebuilt.read('distance')).width]).toEqual([48, 24]);
  });

  test('follows the pattern on a moving mesh', async () => {
    const world = worldOf(camera(0), wall(100));
    const data = new Uint8Array([255, 255, 255, 255, 90, 90, 90, 255]);
    const color = world.env.addTexture({ width: 2, height: 1, data }, { transform: [50, 0, 0, 0, 1, 0] });
    setComponent(world.env.world, world.ids[1], world.Textures, { color });
    const renderer = await view(world, 48, 48, { antialias: true });
    for (let i = 1; i <= 12; i++) {
      world.Transform.x[world.ids[1]] = 0.065 * i;
      renderer.draw(i / 60);
    }
    expect(mean(gaps(await light(renderer), await light(await view(world, 48, 48))))).toBeLessThan(4);
  });

  test('leaves no trail behind a moving mesh', async () => {
    const world = tilted();
    const renderer = await view(world, 64, 64, { antialias: true });
    for (let i = 1; i <= 10; i++) {
      world.Transform.x[world.ids[2]] = 0.025 * i;
      renderer.draw(i / 60);
    }
    const row = (await light(renderer)).slice(32 * 64, 33 * 64);
    expectWithin(most(row.slice(0, 30)), 50, 0.01);
    expectWithin(row[35], 100, 0.01);
  });
});

test('display values are sRGB, to a tenth of an 8-bit step', async () => {
  const source =
    'import package::post::film::encode_srgb; fn test(v: vec4f) -> vec4f { return encode_srgb(v.xxx).xyzz; }';
  const levels = range(1021, (i) => i / 1020);
  const linear = levels.map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  const encoded = await (await view(worldOf(camera(1)), 8, 8)).evaluate(source, linear);
  expect(
    most(
      gaps(
        encoded.map(([value]) => value),
        levels,
      ),
    ),
  ).toBeLessThan(0.1 / 255);
});
