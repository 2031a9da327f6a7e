import { Shape } from 'tidelight';
import { expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, luminance, range } from '../../support/numbers.ts';
import { camera, facing, sun, worldOf } from '../../support/world.ts';

const seen = async (...entities) =>
  centre(await (await view(worldOf(...entities), 9, 9, { effects: false })).read('radiance'));
const pane = (Transform, Material, Mesh = {}) => ({ Mesh: { geometry: Shape.quad, ...Mesh }, Material, Transform });
const black = { r: 0, g: 0, b: 0, metallic: 1, roughness: 1 };
const expectColor = (actual, expected, share) => range(3).forEach((c) => expectWithin(actual[c], expected[c], share));

test('panes blend from far to near, whatever their order, and hide behind what is opaque', async () => {
  const glass = (z, color, opacity = 0.5) => pane({ z }, { ...black, ...color, emission: 100, opacity });
  const panes = [glass(-2, { r: 1 }), glass(-3, { g: 1 }), glass(-4, { b: 1 }, 1), glass(-5, { r: 1 })];
  for (const order of [panes, panes.toReversed()]) expectColor(await seen(camera(0), ...order), [50, 25, 25], 0.01);
});

test('a two-sided box shows its far side through its near one', async () => {
  const box = (twoSided) => ({
    Mesh: {},
    Material: { r: 1, emission: 100, opacity: 0.5, twoSided },
    Transform: { z: -3 },
  });
  expectWithin((await seen(camera(0), box(0)))[0], 50, 0.01);
  expectWithin((await seen(camera(0), box(1)))[0], 75, 0.01);
});

test('a blended mesh has the sun, sky, lamps and fog of an opaque one', async () => {
  const world = [
    camera(20, 0, 0, 1),
    sun(4, 150),
    { Atmosphere: { fog: 0.004 } },
    { PointLight: { intensity: 2e5, range: 50 }, Transform: { y: 22, z: -195 } },
  ];
  const wall = (blend) => pane({ y: 20, z: -200, sx: 9, sy: 9 }, { r: 0.8, g: 0.5, b: 0.2, roughness: 0.4, blend });
  expectColor(await seen(...world, wall(1)), await seen(...world, wall(0)), 0.02);
});

test('a billboard faces the camera from any side', async () => {
  const sign = pane({}, { r: 1, emission: 100, opacity: 0.5 }, { billboard: 1 });
  for (const eye of [camera(0, 180, 0, 30, { z: -5 }), camera(0, 90, 0, 30, { x: -5 }), camera(5, 0, -90)])
    expectWithin((await seen(eye, sign))[0], 50, 0.01);
});

const level = (y, pitch, Material) => pane({ y, sx: 40, sy: 40, ...facing(0, pitch) }, Material);

test.each([
  ['above', 4, -90, 2, -3],
  ['below', -6, 90, -3, 2],
])('from %s, the water lies behind or before a pane as it would an opaque one', async (_, eye, pitch, near, far) => {
  const world = [camera(eye, 0, pitch, 2), sun(50), { Water: {} }];
  const open = await seen(...world);
  for (const y of [near, far]) {
    const Material = { r: 0.5, g: 0.5, b: 0.5, unlit: 1 };
    const solid = await seen(...world, level(y, pitch, Material));
    const half = await seen(...world, level(y, pitch, { ...Material, opacity: 0.5 }));
    expectWithin(luminance(half), (luminance(solid) + luminance(open)) / 2, 0.08);
  }
});

test('cloud hides a pane beyond it, and not one before it', async () => {
  const world = [camera(10, 0, 90, 2), sun(50), { CloudLayer: { coverage: 1, base: 1000, top: 2500 } }];
  const open = luminance(await seen(...world));
  const through = async (y) => luminance(await seen(...world, level(y, 90, { ...black, opacity: 0.8 }))) / open;
  expect(await through(100)).toBeCloseTo(0.2, 1);
  expect(await through(3000)).toBeGreaterThan(0.95);
});
