import { quat } from 'gl-matrix';
import { Shape } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { randomSequence } from '../../../demos/scenes/scene.ts';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, most, range } from '../../support/numbers.ts';
import { camera, ground, spawn, sun, worldOf } from '../../support/world.ts';

/** With no passes of the game's own, which would need the whole G-buffer. */
const OWN = { draw: undefined };

describe('meshes of plain paint', () => {
  const lamp = { PointLight: { intensity: 400, range: 100 }, Transform: { y: 2 } };
  const albedo = async (renderer) => centre(await renderer.read('radiance')).map((light) => (Math.PI * light) / 100);

  test('take 4 bytes a pixel less, and look the same', async () => {
    const random = randomSequence(3);
    const things = range(24, (i) => ({
      Mesh: { geometry: i % 2 ? Shape.sphere : Shape.box },
      Material: { r: random(), g: random(), b: random(), roughness: 0.4 + 0.6 * random(), metallic: (i % 3) / 2 },
      Transform: { x: 1.2 * (i % 6) - 3, y: 0.5, z: -3 - 1.5 * Math.floor(i / 6) },
    }));
    const world = worldOf(camera(3, 0, -30), sun(30), ground(), lamp, ...things);
    const wide = await view(world, 128, 128);
    const [wideBytes, narrow] = [wide.memory(), await view(world, 128, 128, OWN)];
    expectWithin(wideBytes - narrow.memory(), 4 * 128 * 128, 0.03);
    const [a, b] = [await narrow.read('radiance'), await wide.read('radiance')];
    expect(most(gaps(a.data, b.data).map((gap, i) => gap / (b.data[i] + 500)))).toBeLessThan(0.03);
    expect((await narrow.read('normal')).data).toEqual((await wide.read('normal')).data);
    const before = narrow.memory();
    world.Material.twoSided[world.ids[4]] = 1;
    narrow.draw();
    expectWithin(narrow.memory() - before, 4 * 128 * 128, 0.03);
  });

  test('keep their colours as paints change, run out, or are joined by a glowing mesh', async () => {
    for (const crowd of [0, 1021, 1022, 1023]) {
      const others = range(crowd, (i) => ({
        Mesh: {},
        Material: { r: (i % 32) / 32, g: (i >> 5) / 32 },
        Transform: { x: 50 },
      }));
      const world = worldOf(...others, ground({ r: 0.9, g: 0.6, b: 0.3 }), camera(10, 0, -90, 2), lamp);
      const renderer = await view(world, 9, 9, OWN);
      const shows = async (...color) => expect(most(gaps(await albedo(renderer), color))).toBeLessThan(0.015);
      await shows(0.9, 0.6, 0.3);
      for (const green of [0.2, 0.8]) {
        world.Material.g[world.ids[crowd]] = green;
        renderer.draw();
        await shows(0.9, green, 0.3);
      }
      spawn(world.env, { Mesh: {}, Material: { emission: 1 }, Transform: { x: 50 } });
      renderer.draw();
      await shows(0.9, 0.8, 0.3);
    }
  });

  test('are not confused with a black metal mirror in the whole G-buffer', async () => {
    const glowing = { Mesh: {}, Material: { emission: 1 }, Transform: { x: 50 } };
    const mirrored = async (metallic) => {
      const world = worldOf(
        glowing,
        ground({ r: 0, g: 0, b: 0, roughness: 0, metallic }),
        camera(10, 0, -90, 2),
        sun(30),
      );
      return centre(await (await view(world, 9, 9, OWN)).read('radiance'))[2];
    };
    expect(await mirrored(1)).toBeLessThan(0.5 * (await mirrored(0)));
  });
});

test.each([4, 55, 150])(
  'a camera of %d° that creeps and turns among still meshes loses none at its edges',
  async (fovY) => {
    const random = randomSequence(9);
    const tan = Math.tan((fovY * Math.PI) / 360);
    const specks = range(6000, () => {
      const z = 2 * 1e4 ** random();
      const [x, y] = range(2, () => (4 * random() - 2) * (z * tan + 0.5));
      return {
        Mesh: {},
        Transform: { x, y: 500 + y, z: -z, sx: 0.02 * z * tan, sy: 0.02 * z * tan, sz: 1e-3 * z * tan },
      };
    });
    const world = worldOf(camera(500, 0, 0, fovY), ...specks);
    const [{ Transform, ids }, renderer] = [world, await view(world, 120, 80, OWN)];
    // Along x and y, and then in pitch, yaw and roll, each far enough to be culled again.
    for (let step = 0; step < 30; step++) {
      const [x, y, ...turns] = range(5, (way) => Math.min(Math.max(step - 6 * way, 0), 6));
      const [qx, qy, qz, qw] = quat.fromEuler([], ...turns.map((steps) => 0.7 * steps * Math.min(tan, 1 / tan ** 2)));
      const pose = { x: 0.24 * x, y: 500 + 0.24 * y, qx, qy, qz, qw };
      for (const name in pose) Transform[name][ids[0]] = pose[name];
      renderer.draw();
      // A renderer's first frame culls to the very edge.
      const fresh = await view(world, 120, 80, OWN);
      expect((await renderer.read('distance')).data).toEqual((await fresh.read('distance')).data);
      fresh.destroy();
    }
  },
);
