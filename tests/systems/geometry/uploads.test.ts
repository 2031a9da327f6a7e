import { removeEntity } from 'bitecs';
import { Shape } from 'tidelight';
import { expect, onTestFinished, test, vi } from 'vitest';
import { randomSequence } from '../../../demos/scenes/scene.ts';
import { device, view } from '../../support/gpu.ts';
import { centre, range } from '../../support/numbers.ts';
import { camera, facing, spawn, worldOf } from '../../support/world.ts';

function spy(object, method) {
  const spied = vi.spyOn(object, method);
  onTestFinished(() => spied.mockRestore());
  return spied;
}
const triangle = (z) => ({ positions: [-9, -9, z, 9, -9, z, 0, 9, z] });

test('only the meshes that change are uploaded, however the camera moves', async () => {
  const world = worldOf(camera(0), ...range(200, (i) => ({ Mesh: {}, Transform: { z: -5 - i } })));
  const renderer = await view(world, 9, 9, { antialias: true });
  const writes = spy(device.queue, 'writeBuffer');
  const uploaded = () => {
    writes.mockClear();
    renderer.draw();
    return writes.mock.calls.filter(([buffer]) => buffer.label === 'instances').map((call) => call[4]);
  };
  world.Transform.x[world.ids[0]] = 300;
  expect(uploaded()).toEqual([]);
  world.Transform.y[world.ids[7]] = 1;
  world.Transform.y[world.ids[150]] = 1;
  expect([uploaded(), uploaded()]).toEqual([[128, 128], []]);
});

test('geometry and images are uploaded once, for two renderers and through a resize, and freed when removed', async () => {
  const world = worldOf(camera(0), { Mesh: {}, Transform: { z: -9 } });
  const { env } = world;
  const first = await view(world, 9, 9);
  // The list of instances keeps the room that a second mesh needs.
  const other = spawn(env, { Mesh: {} });
  first.draw();
  removeEntity(env.world, other);
  first.draw();
  const bytes = first.memory();
  const [buffers, textures] = [spy(device, 'createBuffer'), spy(device, 'createTexture')];
  const geometry = env.addGeometry(triangle(-3));
  const color = env.addTexture({ width: 16, height: 16, data: new Uint8Array(1024) });
  const glow = env.addTexture(color, { wrapU: 'clamp-to-edge' });
  const mesh = spawn(env, { Mesh: { geometry }, Textures: { color, glow } });
  first.draw();
  const second = await view(world, 9, 9);
  first.resize(11, 11);
  second.destroy();
  first.draw();
  const made = [...buffers.mock.calls, ...textures.mock.calls].map(([{ label }]) => label);
  expect(made.filter((label) => ['vertices', 'map'].includes(label))).toEqual(['vertices', 'map']);

  env.updateGeometry(geometry, triangle(-5));
  first.draw();
  expect(centre(await first.read('distance'))[0]).toBeCloseTo(5, 3);
  removeEntity(env.world, mesh);
  env.removeGeometry(geometry);
  for (const id of [color, glow]) env.removeTexture(id);
  first.resize(9, 9);
  first.draw();
  expect([first.memory(), world.errors]).toEqual([bytes, []]);
});

test('culling draws few of the meshes all around, and loses none that a ray meets', async () => {
  const random = randomSequence(3);
  const balls = range(600, () => ({
    x: 80 * random() - 40,
    y: 80 * random() - 40,
    z: 80 * random() - 40,
    size: 1 + 5 * random(),
  }));
  const parts = balls.map(({ size, ...place }) => ({
    Mesh: { geometry: Shape.sphere },
    Transform: { ...place, ...facing(360 * random(), 30), sx: size, sy: -size, sz: size },
  }));
  const renderer = await view(worldOf(camera(0, 40, 10, 50), ...parts), 32, 32);
  const draws = spy(
    Object.getPrototypeOf(
      device.createCommandEncoder().beginRenderPass({
        colorAttachments: [
          {
            view: device.createTexture({ size: [1, 1], format: 'r8unorm', usage: 16 }).createView(),
            loadOp: 'clear',
            storeOp: 'store',
          },
        ],
      }),
    ),
    'drawIndexed',
  );
  renderer.draw();
  expect(draws.mock.calls.map(([, instances]) => instances > 10 && instances < 90)).toEqual([true]);
  const { data } = await renderer.read('distance');
  let hits = 0;
  for (let i = 0; i < 1024; i++) {
    const ray = renderer.along(i % 32, i >> 5, 1);
    for (const { x, y, z, size } of balls) {
      const along = x * ray[0] + y * ray[1] + z * ray[2];
      if (along < size || x * x + y * y + z * z - along * along > (0.48 * size) ** 2) continue;
      expect(data[i]).toBeLessThan(along);
      hits++;
    }
  }
  expect(hits).toBeGreaterThan(200);
});
