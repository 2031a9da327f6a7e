/** Draws a world, frame after frame, to a canvas or to a texture. */
import { checkNumber, checkOptions, GpuError, TidelightError } from '../../engine/errors.ts';
import { openDevice } from '../../engine/gpu/device.ts';
import type { Size } from '../../engine/gpu/scope.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Quality } from '../contracts/quality.ts';
import type { CameraSnapshot, Scene } from '../contracts/scene.ts';
import type { Drawn } from '../contracts/stages.ts';
import { drawFrame } from '../frame.ts';
import { checkEnv, type Env } from '../simulation/api.ts';
import { connect, fitCanvas, type Canvas, type Screen } from './canvas.ts';
import { Governor } from './governor.ts';
import type { Pixels, ReadName } from './read.ts';
import { Rig, type Timings } from './rig.ts';
import {
  checkDevice,
  checkQuality,
  checkSize,
  PICTURE_OPTIONS,
  viewSettings,
  type PictureOptions,
} from './settings.ts';

export type RendererOptions = PictureOptions &
  (
    | { readonly canvas: Canvas; readonly device?: GPUDevice }
    | { readonly canvas?: undefined; readonly device: GPUDevice; readonly width: number; readonly height: number }
  ) & {
    /** The camera's entity. By default, the first that got a `Camera`. */
    readonly camera?: number;
    /** From 0.25 to 1, the default: the share of each side that is drawn. Antialiasing fills in the rest. */
    readonly renderScale?: number;
    /** Milliseconds of GPU time a frame. The tier and the render scale come down from those asked for, to hold it. */
    readonly budget?: number;
    /** The game's own composition of the stages, in place of `drawFrame`. */
    readonly draw?: (frame: Frame, scene: Scene) => Drawn;
  };

export interface Renderer {
  /** It changes after a loss. */
  readonly device: GPUDevice;
  /** The tier and the render scale in use, which a budget may have lowered. */
  readonly quality: Quality;
  readonly renderScale: number;
  /** Draws the world as of its last update. It never waits for the GPU, and does nothing while the device is lost. */
  render(): void;
  /** Sets the size in pixels, of the canvas too. Nothing is drawn while either side is 0. */
  resize(width: number, height: number): void;
  setQuality(quality: Quality): void;
  /** Moves to another lent device, as after a loss. */
  setDevice(device: GPUDevice): Promise<void>;
  /** The times of the last frame. */
  timings(): Promise<Timings>;
  /** The bytes held on the GPU, with those that the device's renderers share. */
  memory(): number;
  /** One view of the last frame. */
  read(name: ReadName, options?: { readonly mip?: number }): Promise<Pixels>;
  /** Frees everything, and the device too unless it was lent. It may be called twice. */
  destroy(): void;
}

/** A budget is checked in one frame of this many. */
const READING_GAP = 6;
/** Milliseconds that each try at a new device waits: a driver that has just been reset needs a moment. */
const RETRIES = [0, 500, 2000, 8000];

/** Nothing if the camera has a bad value, which has been reported already. */
function chooseCamera({ cameras }: Scene, wanted: number | undefined): CameraSnapshot | undefined {
  const [entity] = wanted === undefined ? cameras.keys() : [wanted];
  if (cameras.has(entity)) return cameras.get(entity);
  const which = wanted === undefined ? 'The world has no camera' : `Entity ${wanted} is no camera`;
  throw new TidelightError(`${which}: add a Camera component, then call env.update.`);
}

const openOwnDevice = (): Promise<GPUDevice> =>
  openDevice(globalThis.navigator?.gpu, 'check that hardware acceleration is on');

export async function createRenderer(env: Env, options: RendererOptions): Promise<Renderer> {
  checkEnv(env);
  checkOptions('createRenderer', options, [
    ...PICTURE_OPTIONS,
    'canvas',
    'device',
    'width',
    'height',
    'camera',
    'renderScale',
    'budget',
    'draw',
  ]);
  if (!options?.canvas || options.device) checkDevice(options?.device as GPUDevice);
  const { canvas, budget, draw = drawFrame, onError = env.report } = options;
  const renderScale = checkNumber('renderScale', options.renderScale ?? 1, 0.25, 1);
  if (budget !== undefined) checkNumber('budget', budget, 0.01, 1e5);
  let choice = { quality: checkQuality(options.quality), scale: 1 };
  let governor = budget === undefined ? undefined : new Governor(budget, choice.quality);
  let size: Size = options.canvas ? [0, 0] : checkSize(options.device, options.width, options.height);
  let [owned, destroyed, measuring] = [false, false, false];
  let rig: Rig | undefined;
  let screen: Screen | undefined;

  /** Goes on with the old rig until the new one is ready. */
  async function adopt(gpu: GPUDevice, own: boolean): Promise<void> {
    const next = new Rig(env, gpu, onError, ({ reason, message }) => {
      if (next !== rig) return;
      if (owned) void recover();
      if (owned || reason !== 'destroyed') onError(new GpuError('lost', message));
    });
    try {
      await next.compile();
      if (next.lost) throw new GpuError('lost', 'it went before its first frame');
      rig?.alive();
      screen = canvas && connect(canvas, gpu);
    } catch (error) {
      next.destroy();
      if (own) gpu.destroy();
      throw error;
    }
    release();
    [rig, owned] = [next, own];
  }

  async function recover(): Promise<void> {
    for (const wait of RETRIES) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (destroyed || !rig!.lost) return;
      const failure = await openOwnDevice()
        .then((gpu) => adopt(gpu, true))
        .catch((error: TidelightError) => error);
      if (!failure || destroyed) return;
      if (wait === RETRIES.at(-1)) onError(failure);
    }
  }

  function release(): void {
    rig?.destroy();
    if (owned) rig?.gpu.destroy();
  }

  function configure(): void {
    if (canvas) size = fitCanvas(canvas, rig!.gpu);
    choice = governor?.choice ?? choice;
    rig!.configure(viewSettings(options, choice.quality, size, renderScale * choice.scale));
  }

  /** With no timestamps, it is how long the queue takes to drain. */
  async function measure(judge: Governor): Promise<void> {
    const [{ gpu }, start] = [rig!, performance.now()];
    const drained = (): number => performance.now() - start;
    judge.hear(
      gpu.features.has('timestamp-query')
        ? (await rig!.timings()).gpu
        : await gpu.queue.onSubmittedWorkDone().then(drained),
    );
  }

  function render(): void {
    configure();
    const { scene } = env;
    const camera = chooseCamera(scene, options.camera);
    const frame = camera && rig!.begin(camera, draw === drawFrame ? undefined : {});
    if (!frame) return;
    let submitted: () => void;
    try {
      if (draw === drawFrame) frame.canvas = screen?.next();
      const drawn = draw(frame, scene);
      submitted = rig!.end(frame, drawn);
      const shown = !frame.canvas && screen?.next();
      if (shown) frame.commands.encoder.copyTextureToTexture(drawn.picture.image, shown, shown.size as never);
    } finally {
      // Even if a game's pass has thrown: the caches before it already count as drawn.
      rig!.gpu.queue.submit([frame.commands.encoder.finish()]);
    }
    submitted();
    // The first frames also build caches.
    if (!governor || measuring || frame.index % READING_GAP < READING_GAP - 1) return;
    measuring = true;
    const done = (): void => void (measuring = false);
    measure(governor).then(done, done);
  }

  await adopt(options.device ?? (await openOwnDevice()), !options.device);
  return {
    get device() {
      return rig!.gpu;
    },
    get quality() {
      return choice.quality;
    },
    get renderScale() {
      return renderScale * choice.scale;
    },
    render: () => rig!.guard(render),
    resize(width, height) {
      rig!.alive();
      if (!canvas) size = checkSize(rig!.gpu, width, height);
      else
        fitCanvas(canvas, rig!.gpu, checkNumber('The width', width, 0, 1e9), checkNumber('The height', height, 0, 1e9));
      configure();
    },
    setQuality(quality) {
      choice = { quality: checkQuality(quality), scale: 1 };
      governor &&= new Governor(budget!, quality);
      configure();
    },
    setDevice: async (device) => adopt(checkDevice(device), false),
    timings: () => rig!.timings(),
    memory: () => rig!.memory(),
    read: (name, { mip = 0 } = {}) => rig!.read(name, mip),
    destroy() {
      if (destroyed) return;
      destroyed = true;
      screen?.close();
      release();
    },
  };
}
