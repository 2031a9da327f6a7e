import { expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, most } from '../../support/numbers.ts';
import { spawn, worldOf } from '../../support/world.ts';

const positions = [-9, -9, 4, 9, -9, 4, 0, 9, -14];

test('an added geometry is drawn with its colours and worked-out normals, and is freed when removed', async () => {
  const world = worldOf({ Camera: { fovY: 5 } }, { Mesh: {}, Transform: { z: 5 } });
  const renderer = await view(world, 129, 129);
  const bytes = renderer.memory();
  const geometry = world.env.addGeometry({ positions, colors: [1, 0.5, 0, 1, 0.5, 0, 1, 0.5, 0] });
  world.Mesh.geometry[world.ids[1]] = geometry;
  world.Transform.z[world.ids[1]] = 0;
  spawn(world.env, { PointLight: { range: 1000 } });
  renderer.draw();
  expectWithin(centre(await renderer.read('distance'))[0], 5, 1e-4);
  expect(most(gaps(centre(await renderer.read('normal')), [0, Math.SQRT1_2, Math.SQRT1_2]))).toBeLessThan(0.002);
  const [red, green, blue] = centre(await renderer.read('radiance'));
  expectWithin((green - blue) / (red - blue), 0.5, 0.02);

  const held = renderer.memory();
  world.env.removeGeometry(geometry);
  renderer.draw();
  expect([held > bytes, held - renderer.memory()]).toEqual([true, 3 * 12 * 4 + 4 * 2]);
  expect(world.errors.map((error) => error.message)).toEqual([
    expect.stringContaining(`is ${geometry}, but must be the id of a geometry`),
  ]);
});

test.each([
  [{ positions: [0, 0] }, '2 numbers in its positions'],
  [{ positions: positions.with(4, NaN) }, 'positions[4] is NaN'],
  [{ positions, indices: [0, 1, 3] }, 'indices[2] is 3'],
  [{ positions, indices: [0, 1] }, '2 corners'],
  [{ positions, normals: [0, 1, 0] }, 'normals has 3 numbers'],
])('a bad geometry is refused (%#)', (input, message) => {
  expect(() => worldOf().env.addGeometry(input)).toThrow(message);
});

test('a built-in shape cannot be removed', () => {
  expect(() => worldOf().env.removeGeometry(0)).toThrow('no added geometry');
});
