import { Shape } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, least, luminance, luminances, most, pixel, range } from '../../support/numbers.ts';
import { camera, ground, spawn, sun, worldOf } from '../../support/world.ts';

const WHITE = { r: 1, g: 1, b: 1 };
const SHINING = { ...WHITE, emission: 100 };
const image = (width, ...texels) => ({ width, height: texels.length / width, data: new Uint8Array(texels.flat()) });
const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
];

/** A quad that just fills the picture. `parts` is given the world's `Env`. */
function fill(parts, ...others) {
  const world = worldOf({ Camera: { fovY: 90 } }, ...others);
  spawn(world.env, { Mesh: { geometry: Shape.quad }, Transform: { z: -1, sx: 2, sy: 2 }, ...parts(world.env) });
  world.env.update(0);
  return view(world, 9, 9, { effects: false });
}
const shown = async (...args) => (await fill(...args)).read('radiance');
const row = (radiance, y) =>
  range(9, (x) => 'rgb'[pixel(radiance, x, y).findIndex((value) => value > 50)] ?? '.').join('');

describe('a colour map', () => {
  test.each([
    [{}, 'rrrrggggg', 'bbbb.....'],
    [{ transform: [2, 0, 0.05, 0, 1, 0] }, 'rrggrrrgg', 'bb..bbb..'],
    [{ transform: [2, 0, 0.05, 0, 1, 0], wrapU: 'mirror-repeat' }, 'rrgggggrr', 'bb.....bb'],
    [{ transform: [2, 0, 0.05, 0, 1, 0], wrapU: 'clamp-to-edge' }, 'rrggggggg', 'bb.......'],
    [{ transform: [0, 1, 0, 1, 0, 0.01] }, 'rrrrbbbbb', 'gggg.....'],
    [{ uvSet: 1 }, 'rrrrrrrrr', 'rrrrrrrrr'],
  ])('is laid from the top left, with %j', async (options, top, bottom) => {
    const laid = { pixelated: true, transform: [1, 0, 0.01, 0, 1, 0], ...options };
    const radiance = await shown((env) => ({
      Material: SHINING,
      Textures: { color: env.addTexture(image(2, RED, GREEN, BLUE, BLACK), laid) },
    }));
    expect([row(radiance, 1), row(radiance, 7)]).toEqual([top, bottom]);
  });

  test('is sRGB, and its mips average light', async () => {
    const grey = await shown((env) => ({
      Material: SHINING,
      Textures: { color: env.addTexture(image(1, [128, 128, 128, 255])) },
    }));
    expectWithin(centre(grey)[0], 21.6, 0.01);
    const checks = image(64, ...range(4096, (i) => ((i + (i >> 6)) % 2 ? BLACK : RED)));
    const far = await shown((env) => ({
      Material: SHINING,
      Textures: { color: env.addTexture(checks, { transform: [7, 0, 0, 0, 7, 0] }) },
    }));
    for (const x of range(9)) expectWithin(pixel(far, x, 3)[0], 50, 0.02);
  });

  test('cuts holes, in the mesh and in its shadow', async () => {
    const world = worldOf(camera(2, 0, -90, 90), sun(90), ground());
    const color = world.env.addTexture(image(2, [255, 255, 255, 100], [255, 255, 255, 160]), { pixelated: true });
    const roof = { Mesh: { geometry: Shape.plane }, Material: { alphaCutoff: 0.5 }, Textures: { color } };
    spawn(world.env, { ...roof, Transform: { y: 3, sx: 4, sz: 4 } });
    world.env.update(0);
    const renderer = await view(world, 9, 9);
    const light = await renderer.read('radiance');
    expect(pixel(light, 6, 4)[0]).toBeLessThan(0.3 * pixel(light, 2, 4)[0]);
    world.Transform.y[world.ids[0]] = 5;
    renderer.draw();
    const distance = await renderer.read('distance');
    expect([2, 6].map((x) => pixel(distance, x, 4)[0] > 4)).toEqual([true, false]);
  });
});

describe('a normal map', () => {
  const tilted = (env, options?) => env.addTexture(image(1, [128 + 76, 128 + 38, 128 + 76, 255]), options);
  const quad = { positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0, 2, 0], uvs: [0, 1, 1, 1, 0.5, -1.5] };
  test.each([
    ['its own coordinates', (env) => ({ Textures: { normal: tilted(env) } }), [2, 1, 2]],
    ['its scale', (env) => ({ Textures: { normal: tilted(env), normalScale: 0.5 } }), [2, 1, 4]],
    ['a mirror', (env) => ({ Textures: { normal: tilted(env) }, Transform: { z: -1, sx: -2 } }), [-2, 1, 2]],
    [
      'the back of a two-sided mesh',
      (env) => ({ Textures: { normal: tilted(env) }, Material: { twoSided: 1 }, Transform: { z: -1, qy: 1, qw: 0 } }),
      [2, -1, 2],
    ],
    [
      'tangents',
      (env) => ({
        Mesh: { geometry: env.addGeometry({ ...quad, tangents: range(3, () => [0, 1, 0, 1]).flat() }) },
        Textures: { normal: tilted(env) },
      }),
      [-1, 2, 2],
    ],
  ])('follows %s', async (_, parts, towards) => {
    const normal = centre(await (await fill(parts)).read('normal'));
    expect(
      most(
        gaps(
          normal,
          towards.map((value) => value / Math.hypot(...towards)),
        ),
      ),
    ).toBeLessThan(0.005);
  });
});

test('maps of finish and occlusion act as the numbers that they hold', async () => {
  const day = sun(10, 170);
  const Material = { r: 0.9, g: 0.4, b: 0.1, roughness: 1, metallic: 1 };
  const mapped = await shown(
    (env) => ({ Material, Textures: { finish: env.addTexture(image(1, [0, 102, 204, 255])) } }),
    day,
  );
  const plain = await shown(() => ({ Material: { ...Material, roughness: 0.4, metallic: 0.8 } }), day);
  range(3).forEach((c) => expectWithin(centre(mapped)[c], centre(plain)[c], 0.005));

  const shaded = async (occlusionStrength) => {
    const parts = (env) => ({
      Material: { r: 0, g: 0, b: 0 },
      Textures: { occlusion: env.addTexture(image(1, BLACK)), occlusionStrength },
    });
    return luminance(centre(await shown(parts, sun(30, 0))));
  };
  const [open, some, closed] = [await shaded(0), await shaded(0.6), await shaded(1)];
  expectWithin((some - closed) / (open - closed), 0.4, 0.01);
});

test('the back of a mesh shows only if it is two-sided', async () => {
  const back = async (twoSided) =>
    centre(
      await (await fill(() => ({ Material: { twoSided }, Transform: { z: -1, qy: 1, qw: 0 } }))).read('distance'),
    )[0];
  expect([await back(0), Math.round(await back(1))]).toEqual([Infinity, 1]);
});

test('unlit colour and glow are shares of white ground, whatever falls on them, and of 1 cd/m² in the dark', async () => {
  const white = luminance(
    centre(
      await (
        await view(worldOf(camera(0, 0, -90), sun(40), { ...ground(WHITE), Transform: { y: -1 } }), 9, 9)
      ).read('radiance'),
    ),
  );
  const ball = {
    Mesh: { geometry: Shape.sphere },
    Material: { r: 0.25, g: 0.25, b: 0.25, unlit: 1 },
    Transform: { z: -2.1, sx: 4, sy: 4, sz: 4 },
  };
  const unlit = luminances(await shown(() => ball, sun(40), { PointLight: { intensity: 1e5 } }));
  for (const value of [least(unlit), most(unlit)]) expectWithin(value, 0.25 * white, 0.03);
  const glow = (env) => ({ Material: { glowR: 3, glowG: 3 }, Textures: { glow: env.addTexture(image(1, GREEN)) } });
  const [red, green] = centre(await shown(glow));
  expectWithin(green, 3, 0.01);
  expect(red).toBeLessThan(0.01);
});

test('lines and points are drawn', async () => {
  const drawn = async (geometry) => {
    const radiance = await shown((env) => ({ Mesh: { geometry: env.addGeometry(geometry) }, Material: SHINING }));
    return row(radiance, 4);
  };
  expect(await drawn({ topology: 'lines', positions: [-1, 0, 0, 1, 0, 0] })).toBe('rrrrrrrrr');
  expect(await drawn({ topology: 'points', positions: [0, 0, 0] })).toBe('....r....');
});

test.each([
  [[{ width: 2, height: 2, data: new Uint8Array(12) }], 'four bytes'],
  [[{ width: 9000, height: 1, data: new Uint8Array(36_000) }], '9000×1'],
  [[image(1, RED), { wrapU: 'wrap' }], 'mirror-repeat'],
  [[image(1, RED), { transform: [1, 0, 0, 0, NaN, 0] }], 'six finite'],
  [[7], 'no added texture with the id 7'],
])('a bad texture is refused (%#)', (args, message) => {
  expect(() => worldOf().env.addTexture(...args)).toThrow(message);
});
