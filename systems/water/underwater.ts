import { shader } from '../../shaders/generated/water/underwater.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Exclusions, Opaque, Radiance, WaterSurface, WaveField } from '../contracts/outputs.ts';
import { WaterProbe } from '../contracts/water-probe.ts';

/** Metres by which the drawn surface may stand over the sampled one: by a wake, or by the chop. */
const UNSAMPLED = 0.4;

const probe = new WaterProbe();

/** Redraws the part of the picture that is seen from under water. It costs nothing while the lens is above the waves. */
export function underwater(
  frame: Frame,
  inputs: {
    opaque: Opaque;
    water: WaterSurface;
    waves: WaveField;
    exclusions: Exclusions;
    light: Daylight;
    onto: Radiance;
  },
): Radiance {
  const { opaque, water, waves, exclusions, light, onto } = inputs;
  const { position, near, tanHalf } = frame.camera;
  // The surface may slope up across the lens, too.
  const lowestOfLens = position[1] - 1.5 * near * Math.hypot(1, ...tanHalf) - UNSAMPLED;
  [probe.x, , probe.z] = position;
  const body = waves.bodies.findLast(({ water, motion }) => {
    const { level, depth, bounds } = water;
    if (lowestOfLens > level + motion || (bounds && position[1] < level - depth)) return false;
    return probe.findOn(water) && lowestOfLens <= probe.height;
  });
  if (!body) return onto;
  const resources = {
    water_depth: water.depth,
    sways: water.sway,
    opaque_color: opaque.color,
    opaque_depth: opaque.depth,
    dry: exclusions.boxes,
    output: onto.image.view,
  };
  frame.commands.dispatch('underwater', shader, frame.size, resources, light.group, body.group);
  return onto;
}
