import { Scope } from './scope.ts';
import type { Group, GroupLayout, Shader } from './shader.ts';

/** A shader with one vertex function and at most one fragment function, and the fixed-function state to draw with. */
export interface RasterState<Resources = unknown> {
  readonly shader: Shader<Resources>;
  readonly targets: readonly (GPUTextureFormat | null)[];
  readonly blend?: GPUBlendState;
  /** Whether the fragment function runs even with no targets. */
  readonly discards?: boolean;
  readonly depthless?: boolean;
  /** The value of the shader's override, if it has one. */
  readonly variant?: number;
  readonly buffers?: readonly GPUVertexBufferLayout[];
  readonly primitive?: GPUPrimitiveState;
}

/** Depth is reversed: 1 at the near plane, and 0 at infinity. */
export const DEPTH_FORMAT = 'depth32float';

const NO_RESOURCES: GroupLayout = { name: 'empty', entries: [] };

/** Bind groups are found by walking their resources, and are collected with them. */
interface GroupCache {
  readonly next: WeakMap<object, GroupCache>;
  group?: GPUBindGroup;
}

const bound = new WeakMap<GPUBindGroup, Readonly<Record<string, object>>>();

/** What one of our groups holds, by name. */
export const resourcesOf = (group: GPUBindGroup): Readonly<Record<string, object>> | undefined => bound.get(group);

/** What lasts as long as a device: pipelines and bind groups, besides what any scope holds. */
export class DeviceScope extends Scope {
  /** A GPU that draws in tiles must fetch a target that is not cleared, where another must fill one that is. */
  readonly tiled = /apple|arm|qualcomm|img/.test(this.gpu.adapterInfo?.vendor);
  /** Counts recoveries from errors. What was made before the last may have failed. */
  recoveries = 0;
  private readonly layouts = new Map<GroupLayout, GroupCache & { layout: GPUBindGroupLayout }>();
  private readonly kernels = new Map<Shader, GPUComputePipeline>();
  private readonly rasters = new Map<RasterState, GPURenderPipeline>();
  private readonly compiling = new Map<Shader, Promise<unknown>>();

  /** Compiles kernels side by side, so that the first frame need not do so one by one. */
  async compile(shaders: readonly Shader[]): Promise<void> {
    for (const shader of shaders) {
      if (this.compiling.has(shader) || this.kernels.has(shader)) continue;
      const pipeline = this.gpu.createComputePipelineAsync(this.describeKernel(shader));
      this.compiling.set(
        shader,
        pipeline.then((ready) => this.kernels.set(shader, ready)),
      );
    }
    await Promise.all(shaders.map((shader) => this.compiling.get(shader) ?? Promise.resolve()));
  }

  kernel(shader: Shader): GPUComputePipeline {
    if (!this.kernels.has(shader))
      this.kernels.set(shader, this.gpu.createComputePipeline(this.describeKernel(shader)));
    return this.kernels.get(shader)!;
  }

  raster(state: RasterState): GPURenderPipeline {
    if (!this.rasters.has(state)) {
      const { shader, targets, blend, discards, depthless, variant, buffers = [], primitive } = state;
      const constants: Record<string, number> = variant === undefined ? {} : { 0: variant };
      const {
        label,
        layout,
        compute: { module },
      } = this.describeKernel(shader);
      const pipeline = this.gpu.createRenderPipeline({
        label,
        layout,
        vertex: { module, constants, buffers: [...buffers] },
        fragment:
          targets.length > 0 || discards
            ? { module, constants, targets: targets.map((format) => format && { format, blend }) }
            : undefined,
        primitive,
        depthStencil: depthless
          ? undefined
          : { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater' },
      });
      this.rasters.set(state, pipeline);
    }
    return this.rasters.get(state)!;
  }

  /** The bind group of these resources, made only the first time that they come together. */
  bind<Name extends string, Resources>(
    layout: GroupLayout<Name, Resources>,
    resources: NoInfer<Resources>,
  ): Group<Name> {
    const named = resources as Record<string, GPUBuffer | GPUTextureView | GPUSampler>;
    const root = this.layout(layout);
    let node: GroupCache = root;
    for (const { name } of layout.entries) {
      let child = node.next.get(named[name]);
      if (!child) node.next.set(named[name], (child = { next: new WeakMap() }));
      node = child;
    }
    if (node.group) return node.group as Group<Name>;
    node.group = this.gpu.createBindGroup({
      label: layout.name,
      layout: root.layout,
      entries: layout.entries.map(({ name, binding, buffer }) => ({
        binding,
        resource: buffer ? { buffer: named[name] as GPUBuffer } : (named[name] as GPUTextureView),
      })),
    });
    bound.set(node.group, Object.fromEntries(layout.entries.map(({ name }) => [name, named[name]])));
    return node.group as Group<Name>;
  }

  /** Each of a shader's groups, by number. */
  groupsOf(shader: Shader, first: GPUBindGroup, own: unknown, shared: readonly GPUBindGroup[]): GPUBindGroup[] {
    let next = 0;
    return shader.layouts.map((layout, index) => {
      if (!layout) return this.bind(NO_RESOURCES, {});
      return index === 0 ? first : index === 1 ? this.bind(layout, own) : shared[next++];
    });
  }

  private layout(layout: GroupLayout): GroupCache & { layout: GPUBindGroupLayout } {
    if (!this.layouts.has(layout)) {
      const created = this.gpu.createBindGroupLayout({ label: layout.name, entries: [...layout.entries] });
      this.layouts.set(layout, { layout: created, next: new WeakMap() });
    }
    return this.layouts.get(layout)!;
  }

  private describeKernel({ name: label, code, layouts }: Shader): GPUComputePipelineDescriptor {
    const bindGroupLayouts = layouts.map((layout) => this.layout(layout ?? NO_RESOURCES).layout);
    return {
      label,
      layout: this.gpu.createPipelineLayout({ label, bindGroupLayouts }),
      compute: { module: this.gpu.createShaderModule({ label, code: code() }) },
    };
  }
}

const shared = new WeakMap<GPUDevice, { scope: DeviceScope; users: number }>();

/** The one scope that a device's renderers share. It is freed when the last of them releases it. */
export function acquireDeviceScope(gpu: GPUDevice): { scope: DeviceScope; release(): void } {
  const entry = shared.get(gpu) ?? { scope: new DeviceScope(gpu), users: 0 };
  shared.set(gpu, entry);
  entry.users++;
  return {
    scope: entry.scope,
    release() {
      if (--entry.users > 0) return;
      shared.delete(gpu);
      entry.scope.destroy();
    },
  };
}
