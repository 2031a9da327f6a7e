/** Draws every mesh into the G-buffer. */
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import { shader, type Resources } from '../../shaders/generated/geometry/gbuffer.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer, Meshes } from '../contracts/outputs.ts';
import { VERTEX_LAYOUT } from './meshes.ts';

const RASTER: RasterState<Resources> = {
  shader,
  targets: ['rg32uint', 'r32uint', 'rg16float'],
  cullMode: 'back',
  buffers: VERTEX_LAYOUT,
};
/** A mirror turns the winding round. */
const MIRRORED: RasterState<Resources> = { ...RASTER, cullMode: 'front' };

function create(view: ViewScope): { colors: GPUTextureView[]; depth: GPUTextureView } {
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  const target = (format: GPUTextureFormat): GPUTextureView =>
    view.texture(`g-buffer ${format}`, view.settings.size, { format, usage }).view;
  return { colors: RASTER.targets.map(target), depth: target(DEPTH_FORMAT) };
}

export function geometryBuffer(frame: Frame, { meshes }: { meshes: Meshes }): GBuffer {
  if (meshes.empty) {
    const { bits, depth, image } = frame.device.keep(blanks);
    return { kind: 'g-buffer', empty: true, surfaces: bits, emissions: bits, depth, motion: image };
  }
  const targets = frame.view.keep(create);
  frame.commands.raster('g-buffer', RASTER, targets, meshes, (pass) =>
    meshes.draw(pass, (mirrored) => (mirrored ? MIRRORED : RASTER)),
  );
  const [surfaces, emissions, motion] = targets.colors;
  return { kind: 'g-buffer', empty: false, surfaces, emissions, depth: targets.depth, motion };
}
