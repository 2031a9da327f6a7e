import type { DeviceScope, RasterState } from './pipelines.ts';
import type { Size } from './scope.ts';
import type { Shader } from './shader.ts';
import type { PassTimer } from './timer.ts';

export interface RasterTargets {
  readonly colors: readonly GPUTextureView[];
  readonly depth: GPUTextureView;
}

/** Records timed passes on an encoder. Dispatches that follow each other under one label share a pass. */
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

  /** Runs a kernel on at least this many threads. */
  dispatch<Resources, Shared extends readonly GPUBindGroup[]>(
    label: string,
    shader: Shader<Resources, Shared>,
    [x, y, z = 1]: Size,
    resources: NoInfer<Resources>,
    ...shared: NoInfer<Shared>
  ): void {
    if (this.open?.label !== label) {
      const pass = this.encoder.beginComputePass(this.timer?.stamp(label));
      this.open = { label, pass, groups: [] };
    }
    const { pass, groups } = this.open;
    const [width, height, depth] = shader.workgroup!;
    // Each call into WebGPU costs microseconds, so none repeats what the pass already has.
    if (this.open.shader !== shader) pass.setPipeline(this.device.kernel((this.open.shader = shader)));
    this.device.groupsOf(shader, this.common, resources, shared).forEach((group, index) => {
      if (groups[index] !== group) pass.setBindGroup(index, (groups[index] = group));
    });
    pass.dispatchWorkgroups(Math.ceil(x / width), Math.ceil(y / height), Math.ceil(z / depth));
  }

  /** Clears the targets, and hands `draw` a pass that is ready to draw into them. */
  raster<Resources>(
    label: string,
    state: RasterState<Resources>,
    { colors, depth }: RasterTargets,
    resources: NoInfer<Resources>,
    draw: (pass: GPURenderPassEncoder) => void,
  ): void {
    const pass = this.encoder.beginRenderPass({
      ...this.timer?.stamp(label),
      colorAttachments: colors.map((view) => ({ view, loadOp: 'clear', storeOp: 'store' })),
      depthStencilAttachment: { view: depth, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'store' },
    });
    pass.setPipeline(this.device.raster(state));
    this.device
      .groupsOf(state.shader, this.common, resources, [])
      .forEach((group, index) => pass.setBindGroup(index, group));
    draw(pass);
    pass.end();
  }
}
