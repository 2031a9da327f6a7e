/** All that one renderer or host holds on one device. A lost device takes its rig with it, and nothing else. */
import { query } from 'bitecs';
import { GpuError, TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import { watchLoss } from '../../engine/gpu/device.ts';
import { acquireDeviceScope } from '../../engine/gpu/pipelines.ts';
import { ReadbackPool } from '../../engine/gpu/readback.ts';
import { Scope } from '../../engine/gpu/scope.ts';
import { PassTimer, type GpuTimes } from '../../engine/gpu/timer.ts';
import { kernels } from '../../shaders/generated/kernels.ts';
import { MapScope, ViewScope, type Frame, type Scopes, type ViewSettings } from '../contracts/frame.ts';
import type { CameraSnapshot } from '../contracts/scene.ts';
import type { Drawn } from '../contracts/stages.ts';
import type { Env } from '../simulation/env.ts';
import { beginFrame, type Guest } from './begin-frame.ts';
import { readView, type Pixels, type ReadName } from './read.ts';

export interface Timings extends GpuTimes {
  /** Milliseconds that the last frame took on the CPU. */
  readonly cpu: number;
}

const [OCCASIONAL, FOR_MESHES] = [/sense|underwater|wake|rain/, /deferred|occlusion|lamp/];

function sameView(a: ViewSettings, b: ViewSettings): boolean {
  const sameSides = (axis: number): boolean =>
    a.size[axis] === b.size[axis] && a.outputSize[axis] === b.outputSize[axis];
  return a.tier === b.tier && a.antialias === b.antialias && sameSides(0) && sameSides(1);
}

export class Rig {
  lost = false;
  private readonly device: ReturnType<typeof acquireDeviceScope>;
  private readonly own: Scope;
  private readonly timer: PassTimer;
  private readonly readbacks: ReadbackPool;
  private readonly unwatch: () => void;
  private scopes: Scopes | undefined;
  private last: { frame: Frame; drawn: Drawn } | undefined;
  private cpu = 0;
  /** An error repeats in every frame, so only the first is reported, until the settings change. */
  private failed: GpuError | undefined;
  /** Resolves once the GPU has judged all the work so far. */
  private verdict: Promise<void> | undefined;
  private destroyed = false;

  constructor(
    private readonly env: Env,
    readonly gpu: GPUDevice,
    private readonly onError: ErrorHandler,
    onLost: (info: GPUDeviceLostInfo) => void,
  ) {
    this.device = acquireDeviceScope(gpu);
    this.own = new Scope(gpu);
    this.timer = new PassTimer(this.own);
    this.readbacks = new ReadbackPool(this.own);
    this.unwatch = watchLoss(gpu, (info) => {
      this.lost = true;
      onLost(info);
    });
  }

  /** Waits for the kernels that most first frames need. The rest follow in the background, or when a frame needs one. */
  async compile(): Promise<void> {
    const { world, components } = this.env;
    const later = query(world, [components.Mesh]).length > 0 ? [OCCASIONAL] : [OCCASIONAL, FOR_MESHES];
    const first = kernels.filter(({ name }) => !later.some((pattern) => pattern.test(name)));
    await this.device.scope.compile(first).catch((cause: Error) => {
      this.destroy();
      throw new GpuError('validation', cause.message);
    });
    // One that fails is compiled again by the frame that needs it, which reports the error.
    this.device.scope.compile(kernels).catch(() => {});
  }

  /** Renews the scopes that other settings outdate. After an error, any of them may hold an object that failed. */
  configure(settings: ViewSettings): void {
    const { gpu, scopes } = this;
    this.alive();
    if (scopes && sameView(scopes.view.settings, settings)) return;
    if (this.failed) this.device.scope.recoveries++;
    const sound = this.failed ? undefined : scopes;
    this.replace({
      device: this.device.scope,
      lasting: sound?.lasting ?? new Scope(gpu),
      maps: sound?.maps.tier === settings.tier ? sound.maps : new MapScope(gpu, settings.tier),
      view: new ViewScope(gpu, settings),
    });
  }

  private replace(next: Scopes | undefined): void {
    const old = this.replaceable();
    [this.scopes, this.last, this.failed] = [next, undefined, undefined];
    for (const scope of old) if (!this.replaceable().includes(scope)) scope.destroy();
  }

  private replaceable(): Scope[] {
    return this.scopes ? [this.scopes.lasting, this.scopes.maps, this.scopes.view] : [];
  }

  /** Nothing while there is no device or no pixel to draw. */
  begin(camera: CameraSnapshot, guest?: Guest): Frame | undefined {
    const { scopes } = this;
    if (this.lost || !scopes || scopes.view.settings.size.includes(0)) return undefined;
    this.cpu = 0;
    return beginFrame(scopes, this.timer, this.env.scene, camera, guest);
  }

  /** Times some work, and hands what the GPU makes of it to `onError`. */
  guard<Result>(work: () => Result): Result {
    const [start, { gpu }] = [performance.now(), this];
    this.alive();
    gpu.pushErrorScope('validation');
    gpu.pushErrorScope('out-of-memory');
    try {
      return work();
    } finally {
      for (const kind of ['out-of-memory', 'validation'] as const) {
        const report = (error: GPUError | null): void => {
          if (!error || this.failed || this.lost) return;
          this.onError((this.failed = new GpuError(kind, error.message)));
        };
        this.verdict = gpu.popErrorScope().then(report, () => {});
      }
      this.cpu += performance.now() - start;
    }
  }

  /** Ends a frame. Call the result once its encoder has been submitted. */
  end(frame: Frame, drawn: Drawn): () => void {
    const { probes, buffer } = drawn.readings;
    const { encoder } = frame.commands;
    const collect = probes.length > 0 ? this.readbacks.request(encoder, buffer, 16 * probes.length) : undefined;
    this.last = { frame, drawn };
    return () => collect?.((bytes) => this.env.fillProbes(probes, new Float32Array(bytes)));
  }

  async timings(): Promise<Timings> {
    this.alive();
    return { cpu: this.cpu, ...(await this.timer.read()) };
  }

  memory(): number {
    return this.destroyed || this.lost
      ? 0
      : this.device.scope.bytes + this.own.bytes + this.replaceable().reduce((sum, scope) => sum + scope.bytes, 0);
  }

  async read(name: ReadName, mip: number): Promise<Pixels> {
    this.alive();
    if (this.lost) throw new GpuError('lost', 'its last frame went with it');
    if (!this.last) throw new TidelightError('There is no frame to read: call render first.');
    const [{ frame, drawn }, { cpu }] = [this.last, this];
    const reading = this.guard(() => readView(frame, drawn, name, mip));
    this.cpu = cpu;
    const verdict = this.verdict;
    return reading.finally(async () => {
      await verdict;
      if (this.failed?.kind === 'out-of-memory') throw this.failed;
    });
  }

  destroy(): void {
    if (this.destroyed) return;
    this.destroyed = true;
    this.unwatch();
    this.replace(undefined);
    this.own.destroy();
    this.device.release();
  }

  alive(): void {
    if (this.destroyed) throw new TidelightError('This renderer has been destroyed.');
  }
}
