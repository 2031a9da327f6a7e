/** tidelight's sea and sky in a game that is written on WebGPU itself. */
import { addEntity, createWorld, set } from 'bitecs';
import { install, type Quality } from 'tidelight';
import { createPillars } from './pillars.ts';

const canvas = document.querySelector('canvas')!;
const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const context = canvas.getContext('webgpu') as unknown as GPUCanvasContext;
context.configure({
  device,
  format: 'rgba8unorm',
  usage: GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
});

const world = createWorld();
const env = install(world, { seed: 7 });
const { CloudLayer, Sun, Water, Wind } = env.components;
addEntity(world, Water, set(Wind, { speed: 5 }));
addEntity(world, set(Sun, { elevation: 42, azimuth: 150 }), set(CloudLayer, { coverage: 0.22 }));
const quality = (new URLSearchParams(location.search).get('quality') ?? 'high') as Quality;
const draw = await createPillars(env, { device, quality });

// For the browser's console.
Object.assign(globalThis, { env });

requestAnimationFrame(function frame(ms) {
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  env.update(ms / 1000);
  const encoder = device.createCommandEncoder();
  const texture = draw(encoder, width, height, {
    position: [0, 3, 0],
    rotation: [0, 0, 0, 1],
    fovY: 55,
    near: 0.1,
    far: 1000,
  });
  if (texture) encoder.copyTextureToTexture({ texture }, { texture: context.getCurrentTexture() }, [width, height]);
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(frame);
});
