import { removeEntity } from 'bitecs';
import fc from 'fast-check';
import {
  createHost,
  createRenderer,
  drawFrame,
  drawIntoGBuffer,
  install,
  loadScene,
  opaqueStage,
  prepareStage,
  readNames,
  saveScene,
  schemas,
  tiers,
} from 'tidelight';
import { loadGltf } from 'tidelight/gltf';
import { requestDevice } from 'tidelight/node';
import { createThreeHost } from 'tidelight/three';
import { describe, expect, test, vi } from 'vitest';
import { scenes } from '../../../demos/scenes/index.ts';
import { openScene } from '../../../demos/scenes/scene.ts';
import { device, view } from '../../support/gpu.ts';
import { centre, expectWithin, least, luminances, mean, most } from '../../support/numbers.ts';
import { camera, facing, ground, spawn, sun, worldOf } from '../../support/world.ts';

async function expectNoBadPixel(renderer, names = ['radiance', 'normal', 'cloudShadow', 'cloudTransmittance', 'foam']) {
  for (const name of names) expect((await renderer.read(name)).data.every(Number.isFinite), name).toBe(true);
  expect((await renderer.read('distance')).data.every((value) => value > 0)).toBe(true);
}

describe('pictures', () => {
  const tiersFor = (name) => (['ocean', 'lights'].includes(name) ? Object.keys(tiers) : ['low']);
  const cases = Object.keys(scenes).flatMap((name) => tiersFor(name).map((quality) => [name, quality]));
  test.each(cases)('%s at %s has contrast, and no NaN or infinity', async (name, quality) => {
    const open = openScene(scenes[name]);
    open.advance(1);
    const renderer = await view(open, 63, 35, { antialias: undefined, ...scenes[name].options, quality });
    if (quality !== 'reference') renderer.draw(1.02, 2);
    await expectNoBadPixel(renderer);
    // Stores clamp, which turns NaN into black.
    expect(least(luminances(await renderer.read('radiance')))).toBeGreaterThan(0);
    const shown = luminances(await renderer.read('color'));
    expect(most(shown) - least(shown)).toBeGreaterThan(0.3);
  });

  const [sea, box] = [{ Water: {} }, { Mesh: {}, Material: { twoSided: 1 }, Transform: { y: 2, sx: 3, sy: 3, sz: 3 } }];
  const windy = [sea, { Wind: {} }];
  test.each([
    ['the sun at the zenith, seen from straight below', camera(2, 0, 90), sun(90), sea],
    ['the sun at the nadir', camera(2), sun(-90), ...windy],
    ['the sun on the horizon', camera(2), sun(0, 0), ...windy],
    ['a camera at the waterline of a dead calm', camera(0), sun(30), sea, { Wind: { speed: 0 } }],
    ['a camera inside a mesh', camera(2), sun(30), box, ...windy],
    ['a camera inside lamps', { ...camera(2), PointLight: { shadow: 1 }, SpotLight: { shadow: 1 } }, box, ...windy],
    ['lamps on a surface', camera(2, 0, -90), ground(), { PointLight: {}, SpotLight: {} }, sea],
    [
      'things of no size',
      camera(2),
      sun(30),
      sea,
      {
        Mesh: {},
        Buoyant: {},
        Body: {},
        SpotLight: {},
        WaterExclusion: {},
        Transform: { z: -3, sx: 0, sy: 0, sz: 0, qw: 0 },
      },
    ],
    ['a camera in a layer 1 m thick', camera(500.5), sun(30), { CloudLayer: { base: 500, top: 501, coverage: 1 } }],
  ])('%s has no bad pixel', async (_, ...entities) => {
    const world = worldOf(...entities);
    const renderer = await view(world, 15, 9, { quality: 'low', antialias: true });
    world.env.step(0.1);
    renderer.draw(0.1);
    await expectNoBadPixel(renderer, [
      'color',
      'radiance',
      'normal',
      'motion',
      'cloudShadow',
      'cloudTransmittance',
      'foam',
    ]);
    expect(world.errors).toEqual([]);
  });

  test('no world within the schemas has a bad pixel', async () => {
    const value = ({ kind, min, max, integer, default: usual }) =>
      kind !== 'number'
        ? fc.constant(usual)
        : fc.oneof(
            fc.constantFrom(min, max, usual, usual),
            integer ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }),
          );
    const values = (name) =>
      fc
        .record(Object.fromEntries(Object.entries(schemas[name].fields).map(([key, field]) => [key, value(field)])))
        .filter((chosen) => !schemas[name].rule?.broken(chosen));
    const entity = (...names) => fc.record(Object.fromEntries(names.map((name) => [name, values(name)])));
    const eye = fc.tuple(
      fc.constantFrom(0, 0.01, -3, 5, 1500, 2e4, 1e5, 1e6),
      fc.constantFrom(-90, -20, 0, 20, 90),
      values('Camera'),
    );
    const parts = [
      ['Sun'],
      ['Atmosphere'],
      ['Wind'],
      ['Water'],
      ['Wave'],
      ['Swell'],
      ['Seabed'],
      ['CloudLayer'],
      ['CloudShadow'],
      ['Storm'],
      ['Clearing'],
      ['Mesh', 'Material'],
      ['Mesh', 'Transform'],
      ['PointLight', 'Transform'],
      ['PointLight'],
      ['SpotLight'],
      ['Buoyant', 'Body'],
      ['WaterExclusion'],
      ['SkyProbe'],
      ['Mesh', 'Material', 'Textures'],
    ];
    const sound = async ([y, pitch, Camera], entities) => {
      const world = worldOf({ ...camera(y, 0, pitch), Camera }, ...entities);
      const renderer = await view(world, 15, 9, {
        quality: 'low',
        antialias: true,
      });
      world.env.step(0.1);
      renderer.draw(0.1);
      await expectNoBadPixel(renderer);
      renderer.destroy();
    };
    await fc.assert(fc.asyncProperty(eye, fc.tuple(...parts.map((names) => entity(...names))), sound), {
      seed: 4,
      numRuns: 40,
      endOnFailure: true,
    });
  });
});

describe('the renderer', () => {
  test('keeps its exposure, wakes and maps through a resize, and the first two through a change of tier', async () => {
    const world = worldOf(camera(5), sun(30), { Water: {} }, { CloudLayer: {} });
    const renderer = await view(world, 16, 9, { quality: 'low' });
    const shown = async () => mean((await renderer.read('color')).data);
    const day = await shown();
    // Looking down at dark water, the eye takes a second to adapt.
    world.env.water.splash(0, -3, { radius: 1 });
    for (let i = 1; i <= 4; i++) {
      for (const [name, value] of Object.entries(facing(0, -20 * i))) world.Transform[name][world.ids[0]] = value;
      renderer.draw(i / 1000);
    }
    const unadapted = await shown();
    expect(unadapted).toBeLessThan(0.9 * day);
    renderer.resize(18, 10);
    renderer.draw(0.005);
    const passes = await renderer.passes();
    expect(passes.filter((name) => /air tables|cloud shadow|normal map|calibration|wakes/.test(name))).toEqual([
      'water wakes',
    ]);
    expectWithin(await shown(), unadapted, 0.03);
    renderer.setQuality('medium');
    renderer.draw(0.006);
    expect(await renderer.passes()).toEqual(expect.arrayContaining(['water wakes', 'cloud shadow']));
    expectWithin(await shown(), unadapted, 0.03);
  });

  test('draws a bare sky as it does for a game that may add to it, without haze or sky light', async () => {
    const world = worldOf(camera(300), sun(20));
    const [bare, shared] = [await view(world, 16, 9, { draw: undefined }), await view(world, 16, 9)];
    expect((await bare.read('radiance')).data).toEqual((await shared.read('radiance')).data);
    const skipped = await bare.passes();
    expect((await shared.passes()).filter((name) => !skipped.includes(name))).toEqual(['sky light', 'haze']);
  });

  test('reads every view at its size, through a resize', async () => {
    const renderer = await view(worldOf(camera(5), sun(30), { Water: {} }));
    renderer.resize(0, 0);
    renderer.render();
    await expect(renderer.read('color')).rejects.toThrow('call render first');
    renderer.resize(21, 13);
    renderer.render();
    const shapes = await Promise.all(
      readNames.map(async (name) => {
        const { width, height, channels, data } = await renderer.read(name);
        expect(data.length).toBe(width * height * channels);
        return `${width}×${height}×${channels}`;
      }),
    );
    expect(shapes).toEqual([
      '21×13×4',
      '21×13×3',
      '21×13×1',
      '21×13×3',
      '21×13×2',
      '21×13×1',
      '21×13×1',
      '21×13×1',
      '512×512×4',
    ]);
  });

  test('times each pass within the frame', async () => {
    const { cpu, gpu, passes } = await (
      await view(worldOf(camera(5), sun(30), { Water: {} }, { CloudLayer: {} }))
    ).timings();
    expect(Object.keys(passes)).toEqual(
      expect.arrayContaining(['cloud shadow', 'clouds', 'sky', 'water shading', 'tone map']),
    );
    expect([cpu > 0, least(Object.values(passes)) >= 0, most(Object.values(passes)) <= gpu]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('counts what it holds, makes nothing new in a steady frame, and frees it all', async () => {
    const own = await requestDevice();
    const live = new Set();
    for (const method of ['createBuffer', 'createTexture']) {
      const create = own[method].bind(own);
      own[method] = (descriptor) => {
        const made = create(descriptor);
        const destroy = made.destroy.bind(made);
        live.add(made);
        return Object.assign(made, { destroy: () => (live.delete(made), destroy()) });
      };
    }
    const { env, ids } = worldOf(
      camera(5),
      sun(30),
      { Water: {} },
      { Mesh: {}, Material: { emission: 1 }, PointLight: {}, Transform: { y: 5, z: -5 } },
    );
    const renderer = await createRenderer(env, { device: own, width: 64, height: 64, quality: 'medium' });
    const drawAt = (side) => {
      renderer.resize(side, side);
      for (let i = 0; i < 3; i++) {
        env.components.Transform.x[ids[3]] = i;
        env.update(0);
        renderer.render();
      }
      return renderer.memory();
    };
    const [small, large, again] = [64, 128, 64].map(drawAt);
    expect(again).toBe(small);
    expect((large - small) / (128 ** 2 - 64 ** 2)).toBeGreaterThan(60);
    const [groups, count] = [vi.spyOn(own, 'createBindGroup'), live.size];
    drawAt(64);
    expect([groups.mock.calls.length, live.size]).toEqual([0, count]);
    await renderer.read('color');
    renderer.destroy();
    renderer.destroy();
    expect([live.size, renderer.memory()]).toEqual([0, 0]);
    expect(() => renderer.render()).toThrow('destroyed');
    own.destroy();
  });

  test('keeps its last picture while its camera is faulty, and goes on once that is mended', async () => {
    const world = worldOf(camera(5, 0, -90), camera(50, 0, -90), { Water: {} });
    const renderer = await view(world, 9, 9);
    const height = async (y) => {
      world.Transform.y[world.ids[0]] = y;
      renderer.draw();
      return Math.round(centre(await renderer.read('distance'))[0]);
    };
    expect([await height(NaN), await height(8), world.errors.length]).toEqual([5, 8, 1]);
  });

  test("draws the right picture after a frame in which the game's own pass threw", async () => {
    const world = worldOf(camera(5), sun(30));
    let failing = false;
    const fail = () => {
      throw new Error('not loaded yet');
    };
    const draw = (frame, scene) =>
      failing
        ? opaqueStage(frame, scene, prepareStage(frame, scene), (gbuffer) => drawIntoGBuffer(frame, gbuffer, fail))
        : drawFrame(frame, scene);
    const renderer = await view(world, 9, 9, { draw });
    world.Sun.elevation[world.ids[1]] = 5;
    failing = true;
    expect(() => renderer.draw()).toThrow('not loaded yet');
    failing = false;
    renderer.draw();
    expect((await renderer.read('radiance')).data).toEqual((await (await view(world, 9, 9)).read('radiance')).data);
  });

  test('says so when there is no camera', async () => {
    const world = worldOf(camera(5));
    const renderer = await view(world, 8, 8);
    removeEntity(world.env.world, world.ids[0]);
    expect(() => renderer.draw()).toThrow('The world has no camera');
    spawn(world.env, camera(1));
    expect(() => renderer.draw()).not.toThrow();
  });

  test('says so when there is no WebGPU, or no adapter', async () => {
    const open = () => createRenderer(worldOf().env, { canvas: {} });
    vi.stubGlobal('navigator', {});
    await expect(open()).rejects.toThrow('WebGPU is not available');
    vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => null } });
    await expect(open()).rejects.toThrow('no graphics adapter');
    vi.unstubAllGlobals();
  });

  test('refuses a misspelt option, as install, the hosts, the loaders and saveScene do', async () => {
    const { env } = worldOf();
    const refusal = async (call) =>
      (
        await Promise.resolve()
          .then(call)
          .then(
            () => ({}),
            (error) => error,
          )
      ).message;
    const calls = [
      () => createRenderer(env, { device, width: 1, height: 1, antiAlias: false }),
      () => createHost(env, { device, qualty: 'low' }),
      () => createThreeHost(env, { HDR: true }),
      () => createThreeHost(env),
      () => install(env.world, { sead: 3 }),
      () => install(env.world, 3),
      () => loadGltf(env, 'ship.glb', { allowOutsides: true }),
      () => loadScene(env, '{ "version": 1 }', { src: 'bay.json' }),
      () => saveScene(env, 'bay.json'),
    ];
    expect(await Promise.all(calls.map(refusal))).toEqual(
      [
        'createRenderer has no option "antiAlias". It takes { quality, antialias,',
        'createHost has no option "qualty"',
        'createThreeHost has no option "HDR"',
        'as in { renderer, scene }',
        'install has no option "sead". It takes { seed, onError, transforms }.',
        'install has no option "3"',
        'loadGltf has no option "allowOutsides"',
        'loadScene has no option "src"',
        'saveScene has no option "bay.json"',
      ].map((text) => expect.stringContaining(text)),
    );
  });

  test('refuses a bad size, tier, view or mip', async () => {
    const world = worldOf(camera(5), { Water: {} });
    await expect(createRenderer(world.env, { device, width: 1e6, height: 2 })).rejects.toThrow('from 0 to 8192');
    await expect(createRenderer(world.env, { device, width: 2, height: 2, quality: 'ultra' })).rejects.toThrow(
      'low, medium',
    );
    await expect(createRenderer(world.env.world, { device })).rejects.toThrow('install(world) returns');
    await expect(createRenderer(world.env, { device: Promise.resolve(device) })).rejects.toThrow('a GPUDevice');
    const renderer = await view(world, 8, 8);
    await expect(renderer.read('depth')).rejects.toThrow('no view named "depth"');
    await expect(renderer.read('waterNormalMap', { mip: 10 })).rejects.toThrow('mips 0 to 9');
  });
});
