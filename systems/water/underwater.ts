import { shader } from '../../shaders/generated/water/underwater.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Exclusions, Opaque, Radiance, WaterSurface, WaveField } from '../contracts/outputs.ts';
import { waterAround } from './around.ts';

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
  const body = waterAround(frame.camera, waves);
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
