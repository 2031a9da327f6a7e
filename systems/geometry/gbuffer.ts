/** Draws every mesh into the G-buffer, with one instanced draw for each geometry. */
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { CELL_SIZE, Eye, shader, type Resources } from '../../shaders/generated/geometry/gbuffer.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer } from '../contracts/outputs.ts';
import type { Table } from '../contracts/scene.ts';
import { Instances } from './instances.ts';
import { primitives } from './primitives.ts';

const RASTER: RasterState<Resources> = {
  shader,
  targets: ['rg32uint', 'r32uint', 'rg16float'],
  cullMode: 'back',
  buffers: [
    {
      arrayStride: 24,
      attributes: [
        { shaderLocation: 0, offset: 0, format: 'float32x3' },
        { shaderLocation: 1, offset: 12, format: 'float32x3' },
      ],
    },
  ],
};

/** A mirror turns the winding round. */
const MIRRORED: RasterState<Resources> = { ...RASTER, cullMode: 'front' };

function create(view: ViewScope): {
  colors: GPUTextureView[];
  depth: GPUTextureView;
  eye: Uniform<Eye>;
  instances: Instances;
} {
  const target = (format: GPUTextureFormat): GPUTextureView =>
    view.texture(`g-buffer ${format}`, view.settings.size, {
      format,
      usage: TextureUsage.attachment | TextureUsage.sampled,
    }).view;
  return {
    colors: RASTER.targets.map(target),
    depth: target(DEPTH_FORMAT),
    eye: view.uniform(Eye),
    instances: new Instances(view),
  };
}

export function geometryBuffer(frame: Frame, meshes: Table): GBuffer {
  if (meshes.count === 0) {
    const { bits, depth, image } = frame.device.keep(blanks);
    return { kind: 'g-buffer', empty: true, surfaces: bits, emissions: bits, depth, motion: image };
  }
  const { vertices, indices, ranges } = frame.device.keep(primitives);
  const { colors, depth, eye, instances } = frame.view.keep(create);
  const cell = frame.camera.position.map((value) => Math.round(value / CELL_SIZE));
  eye.write({ cell, offset: frame.camera.position.map((value, axis) => value - cell[axis] * CELL_SIZE) });
  instances.update(meshes, ranges.length);

  frame.commands.raster(
    'g-buffer',
    RASTER,
    { colors, depth },
    { eye: eye.buffer, instances: instances.list.buffer },
    (pass) => {
      pass.setVertexBuffer(0, vertices);
      pass.setIndexBuffer(indices, 'uint16');
      let firstInstance = 0;
      instances.counts.forEach((count, batch) => {
        const geometry = batch % ranges.length;
        if (count > 0 && batch >= ranges.length) pass.setPipeline(frame.device.raster(MIRRORED));
        if (count > 0) pass.drawIndexed(ranges[geometry].count, count, ranges[geometry].first, 0, firstInstance);
        firstInstance += count;
      });
    },
  );
  const [surfaces, emissions, motion] = colors;
  return { kind: 'g-buffer', empty: false, surfaces, emissions, depth, motion };
}
