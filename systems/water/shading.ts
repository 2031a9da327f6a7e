import { shader } from '../../shaders/generated/water/shade.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Foam, Radiance, WaveField } from '../contracts/outputs.ts';
import { veilResources, type Surroundings } from '../contracts/veil.ts';

/** Adds the water to the picture. */
export function waterShading(
  frame: Frame,
  inputs: Surroundings & { waves: WaveField; foam: Foam; light: Daylight; onto: Radiance },
): Radiance {
  const { water, opaque, waves, foam, light, onto } = inputs;
  if (water.empty) return onto;
  const resources = {
    ...veilResources(inputs),
    sways: water.sway,
    foam_map: foam.map,
    foam_place: foam.place,
    opaque_color: opaque.color,
    output: onto.image.view,
  };
  frame.commands.dispatch('water shading', shader, frame.size, resources, light.group, waves.group);
  return onto;
}
