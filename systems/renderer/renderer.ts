/** Draws a world, frame after frame, to a canvas or to a texture. */
import { TidelightError } from '../../engine/errors.ts';
import { openDevice } from '../../engine/gpu/device.ts';
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { acquireDeviceScope } from '../../engine/gpu/pipelines.ts';
import { ReadbackPool } from '../../engine/gpu/readback.ts';
import { Scope, type Size } from '../../engine/gpu/scope.ts';
import { PassTimer, type GpuTimes } from '../../engine/gpu/timer.ts';
import { kernels } from '../../shaders/generated/kernels.ts';
import { ViewScope, type Frame } from '../contracts/frame.ts';
import { tiers, type Quality } from '../contracts/quality.ts';
import type { CameraSnapshot, Scene } from '../contracts/scene.ts';
import type { Drawn } from '../contracts/stages.ts';
import { drawFrame } from '../frame.ts';
import { PICTURE_FORMAT } from '../post/tonemap.ts';
import type { Env } from '../simulation/env.ts';
import { beginFrame } from './begin-frame.ts';
import { readView, type Pixels, type ReadName } from './read.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export type RendererOptions = (
  | { readonly canvas: Canvas; readonly device?: GPUDevice }
  | { readonly canvas?: undefined; readonly device: GPUDevice; readonly width: number; readonly height: number }
) & {
  /** The camera's entity. By default, the first that got a `Camera`. */
  readonly camera?: number;
  /** `high` by default. */
  readonly quality?: Quality;
  /** `false` also stops the jitter. On by default in `medium` and `high`. */
  readonly antialias?: boolean;
  /** From 0.25 to 1, the default: the share of each side that is drawn. Antialiasing fills in the rest. */
  readonly renderScale?: number;
  /** `false` drops bloom and ambient occlusion. */
  readonly effects?: boolean;
  /** The game's own composition of the stages, in place of `drawFrame`. */
  readonly draw?: (frame: Frame, scene: Scene) => Drawn;
};

export interface Timings extends GpuTimes {
  /** Milliseconds that the last `render` took on the CPU. */
  readonly cpu: number;
}

export interface Renderer {
  readonly device: GPUDevice;
  /** Draws the world as of its last update. It never waits for the GPU. */
  render(): void;
  /** Sets the size in pixels, of the canvas too. Nothing is drawn while either side is 0. */
  resize(width: number, height: number): void;
  /** The times of the last frame. */
  timings(): Promise<Timings>;
  /** The bytes held on the GPU, with those that the device's renderers share. */
  memory(): number;
  /** One view of the last frame. */
  read(name: ReadName, options?: { readonly mip?: number }): Promise<Pixels>;
  /** Frees everything, and the device too unless it was lent. It may be called twice. */
  destroy(): void;
}

/** Nothing if the camera has a bad value, which has been reported already. */
function chooseCamera({ cameras }: Scene, wanted: number | undefined): CameraSnapshot | undefined {
  const [entity] = wanted === undefined ? cameras.keys() : [wanted];
  if (cameras.has(entity)) return cameras.get(entity);
  const which = wanted === undefined ? 'The world has no camera' : `Entity ${wanted} is no camera`;
  throw new TidelightError(`${which}: add a Camera component, then call env.update.`);
}

function checkArguments(env: Env, options: RendererOptions): void {
  if (!env?.components) throw new TidelightError('createRenderer takes the Env that install(world) returns.');
  if (options?.device ? !options.device.queue : !options?.canvas) {
    throw new TidelightError('createRenderer needs a canvas, or a GPUDevice with a width and height.');
  }
  if (options.quality !== undefined && !Object.hasOwn(tiers, options.quality)) {
    throw new TidelightError(
      `There is no quality "${options.quality}". The tiers are ${Object.keys(tiers).join(', ')}.`,
    );
  }
  const { renderScale = 1 } = options;
  if (!(renderScale >= 0.25 && renderScale <= 1))
    throw new TidelightError(`renderScale is ${renderScale}, but must be from 0.25 to 1.`);
}

function checkedSize(device: GPUDevice, width: number, height: number): Size {
  const most = device.limits.maxTextureDimension2D;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 0 && side <= most)) {
    throw new TidelightError(
      `The size is ${width}×${height}, but each side must be a whole number from 0 to ${most} pixels.`,
    );
  }
  return [width, height];
}

function contextOf(canvas: Canvas, device: GPUDevice): GPUCanvasContext {
  const context = canvas.getContext('webgpu') as GPUCanvasContext | null;
  if (!context) throw new TidelightError('This canvas cannot use WebGPU: it already has a context of another kind.');
  context.configure({
    device,
    format: PICTURE_FORMAT,
    usage: TextureUsage.copyDst | TextureUsage.attachment,
    alphaMode: 'opaque',
  });
  return context;
}

export async function createRenderer(env: Env, options: RendererOptions): Promise<Renderer> {
  checkArguments(env, options);
  const { canvas, quality = 'high', effects = true, renderScale = 1, draw = drawFrame } = options;
  const gpu = options.device ?? (await openDevice(globalThis.navigator?.gpu, 'check that hardware acceleration is on'));
  const tier = tiers[quality];
  const antialias = tier.temporal && (options.antialias ?? tier.antialias);
  const newView = ({ width, height }: { width: number; height: number }): ViewScope => {
    const outputSize = checkedSize(gpu, width, height);
    const size: Size = renderScale < 1 ? [Math.ceil(width * renderScale), Math.ceil(height * renderScale)] : outputSize;
    return new ViewScope(gpu, { size, outputSize, tier, antialias, effects });
  };

  let view = newView(options.canvas ? options.canvas : options);
  const context = canvas && contextOf(canvas, gpu);
  const device = acquireDeviceScope(gpu);
  const own = new Scope(gpu);
  const timer = new PassTimer(own);
  const readbacks = new ReadbackPool(own);
  let last: { frame: Frame; drawn: Drawn } | undefined;
  let cpu = 0;
  let destroyed = false;

  function alive(): void {
    if (destroyed) throw new TidelightError('This renderer has been destroyed.');
  }

  function resize(width: number, height: number): void {
    alive();
    if (width === view.settings.outputSize[0] && height === view.settings.outputSize[1]) return;
    const next = newView({ width, height });
    view.destroy();
    [view, last] = [next, undefined];
    if (canvas) Object.assign(canvas, { width, height });
  }

  function render(): void {
    const start = performance.now();
    alive();
    if (canvas) resize(canvas.width, canvas.height);
    const { scene } = env;
    const camera = chooseCamera(scene, options.camera);
    if (!camera || view.settings.size.includes(0)) return;
    const frame = beginFrame(device.scope, view, timer, scene, camera);
    const drawn = draw(frame, scene);
    const { encoder } = frame.commands;
    if (context)
      encoder.copyTextureToTexture({ texture: drawn.picture.image.texture }, { texture: context.getCurrentTexture() }, [
        frame.outputSize[0],
        frame.outputSize[1],
      ]);
    const { probes, buffer } = drawn.readings;
    const collect = probes.length > 0 ? readbacks.request(encoder, buffer, 16 * probes.length) : undefined;
    gpu.queue.submit([encoder.finish()]);
    collect?.((bytes) => env.fillProbes(probes, new Float32Array(bytes)));
    last = { frame, drawn };
    cpu = performance.now() - start;
  }

  await device.scope.compile(kernels);
  return {
    device: gpu,
    render,
    resize,
    async timings() {
      alive();
      return { cpu, ...(await timer.read()) };
    },
    memory: () => (destroyed ? 0 : device.scope.bytes + own.bytes + view.bytes),
    async read(name, { mip = 0 } = {}) {
      alive();
      if (!last) throw new TidelightError('There is no frame to read: call render first.');
      return readView(last.frame, last.drawn, name, mip);
    },
    destroy() {
      if (destroyed) return;
      destroyed = true;
      last = undefined;
      view.destroy();
      own.destroy();
      device.release();
      context?.unconfigure();
      if (!options.device) gpu.destroy();
    },
  };
}
