import { vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { createThreeHost } from 'tidelight/three';
import { expect, onTestFinished, test } from 'vitest';
import { headlessCanvas } from '../../../demos/peers/headless.ts';
import { device, view } from '../../support/gpu.ts';
import { watchErrors } from '../../support/hosting.ts';
import { centre, expectWithin, gaps, luminance, most, pixel } from '../../support/numbers.ts';
import { camera, spawn, sun, worldOf } from '../../support/world.ts';

Object.assign(globalThis, { self: globalThis, requestAnimationFrame: () => 0, cancelAnimationFrame() {} });
globalThis.navigator ??= {};
navigator.gpu ??= { getPreferredCanvasFormat: () => 'rgba8unorm' };

function panel(material, [x, y, z], size = 4) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(size, size), material);
  mesh.position.set(x, y, z);
  return mesh;
}

async function hosted(world, meshes, options = {}, settings = {}) {
  const { canvas, picture } = headlessCanvas({ device, width: 32, height: 32 });
  const renderer = new THREE.WebGPURenderer({ canvas, device, ...settings });
  const [scene, eye] = [new THREE.Scene().add(...meshes), new THREE.PerspectiveCamera(55, 1, 0.1, 1e4)];
  eye.position.y = 2;
  const host = await createThreeHost(world.env, {
    renderer,
    scene,
    antialias: false,
    onError: watchErrors(),
    ...options,
  });
  onTestFinished(() => host.destroy());
  const draw = () => {
    // No animation frame comes under Node, and three updates some things only once in each.
    renderer._nodes.nodeFrame.update();
    world.env.update(0);
    host.render(eye);
    return host.read('radiance');
  };
  return { host, renderer, scene, draw, picture };
}

test.each([false, true])(
  "three's materials are lit as our own are, and go dark under cloud (reversed depth: %s)",
  async (reversedDepthBuffer) => {
    const world = worldOf(camera(2), sun(30), { CloudShadow: { floor: 0 } });
    const grey = new THREE.MeshStandardMaterial({ color: new THREE.Color(0.5, 0.5, 0.5), roughness: 1 });
    const { host, draw, picture } = await hosted(
      world,
      [panel(grey, [9, 2, -20]), panel(grey, [0, 2, -10])],
      {},
      { reversedDepthBuffer },
    );
    const sunny = centre(await draw());
    expect(centre(await host.read('distance'))[0]).toBeCloseTo(10, 1);
    expect(most(gaps((await picture()).data, (await host.read('color')).data))).toBeLessThan(0.005);

    spawn(world.env, { Mesh: { geometry: 3 }, Material: { roughness: 1 }, Transform: { y: 2, z: -10, sx: 4, sy: 4 } });
    world.env.update(0);
    const own = await view(world, 32, 32, { effects: false });
    expectWithin(luminance(sunny), luminance(centre(await own.read('radiance'))), 0.06);
    spawn(world.env, { CloudLayer: { coverage: 1 } });
    const shaded = centre(await draw());
    own.draw(0, 6);
    expect(luminance(shaded)).toBeLessThan(0.3 * luminance(sunny));
    expectWithin(luminance(shaded), luminance(centre(await own.read('radiance'))), 0.1);
  },
);

test('a mesh that was out of sight while the maps were replaced is lit by the new ones', async () => {
  const world = worldOf(sun(30), { CloudShadow: { floor: 0 } });
  const [seen, away] = [0, 9].map((x) => panel(new THREE.MeshStandardMaterial({ roughness: 1 }), [x, 2, -20]));
  const { host, draw } = await hosted(world, [seen, away], { quality: 'low' });
  await draw();
  away.visible = false;
  host.setQuality('medium');
  spawn(world.env, { CloudLayer: { coverage: 1 } });
  await draw();
  away.visible = true;
  const image = await draw();
  expectWithin(luminance(pixel(image, 29, 16)), luminance(centre(image)), 0.1);
});

test("three's transparent things come in order with its opaque ones, the water and the clouds", async () => {
  const red = (transparent) => new THREE.MeshBasicMaterial({ color: 0xff0000, transparent, opacity: 0.5 });
  const glass = panel(red(true), [0, 0, -10], 10);
  const world = worldOf({ Water: { turbidity: 100 } });
  const { draw } = await hosted(world, [glass, panel(new THREE.MeshBasicMaterial({ color: 0 }), [1.3, 2.5, -5], 1)], {
    luminance: 1000,
  });
  const image = await draw();
  expectWithin(pixel(image, 12, 12)[0], 500, 0.02);
  // Behind the black panel, and deep in the water.
  expect([pixel(image, 24, 12)[0] < 1, pixel(image, 12, 29)[0] < 5]).toEqual([true, true]);
  spawn(world.env, { CloudLayer: { base: 0, top: 3000, coverage: 1, type: 0, density: 0.3 } });
  glass.position.set(0, 600, -2000);
  glass.scale.setScalar(100);
  expect(pixel(await draw(), 16, 6)[0]).toBeLessThan(10);
});

test("with hdr, three's own post-processing gets exposed linear light, and destroy gives the scene back", async () => {
  const { host, renderer, scene, draw, picture } = await hosted(worldOf(sun(40)), [new THREE.Object3D()], {
    hdr: true,
  });
  await draw();
  new THREE.RenderPipeline(renderer, vec4(host.output.rgb.mul(0.25), 1)).render();
  const linear = pixel(await host.read('color'), 16, 4)[2];
  expectWithin(pixel(await picture(), 16, 4)[2], 1.055 * (0.25 * linear) ** (1 / 2.4) - 0.055, 0.03);
  host.destroy();
  expect([scene.children.length, scene.environmentNode ?? undefined, scene.fogNode ?? undefined]).toEqual([
    1,
    undefined,
    undefined,
  ]);
});
