import type { CloudBuffer, Haze, Opaque, WaterSurface } from './outputs.ts';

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
