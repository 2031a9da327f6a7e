/** Draws every mesh into the G-buffer, with one instanced draw for each geometry. */
import { BufferUsage, TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { VERTEX_FLOATS, type Geometry } from '../../engine/physics/geometry.ts';
import { CELL_SIZE, Eye, shader, type Resources } from '../../shaders/generated/geometry/gbuffer.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer } from '../contracts/outputs.ts';
import type { Scene } from '../contracts/scene.ts';
import { Instances } from './instances.ts';

const RASTER: RasterState<Resources> = {
  shader,
  targets: ['rg32uint', 'r32uint', 'rg16float'],
  cullMode: 'back',
  buffers: [
    {
      arrayStride: 4 * VERTEX_FLOATS,
      attributes: [0, 1, 2].map((i) => ({ shaderLocation: i, offset: 12 * i, format: 'float32x3' })),
    },
  ],
};

/** A mirror turns the winding round. */
const MIRRORED: RasterState<Resources> = { ...RASTER, cullMode: 'front' };

type Uploaded = Readonly<Record<'vertices' | 'indices', GPUBuffer>>;

interface State {
  readonly colors: GPUTextureView[];
  readonly depth: GPUTextureView;
  readonly eye: Uniform<Eye>;
  readonly instances: Instances;
}

function create(view: ViewScope): State {
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  const target = (format: GPUTextureFormat): GPUTextureView =>
    view.texture(`g-buffer ${format}`, view.settings.size, { format, usage }).view;
  return {
    colors: RASTER.targets.map(target),
    depth: target(DEPTH_FORMAT),
    eye: view.uniform(Eye),
    instances: new Instances(view),
  };
}

const createUploads = (): Map<number, Uploaded> => new Map();

function upload(view: ViewScope, { vertices, indices }: Geometry): Uploaded {
  return {
    vertices: view.upload('vertices', vertices, BufferUsage.vertex),
    indices: view.upload('indices', indices, BufferUsage.index),
  };
}

export function geometryBuffer(frame: Frame, { meshes, geometries }: Pick<Scene, 'meshes' | 'geometries'>): GBuffer {
  const { view, device, camera } = frame;
  const uploads = view.keep(createUploads);
  for (const [id, buffers] of uploads) {
    if (!geometries.has(id) && uploads.delete(id)) for (const buffer of Object.values(buffers)) view.release(buffer);
  }
  if (meshes.count === 0) {
    const { bits, depth, image } = device.keep(blanks);
    return { kind: 'g-buffer', empty: true, surfaces: bits, emissions: bits, depth, motion: image };
  }
  const { colors, depth, eye, instances } = view.keep(create);
  const cell = camera.position.map((value) => Math.round(value / CELL_SIZE));
  eye.write({ cell, offset: camera.position.map((value, axis) => value - cell[axis] * CELL_SIZE) });
  instances.update(meshes);

  frame.commands.raster(
    'g-buffer',
    RASTER,
    { colors, depth },
    { eye: eye.buffer, instances: instances.list.buffer },
    (pass) => {
      for (const { geometry: id, mirrored, first, count } of instances.batches) {
        const geometry = geometries.get(id);
        // It may have been removed since the last update.
        if (!geometry) continue;
        if (!uploads.has(id)) uploads.set(id, upload(view, geometry));
        pass.setPipeline(device.raster(mirrored ? MIRRORED : RASTER));
        pass.setVertexBuffer(0, uploads.get(id)!.vertices);
        pass.setIndexBuffer(uploads.get(id)!.indices, 'uint32');
        pass.drawIndexed(geometry.indices.length, count, 0, 0, first);
      }
    },
  );
  const [surfaces, emissions, motion] = colors;
  return { kind: 'g-buffer', empty: false, surfaces, emissions, depth, motion };
}
