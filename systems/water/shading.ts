import { shader } from '../../shaders/generated/water/shade.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Radiance, WaveField } from '../contracts/outputs.ts';
import { veilResources, type Surroundings } from '../contracts/veil.ts';

/** Adds the water to the picture. */
export function waterShading(
  frame: Frame,
  inputs: Surroundings & { waves: WaveField; light: Daylight; onto: Radiance },
): Radiance {
  const { water, opaque, waves, light, onto } = inputs;
  if (water.empty) return onto;
  const resources = { ...veilResources(inputs), sway: water.sway, opaque_color: opaque.color, output: onto.image.view };
  frame.commands.dispatch('water shading', shader, frame.size, resources, light.group, waves.group);
  return onto;
}
