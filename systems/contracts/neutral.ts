import { BufferUsage, TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT } from '../../engine/gpu/pipelines.ts';
import type { Scope, TextureOptions } from '../../engine/gpu/scope.ts';

export type Blanks = Record<'image' | 'layers' | 'volume' | 'bits' | 'depth' | 'depthLayers', GPUTextureView> & {
  buffer: GPUBuffer;
};

/** Zeros of each shape, for producers with nothing to do. Every output is encoded so that zero means "nothing". */
export function blanks(device: Scope): Blanks {
  const blank = (options: TextureOptions): GPUTextureView =>
    device.texture('blank', [1, 1], { usage: TextureUsage.sampled, ...options }).view;
  return {
    image: blank({}),
    layers: blank({ view: '2d-array' }),
    volume: blank({ view: '3d' }),
    bits: blank({ format: 'rg32uint' }),
    depth: blank({ format: DEPTH_FORMAT }),
    depthLayers: blank({ format: DEPTH_FORMAT, view: '2d-array' }),
    buffer: device.buffer('blank', 32_768, BufferUsage.uniform | BufferUsage.storage),
  };
}
