/** Adds sea, sky and clouds to the picture of an engine that draws its own meshes. */
import { checkNumber, checkOptions, GpuError, TidelightError } from '../../engine/errors.ts';
import { TextureUsage } from '../../engine/gpu/flags.ts';
import type { Vec3 } from '../../engine/physics/maths.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Opaque } from '../contracts/outputs.ts';
import type { Composed, Lit, Prepared } from '../contracts/stages.ts';
import { environmentStage, finishStage, prepareStage } from '../frame.ts';
import { blanks } from '../contracts/neutral.ts';
import { resumeFrame } from '../renderer/begin-frame.ts';
import type { Renderer } from '../renderer/renderer.ts';
import { Rig } from '../renderer/rig.ts';
import {
  checkDevice,
  checkQuality,
  checkSize,
  PICTURE_OPTIONS,
  viewSettings,
  type PictureOptions,
} from '../renderer/settings.ts';
import { checkEnv, type Env } from '../simulation/api.ts';
import { spray } from '../water/spray.ts';
import { cameraOf, depthMapping, projectionOf, usualLuminance, type HostCamera } from './camera.ts';
import { exposedLight } from './expose.ts';

export interface HostOptions extends PictureOptions {
  readonly device: GPUDevice;
  /** The cd/m² that a colour of 1 stands for. By default it follows the time of day, so that 1 is about white. */
  readonly luminance?: number;
}

export const HOST_OPTIONS = [...PICTURE_OPTIONS, 'luminance'];

/** With an encoder, work is recorded on it for the game to submit before the next `begin`. Without, it is submitted. */
export interface Recording {
  readonly encoder?: GPUCommandEncoder;
}

/** The game's opaque surfaces, each with `TEXTURE_BINDING`, the frame's size and one sample. */
export interface HostSurfaces extends Recording {
  readonly color: GPUTexture;
  readonly depth: GPUTexture;
  /** The step in uv to each pixel's last place. Without it, only the camera is taken to move. */
  readonly motion?: GPUTexture;
}

/** A frame whose light is ready for the game's opaque shaders. */
export interface HostFrame extends Prepared {
  readonly frame: Frame;
  /** From the camera's space to the clip space that the game's depth uses, with this frame's jitter. Column by column. */
  readonly projection: Float32Array;
  /** Towards the sun or the moon. */
  readonly toLight: Vec3;
  /** Adds sky, clouds, water and air to the game's surfaces. */
  compose(surfaces: HostSurfaces): HostComposition;
}

/** A frame that is ready for the game's transparent things. */
export interface HostComposition extends Prepared, Composed {
  readonly frame: Frame;
  /** `rgba16float`, to be drawn over with what `tl_see_through` returns. */
  readonly color: GPUTexture;
  /** Returns sRGB values in `rgba8unorm`; or, with `hdr`, linear `rgba16float` exposed so that middle grey is 0.18. */
  finish(options?: Recording & { readonly hdr?: boolean }): GPUTexture;
}

export interface Host extends Omit<Renderer, 'quality' | 'renderScale' | 'render' | 'resize'> {
  /** Starts a frame of the world's last update. Nothing while a side is 0 or the device is lost. */
  begin(
    view: Recording & { readonly width: number; readonly height: number; readonly camera: HostCamera },
  ): HostFrame | undefined;
}

const views = new WeakMap<GPUTexture, GPUTextureView>();

function viewOf({ size }: Frame, name: string, texture: GPUTexture): GPUTextureView {
  const isDepth = name === 'depth';
  const fits = texture?.width === size[0] && texture.height === size[1] && texture.sampleCount === 1;
  const readable =
    fits &&
    texture.usage & TextureUsage.sampled &&
    (isDepth ? /^depth/ : /(1[016]b?\d*u?float|unorm)/).test(texture.format);
  if (!readable || texture.format.startsWith('depth') !== isDepth) {
    const kind = isDepth ? 'a depth format' : 'a filterable format such as rgba16float';
    throw new TidelightError(
      `The ${name} texture must be ${size[0]}×${size[1]}, with ${kind}, one sample and TEXTURE_BINDING.`,
    );
  }
  if (!views.has(texture))
    views.set(texture, texture.createView({ aspect: isDepth ? 'depth-only' : 'all', mipLevelCount: 1 }));
  return views.get(texture)!;
}

/** The game's surfaces, in the place of the opaque stage. They have no lamps and cast no shadows on the water. */
function lentSurfaces(frame: Frame, { color, depth, motion }: HostSurfaces): Omit<Lit, 'meshes'> {
  const { image, bits, buffer, depthLayers } = frame.device.keep(blanks);
  const opaque: Opaque = {
    kind: 'opaque',
    empty: false,
    color: viewOf(frame, 'color', color),
    depth: viewOf(frame, 'depth', depth),
    motion: motion ? viewOf(frame, 'motion', motion) : image,
  };
  return {
    opaque,
    gbuffer: { ...opaque, kind: 'g-buffer', empty: true, surfaces: bits, emissions: bits, paints: buffer },
    shadows: { kind: 'mesh shadows', map: depthLayers, data: buffer, tiles: buffer },
    lamps: { kind: 'lamp lists', empty: true, lamps: buffer, masks: buffer },
  };
}

export async function createHost(env: Env, options: HostOptions): Promise<Host> {
  checkEnv(env);
  checkDevice(options?.device);
  return (await openHost(env, checkOptions('createHost', options, [...HOST_OPTIONS, 'device']))).host;
}

/** `submit` sends an encoder that the host has recorded on, and hands what the GPU makes of it to `onError`. */
export async function openHost(
  env: Env,
  options: HostOptions,
): Promise<{ host: Host; submit: (encoder: GPUCommandEncoder) => void }> {
  const { onError = env.report, luminance } = options;
  if (luminance !== undefined) checkNumber('luminance', luminance, 1e-6, 1e9);
  let quality = checkQuality(options.quality);
  let submitted: (() => void) | undefined;

  async function open(device: GPUDevice): Promise<Rig> {
    const next = new Rig(env, checkDevice(device), onError, ({ reason, message }) => {
      if (reason !== 'destroyed') onError(new GpuError('lost', message));
    });
    await next.compile();
    return next;
  }
  let rig = await open(options.device);

  /** One part of a frame, on the game's encoder or on one that is submitted after it. */
  function record<Result>(frame: Frame, { encoder }: Recording, work: (part: Frame) => Result): Result {
    const part = resumeFrame(frame, encoder);
    const result = work(part);
    const closed = part.commands.encoder;
    if (!encoder) rig.gpu.queue.submit([closed.finish()]);
    return result;
  }

  function compose(frame: Frame, prepared: Prepared, surfaces: HostSurfaces): HostComposition {
    const lit = lentSurfaces(frame, surfaces);
    const composed = record(frame, surfaces, (part) => {
      const seen = environmentStage(part, prepared, lit);
      return { ...seen, radiance: spray(part, { ...prepared, ...seen, onto: seen.radiance }) };
    });
    const finish = (ending: Recording & { hdr?: boolean }): GPUTexture =>
      record(frame, ending, (part) => {
        const finished = ending.hdr ? exposedLight(part, composed) : finishStage(part, composed);
        submitted = rig.end(part, { ...prepared, ...lit, ...composed, ...finished });
        return finished.picture.image.texture;
      });
    const color = composed.radiance.image.texture;
    return { ...prepared, ...composed, frame, color, finish: (ending = {}) => rig.guard(() => finish(ending)) };
  }

  function begin(view: Parameters<Host['begin']>[0]): HostFrame | undefined {
    const { scene } = env;
    const camera = cameraOf(view.camera, env.origin);
    submitted?.();
    submitted = undefined;
    rig.configure(viewSettings(options, quality, checkSize(rig.gpu, view.width, view.height)));
    const frame = rig.begin(camera, {
      depth: depthMapping(view.camera),
      luminance: luminance ?? usualLuminance(scene.sky),
    });
    if (!frame) return undefined;
    const prepared = record(frame, view, (part) => prepareStage(part, scene));
    const [projection, toLight] = [projectionOf(frame, view.camera), scene.sky.key.direction];
    return {
      ...prepared,
      frame,
      projection,
      toLight,
      compose: (surfaces) => rig.guard(() => compose(frame, prepared, surfaces)),
    };
  }

  const host: Host = {
    get device() {
      return rig.gpu;
    },
    begin: (view) => rig.guard(() => begin(view)),
    setQuality: (next) => void (quality = checkQuality(next)),
    async setDevice(device) {
      rig.alive();
      const next = await open(device);
      rig.destroy();
      [rig, submitted] = [next, undefined];
    },
    timings: () => rig.timings(),
    memory: () => rig.memory(),
    read: (name, { mip = 0 } = {}) => rig.read(name, mip),
    destroy: () => rig.destroy(),
  };
  return { host, submit: (encoder) => rig.guard(() => rig.gpu.queue.submit([encoder.finish()])) };
}
