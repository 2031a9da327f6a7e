import type { RasterState } from '../../engine/gpu/pipelines.ts';
import type { CloudBuffer, Haze, Immersion, Opaque, WaterSurface } from './outputs.ts';

/** What each pass that fills a part of the picture needs: to know its part, and to put air and clouds before it. */
export interface Surroundings {
  readonly opaque: Opaque;
  readonly water: WaterSurface;
  readonly clouds: CloudBuffer;
  readonly haze: Haze;
}

type Names = 'opaque_depth' | 'water_depth' | 'haze' | 'clouds' | 'cloud_depths';

/** Those, under the names that the shaders give them. */
export function veilResources({ opaque, water, clouds, haze }: Surroundings): Record<Names, GPUTextureView> {
  return {
    opaque_depth: opaque.depth,
    water_depth: water.depth,
    haze: haze.volume,
    clouds: clouds.color,
    cloud_depths: clouds.depths,
  };
}

/** The same, with what places a see-through thing against the water. */
export function blendResources(
  inputs: Surroundings & { immersion: Immersion },
): Record<Names | 'sways', GPUTextureView> & { immersion: GPUBuffer } {
  return { sways: inputs.water.sway, immersion: inputs.immersion.data, ...veilResources(inputs) };
}

/** How premultiplied light is drawn over the picture. What it covers, it makes antialiasing treat as a mesh. */
export const BLENDED: Pick<RasterState, 'targets' | 'depthless' | 'blend'> = {
  targets: ['rgba16float'],
  depthless: true,
  blend: {
    color: { operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
    alpha: { operation: 'add', srcFactor: 'zero', dstFactor: 'one-minus-src-alpha' },
  },
};
