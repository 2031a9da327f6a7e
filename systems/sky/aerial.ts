import { shader } from '../../shaders/generated/sky/aerial.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Radiance, WaveField } from '../contracts/outputs.ts';
import { veilResources, type Surroundings } from '../contracts/veil.ts';

/** Adds the opaque surfaces to the picture, wet where waves have run up them, and seen through air and clouds. */
export function aerialPerspective(frame: Frame, inputs: Surroundings & { waves: WaveField; onto: Radiance }): Radiance {
  const { opaque, onto } = inputs;
  if (opaque.empty) return onto;
  const resources = { opaque_color: opaque.color, output: onto.image.view, ...veilResources(inputs) };
  frame.commands.dispatch('aerial perspective', shader, frame.size, resources, inputs.waves.group);
  return onto;
}
