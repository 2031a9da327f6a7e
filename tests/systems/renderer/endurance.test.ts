/** Lost devices, GPU errors, long play, and times and sizes that a game does not choose. */
import { execFileSync } from 'node:child_process';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pipe, removeEntity } from 'bitecs';
import { bodySystem, createRenderer, drawFrame, environmentSystem, GpuError, schemas } from 'tidelight';
import { environmentStage, finishStage, opaqueStage, prepareStage } from 'tidelight';
import { loadGltf, modelOf, unloadModel } from 'tidelight/gltf';
import { requestDevice } from 'tidelight/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BufferUsage } from '../../../engine/gpu/flags.ts';
import { fitCanvas } from '../../../systems/renderer/canvas.ts';
import { Governor } from '../../../systems/renderer/governor.ts';
import { swiftShader } from '../../support/adapter.ts';
import { device, view } from '../../support/gpu.ts';
import { glb } from '../../support/models.ts';
import { centre, expectWithin, gaps, luminances, mean, most, range } from '../../support/numbers.ts';
import { camera, spawn, sun, worldOf } from '../../support/world.ts';

const seascape = (...more) => worldOf(camera(3, 0, -5), sun(30), { Water: {} }, { Wind: { speed: 12 } }, ...more);

test('a lent device that is lost is reported, and another draws the same world, with its model', async () => {
  const { env, Transform } = seascape();
  const root = await loadGltf(env, await glb());
  [Transform.y[root], Transform.z[root]] = [3, -3];
  env.update(1);
  const [doomed, errors] = [await requestDevice(), []];
  // Only a driver can lose a device for a reason of its own.
  const lost = doomed.lost.then(() => ({ reason: 'unknown', message: 'reset' }));
  Object.defineProperty(doomed, 'lost', { value: lost });
  const options = { width: 24, height: 24, quality: 'low', onError: (error) => errors.push(error) };
  const renderer = await createRenderer(env, { device: doomed, ...options });
  renderer.render();
  const before = await renderer.read('color');
  const pending = renderer.read('color');
  doomed.destroy();
  await expect(pending).rejects.toThrow(GpuError);
  await vi.waitFor(() => expect(errors).toMatchObject([{ name: 'GpuError', kind: 'lost' }]));
  renderer.render();
  expect([renderer.memory(), Number.isFinite(env.water.sample(0, 0).height)]).toEqual([0, true]);

  await renderer.setDevice(device);
  renderer.render();
  expect(most(gaps((await renderer.read('color')).data, before.data))).toBeLessThan(0.01);
  expect(centre(await renderer.read('distance'))[0]).toBeLessThan(4);
  renderer.destroy();
  expect(errors).toHaveLength(1);
});

test.each([
  ['validation', { size: 4, usage: 0 }],
  ['out-of-memory', undefined],
])('a %s error reaches the game once, with its kind', async (kind, descriptor) => {
  const errors = [];
  const draw = (frame, scene) => {
    if (descriptor) device.createBuffer(descriptor);
    return drawFrame(frame, scene);
  };
  const options = { device, width: 4, height: 4, draw, onError: (error) => errors.push(error) };
  const renderer = await createRenderer(worldOf(camera(1)).env, options);
  if (!descriptor) {
    const pop = device.popErrorScope.bind(device);
    vi.spyOn(device, 'popErrorScope').mockImplementationOnce(() => pop().then(() => ({ message: 'full' })));
  }
  renderer.render();
  renderer.render();
  const outcome = await renderer.read('color').then(
    () => 'a picture',
    (error) => error.kind,
  );
  vi.restoreAllMocks();
  renderer.destroy();
  expect([outcome, ...errors]).toMatchObject([descriptor ? 'a picture' : kind, { name: 'GpuError', kind }]);
});

// EXHAUST=1 adds it, on Linux. It takes SwiftShader, since lavapipe crashes when an allocation fails.
if (process.env.EXHAUST) {
  test('memory that really runs out is reported once, and a smaller picture is then as it was before', () => {
    const env = { ...process.env, VK_DRIVER_FILES: swiftShader() };
    const output = execFileSync(process.execPath, ['tests/systems/renderer/exhaust.mjs'], { env, encoding: 'utf8' });
    const { before, failed, after, kinds } = JSON.parse(output);
    expect([failed, kinds]).toEqual([{ name: 'GpuError', kind: 'out-of-memory' }, ['out-of-memory']]);
    expect([mean(before) > 0.4, most(gaps(after, before)) < 0.02]).toEqual([true, true]);
  });
}

describe('over many cycles, GPU bytes and the heap return', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // CYCLES=1000 is the full soak, for a graphics card: its long play has 100,000 frames.
  const cycles = Number(process.env.CYCLES ?? 20);

  async function expectNoLeak(world, cycle, spareBytes = 0) {
    const renderer = await view(world, 8, 8, { quality: 'low' });
    const levelAfter = async (count) => {
      for (let i = 0; i < count; i++) await cycle(renderer, i).then(() => renderer.timings());
      renderer.draw();
      await renderer.read('color');
      collect();
      return { gpu: renderer.memory(), heap: process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers };
    };
    const [warm, later] = [await levelAfter(10), await levelAfter(cycles)];
    expect(Math.abs(later.gpu - warm.gpu)).toBeLessThanOrEqual(spareBytes);
    expect(later.heap - warm.heap).toBeLessThan(3e6);
  }

  test('of spawning and removing every component', () => {
    const world = worldOf(camera(3));
    const own = ['Transform', 'Parent', 'Seed', 'Model', 'ModelNode', 'Daytime', 'Body'];
    const names = Object.keys(schemas).filter(
      (name) => !own.includes(name) && (!schemas[name].managed || name === 'SkyProbe'),
    );
    return expectNoLeak(world, async (renderer, i) => {
      const along = { Sun: { Daytime: {} }, Buoyant: { Body: {} }, Mesh: { Parent: { entity: world.ids[0] } } };
      const entities = names.map((name) => spawn(world.env, { [name]: {}, Transform: { z: -5 }, ...along[name] }));
      world.env.step(0.02);
      renderer.draw(i);
      for (const entity of entities) removeEntity(world.env.world, entity);
      expect(world.errors).toEqual([]);
    });
  });

  test('of a long play, with a boat under way in changing weather', () => {
    const world = seascape({ Mesh: {}, Buoyant: {}, Body: { thrustZ: -900 }, Transform: { z: -5 } });
    let frames = 0;
    // The list of the hull's wet parts keeps the most room that it has needed.
    return expectNoLeak(
      world,
      async (renderer, i) => {
        if (i % 10 === 0) world.env.setWeather(i % 20 ? 'broken' : 'fair', { over: 1 });
        for (let frame = 0; frame < cycles / 10; frame++) {
          world.env.step(1 / 60);
          renderer.draw(++frames / 60);
        }
      },
      4096,
    );
  });

  test('of resizing and changing tier', () =>
    expectNoLeak(seascape(), async (renderer, i) => {
      renderer.resize(8 + (i % 5), 12 - (i % 5));
      renderer.setQuality(i % 2 ? 'low' : 'medium');
      renderer.draw(i);
    }));

  test('of loading and unloading a model', async () => {
    const [world, bytes] = [worldOf(camera(0, 0, 0, 55, { z: 3 }), sun(30)), await glb()];
    await expectNoLeak(world, async (renderer) => {
      const root = await loadGltf(world.env, bytes);
      renderer.draw();
      unloadModel(world.env, modelOf(world.env, root));
    });
  });
});

test('noise and meshes that failed are made again after a resize', async () => {
  const own = await requestDevice();
  onTestFinished(() => own.destroy());
  const world = worldOf(camera(2), sun(30), { Mesh: {}, Transform: { y: 2, z: -4 } }, { CloudLayer: {} });
  let spoil = true;
  for (const method of ['createTexture', 'createBuffer']) {
    const real = own[method].bind(own);
    own[method] = (given) =>
      real(spoil && ['weather map', 'vertices'].includes(given.label) ? { ...given, usage: 0 } : given);
  }
  const errors = [];
  const options = { device: own, width: 8, height: 8, quality: 'low', onError: (error) => errors.push(error.kind) };
  const renderer = await createRenderer(world.env, options);
  renderer.render();
  await vi.waitFor(() => expect(errors).toEqual(['validation']), 60_000);
  spoil = false;
  renderer.resize(9, 9);
  renderer.render();
  expect(centre(await renderer.read('distance'))[0]).toBeCloseTo(3.5, 2);
  expect(errors).toEqual(['validation']);
});

test('after a pause, a jump of days and time run backwards, the picture is that of a new renderer', async () => {
  const world = seascape({ CloudLayer: { coverage: 0.3 } }, { Buoyant: {}, Body: {}, Transform: { z: -9 } });
  const options = { quality: 'low', antialias: true };
  const renderer = await view(world, 24, 16, options);
  for (const time of [0, 0, 0.02, 3e5, 3e5 - 0.02, 3e5 - 0.04, -50, 7]) renderer.draw(time);
  renderer.draw(7, 6);
  const fresh = await view(world, 24, 16, options);
  fresh.draw(7, 6);
  for (const name of ['color', 'radiance'])
    expectWithin(mean(luminances(await renderer.read(name))), mean(luminances(await fresh.read(name))), 0.03);
});

test.each([
  ['NaN', 0x7e00],
  ['infinity', 0x7c00],
])("one frame of %s from a game's own pass leaves nothing behind", async (_, half) => {
  const world = seascape({ Mesh: {}, Transform: { y: 3, z: -2 } });
  const buffer = device.createBuffer({ size: 256 * 8, usage: BufferUsage.copySrc | BufferUsage.copyDst });
  device.queue.writeBuffer(buffer, 0, new Uint16Array(1024).fill(half));
  function draw(frame, scene) {
    const prepared = prepareStage(frame, scene);
    const lit = opaqueStage(frame, scene, prepared);
    const composed = environmentStage(frame, prepared, lit);
    if (frame.index === 2)
      frame.commands.encoder.copyBufferToTexture({ buffer, bytesPerRow: 256 }, composed.radiance.image, [16, 8]);
    return { ...prepared, ...lit, ...composed, ...finishStage(frame, composed) };
  }
  const options = { quality: 'low', antialias: true };
  const pictures = [];
  for (const renderer of [await view(world, 16, 16, options), await view(world, 16, 16, { ...options, draw })]) {
    // Infinity is a flash, from which the eye takes a moment to recover.
    for (const time of [0.01, 0.02, ...range(6, (i) => 0.2 + 0.2 * i)]) renderer.draw(time);
    pictures.push((await renderer.read('color')).data);
  }
  expect(mean(gaps(...pictures))).toBeLessThan(0.03);
});

test('a bad value and a wild one, each for a frame, leave nothing in foam, wakes or exposure', async () => {
  const play = async (spoil) => {
    const world = seascape({ Mesh: {}, Buoyant: {}, Transform: { z: -6 } });
    const renderer = await view(world, 24, 16, { quality: 'low', antialias: true });
    const { x } = world.Transform;
    for (let frame = 1; frame <= 12; frame++) {
      x[world.ids[4]] = spoil[frame] ?? 0.1 * frame;
      renderer.draw(frame / 10);
    }
    return Promise.all(['color', 'foam', 'normal'].map(async (name) => (await renderer.read(name)).data));
  };
  const [clean, spoilt] = [await play({}), await play({ 2: NaN, 4: 1e9 })];
  clean.forEach((data, i) => expect(mean(gaps(data, spoilt[i]))).toBeLessThan(0.02));
});

test('a picture may be 1×1 or one pixel wide, and a canvas too large for the device shrinks in proportion', async () => {
  const renderer = await view(seascape({ CloudLayer: {} }), 1, 1, { quality: 'low', antialias: true });
  for (const size of [
    [1, 1],
    [1, 37],
    [37, 1],
  ]) {
    renderer.resize(...size);
    renderer.draw(0, 2);
    expect(luminances(await renderer.read('color')).every((value) => value > 0.02 && value <= 1)).toBe(true);
  }
  expect(fitCanvas({ width: 32_768, height: 4000 }, device)).toEqual([8192, 1000]);
});

test('two renderers of one world each have their own camera, and one outlives the other', async () => {
  const world = worldOf(camera(5, 0, -90), camera(50, 0, -90), { Water: {} });
  const [low, high] = [await view(world, 5, 5), await view(world, 5, 5, { camera: world.ids[1] })];
  expect(centre(await low.read('distance'))[0]).toBeCloseTo(5, 1);
  low.destroy();
  high.draw(1);
  expect(centre(await high.read('distance'))[0]).toBeCloseTo(50, 1);
});

test("the simulation's systems run in a bitECS pipe", () => {
  const { env, ids, Transform } = worldOf({ Buoyant: {}, Body: {}, Transform: { y: 100 } });
  pipe(
    bodySystem(() => 0.5),
    environmentSystem(() => 0.5),
  )(env.world);
  expect(env.scene.time).toBe(0.5);
  expectWithin(100 - Transform.y[ids[0]], 0.5 * 9.81 * 0.5 ** 2, 0.1);
});

describe('a budget', () => {
  const TIER_COSTS = { high: 1, medium: 0.7, low: 0.5 };
  /** The cost of each reading, on a card whose costs differ from what the governor assumes. */
  function play(load, readings) {
    const governor = new Governor(10, 'high');
    return range(readings, (i) => {
      const { quality, scale } = governor.choice;
      const cost = load(i) * TIER_COSTS[quality] * scale ** 2;
      governor.hear(cost * (1 + 0.05 * Math.sin(i * i)));
      return cost;
    });
  }
  const changes = (costs) => costs.filter((cost, i) => i > 0 && cost !== costs[i - 1]).length;

  test.each([11, 14, 19, 24, 37, 60, 120])('is held without pumping where the best costs %d ms', (load) => {
    const costs = play(() => load, 3000);
    expect(costs.slice(30).filter((cost) => cost > 10.5).length).toBeLessThan(30);
    expect(changes(costs.slice(30))).toBeLessThanOrEqual(8);
    expect(costs.at(-1)).toBeGreaterThan(3);
  });

  test('lets a hitch pass, and climbs back when the load goes', () => {
    expect(new Set(play((i) => (i % 20 < 2 ? 80 : 8), 200))).toEqual(new Set([8, 80]));
    expect(play((i) => (i < 100 ? 60 : 5), 300).at(-1)).toBe(5);
  });

  test('that cannot be met takes a renderer to its lowest rung, at the same size', async () => {
    const { env } = worldOf(camera(3));
    const renderer = await createRenderer(env, { device, width: 20, height: 20, budget: 0.01 });
    for (let i = 0; i < 70; i++) await (renderer.render(), renderer.timings());
    expect([renderer.quality, renderer.renderScale, (await renderer.read('color')).width]).toEqual(['low', 0.35, 20]);
    renderer.destroy();
  });
});
