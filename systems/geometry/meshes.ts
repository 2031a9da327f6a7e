/** Keeps geometries and instances on the GPU, for the passes that draw them. */
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { VERTEX_FLOATS, type Geometry } from '../../engine/physics/geometry.ts';
import { CELL_SIZE, Eye } from '../../shaders/generated/geometry/instance.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Meshes } from '../contracts/outputs.ts';
import type { Scene } from '../contracts/scene.ts';
import { Instances } from './instances.ts';

/** A position, a normal and a colour. */
export const VERTEX_LAYOUT: readonly GPUVertexBufferLayout[] = [
  {
    arrayStride: 4 * VERTEX_FLOATS,
    attributes: [0, 1, 2].map((i) => ({ shaderLocation: i, offset: 12 * i, format: 'float32x3' })),
  },
];

type Uploaded = Readonly<Record<'vertices' | 'indices', GPUBuffer>>;

function create(view: ViewScope): { eye: Uniform<Eye>; instances: Instances; uploads: Map<number, Uploaded> } {
  return { eye: view.uniform(Eye), instances: new Instances(view), uploads: new Map() };
}

function upload(view: ViewScope, { vertices, indices }: Geometry): Uploaded {
  return {
    vertices: view.upload('vertices', vertices, BufferUsage.vertex),
    indices: view.upload('indices', indices, BufferUsage.index),
  };
}

export function uploadMeshes(
  { view, device, camera }: Frame,
  { meshes, geometries }: Pick<Scene, 'meshes' | 'geometries'>,
): Meshes {
  const { eye, instances, uploads } = view.keep(create);
  for (const [id, buffers] of uploads) {
    if (!geometries.has(id) && uploads.delete(id)) for (const buffer of Object.values(buffers)) view.release(buffer);
  }
  const empty = meshes.count === 0;
  if (!empty) {
    const cell = camera.position.map((value) => Math.round(value / CELL_SIZE));
    eye.write({ cell, offset: camera.position.map((value, axis) => value - cell[axis] * CELL_SIZE) });
    instances.update(meshes);
  }
  return {
    kind: 'meshes',
    empty,
    revision: meshes.revision,
    eye: eye.buffer,
    instances: instances.list.buffer,
    draw(pass, stateFor) {
      for (const { geometry: id, mirrored, first, count } of instances.batches) {
        const geometry = geometries.get(id);
        // It may have been removed since the last update.
        if (!geometry) continue;
        if (!uploads.has(id)) uploads.set(id, upload(view, geometry));
        pass.setPipeline(device.raster(stateFor(mirrored)));
        pass.setVertexBuffer(0, uploads.get(id)!.vertices);
        pass.setIndexBuffer(uploads.get(id)!.indices, 'uint32');
        pass.drawIndexed(geometry.indices.length, count, 0, 0, first);
      }
    },
  };
}
