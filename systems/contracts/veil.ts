import type { RasterState } from '../../engine/gpu/pipelines.ts';
import type { Camera } from './frame.ts';
import type { CloudBuffer, Haze, Immersion, Opaque, WaterBody, WaterSurface, WaveField } from './outputs.ts';
import { WaterProbe } from './water-probe.ts';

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

/** Metres by which the drawn surface may stand over the sampled one: by a wake, or by the chop. */
const UNSAMPLED = 0.4;

const probe = new WaterProbe();

/** The water that some of the lens may be under. */
export function waterAround({ position, near, tanHalf }: Camera, waves: WaveField): WaterBody | undefined {
  // The surface may slope up across the lens, too.
  const lowestOfLens = position[1] - 1.5 * near * Math.hypot(1, ...tanHalf) - UNSAMPLED;
  [probe.x, , probe.z] = position;
  return waves.bodies.findLast(({ water, motion }) => {
    const { level, depth, bounds } = water;
    if (lowestOfLens > level + motion || (bounds && position[1] < level - depth)) return false;
    return probe.findOn(water) && lowestOfLens <= probe.height;
  });
}
