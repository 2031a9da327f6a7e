/** The little of a browser that three.js and Babylon need, on a device of ours. */
import type { Pixels } from 'tidelight';
import { globals } from 'webgpu';
import type { Stage } from './contender.ts';
import { readTexture } from './pictures.ts';

const FORMAT = 'rgba8unorm';

/** Makes `navigator.gpu` lend this device, so that no peer can pick another adapter. */
export function imitateBrowser(device: GPUDevice): void {
  const adapter = {
    features: new Set(device.features),
    limits: device.limits,
    info: device.adapterInfo,
    requestDevice: async () => device,
  };
  // Dawn's feature sets lack it, and Babylon calls it.
  device.features.forEach = adapter.features.forEach.bind(adapter.features);
  const gpu = { requestAdapter: async () => adapter, getPreferredCanvasFormat: () => FORMAT };
  Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' }, configurable: true });
  // The benchmark draws each frame itself, so no animation frame ever comes.
  Object.assign(globalThis, globals, { self: globalThis, requestAnimationFrame: () => 0, cancelAnimationFrame() {} });
}

/** A canvas whose context hands out an ordinary texture, and a way to read that. */
export function headlessCanvas({ device, width, height }: Stage): {
  canvas: HTMLCanvasElement;
  picture: () => Promise<Pixels>;
} {
  let texture: GPUTexture;
  const context = {
    configure({ format, usage = GPUTextureUsage.RENDER_ATTACHMENT }: GPUCanvasConfiguration): void {
      texture = device.createTexture({ size: [width, height], format, usage: usage | GPUTextureUsage.COPY_SRC });
    },
    unconfigure() {},
    getCurrentTexture: () => texture,
  };
  const canvas = Object.assign(new EventTarget(), { width, height, style: {}, getContext: () => context });
  return { canvas: canvas as unknown as HTMLCanvasElement, picture: () => readTexture(device, texture) };
}
