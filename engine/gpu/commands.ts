import type { DeviceScope, RasterState } from './pipelines.ts';
import type { Size } from './scope.ts';
import type { Shader } from './shader.ts';
import type { PassTimer } from './timer.ts';

export interface RasterTargets {
  readonly colors: readonly (GPUTextureView | null)[];
  readonly depth?: GPUTextureView;
  /** Draws over what the targets hold. Otherwise they are cleared, except that with a depth, the first may keep old texels. */
  readonly keep?: boolean;
}

/** Records timed passes on an encoder. Dispatches that follow each other share a pass, unless they are timed apart. */
export class Commands {
  private open: { label: string; pass: GPUComputePassEncoder; shader?: Shader; groups: GPUBindGroup[] } | undefined;

  constructor(
    private readonly device: DeviceScope,
    private readonly target: GPUCommandEncoder,
    /** Bound as group 0 of every shader. */
    private readonly common: GPUBindGroup,
    private readonly timer?: PassTimer,
  ) {}

  /** The encoder, with no pass open on it. */
  get encoder(): GPUCommandEncoder {
    this.open?.pass.end();
    this.open = undefined;
    return this.target;
  }

  /** The same, for another encoder. */
  on(encoder: GPUCommandEncoder): Commands {
    return new Commands(this.device, encoder, this.common, this.timer);
  }

  /** Runs a kernel on at least this many threads. */
  dispatch<Resources, Shared extends readonly GPUBindGroup[]>(
    label: string,
    shader: Shader<Resources, Shared>,
    size: Size,
    resources: NoInfer<Resources>,
    ...shared: NoInfer<Shared>
  ): void {
    if (!this.open || (this.timer?.active && this.open.label !== label)) {
      const pass = this.encoder.beginComputePass(this.timer?.stamp(label));
      this.open = { label, pass, groups: [] };
    }
    const { pass, groups } = this.open;
    const threads = shader.workgroup!;
    // Each call into WebGPU costs microseconds, so none repeats what the pass already has.
    if (this.open.shader !== shader) pass.setPipeline(this.device.kernel((this.open.shader = shader)));
    this.device.groupsOf(shader, this.common, resources, shared).forEach((group, index) => {
      if (groups[index] !== group) pass.setBindGroup(index, (groups[index] = group));
    });
    pass.dispatchWorkgroups(
      Math.ceil(size[0] / threads[0]),
      Math.ceil(size[1] / threads[1]),
      Math.ceil((size[2] ?? 1) / threads[2]),
    );
  }

  /** Hands `draw` a pass into the targets. */
  render(label: string, { colors, depth, keep }: RasterTargets, draw: (pass: GPURenderPassEncoder) => void): void {
    // What the first target holds is read only where the depth says that something was drawn.
    const stale = depth && !this.device.tiled;
    const pass = this.encoder.beginRenderPass({
      colorAttachments: colors.map(
        (view, i) => view && { view, loadOp: keep || (stale && i === 0) ? 'load' : 'clear', storeOp: 'store' },
      ),
      depthStencilAttachment: depth && {
        view: depth,
        depthClearValue: 0,
        depthLoadOp: keep ? 'load' : 'clear',
        depthStoreOp: 'store',
      },
      ...this.timer?.stamp(label),
    });
    try {
      draw(pass);
    } finally {
      pass.end();
    }
  }

  /** Sets a shader's groups. The last of its shared ones may be left for each draw to set. */
  bind<Resources, Shared extends readonly GPUBindGroup[]>(
    pass: GPURenderPassEncoder,
    shader: Shader<Resources, Shared>,
    resources: NoInfer<Resources>,
    ...shared: NoInfer<Partial<Shared>>
  ): void {
    this.device
      .groupsOf(shader, this.common, resources, shared as Shared)
      .forEach((group, index) => group && pass.setBindGroup(index, group));
  }

  /** The same, for a pass with one pipeline. */
  raster<Resources>(
    label: string,
    state: RasterState<Resources>,
    targets: RasterTargets,
    resources: NoInfer<Resources>,
    draw: (pass: GPURenderPassEncoder) => void,
  ): void {
    this.render(label, targets, (pass) => {
      pass.setPipeline(this.device.raster(state));
      this.bind(pass, state.shader, resources);
      draw(pass);
    });
  }
}
