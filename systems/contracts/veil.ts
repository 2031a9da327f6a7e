import type { Camera } from './frame.ts';
import type { CloudBuffer, Haze, Opaque, WaterBody, WaterSurface, WaveField } from './outputs.ts';
import { withinBounds } from './scene.ts';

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

/** The water that some of the lens may be under. */
export function waterAround({ position, near, tanHalf }: Camera, waves: WaveField): WaterBody | undefined {
  const lowestOfLens = position[1] - near * Math.hypot(1, ...tanHalf);
  return waves.bodies.findLast(({ water: { level, depth, bounds }, motion }) => {
    const underneath = bounds && position[1] < level - depth;
    return lowestOfLens <= level + motion && withinBounds(bounds, position[0], position[2]) && !underneath;
  });
}
