import { shader } from '../../shaders/generated/water/shade.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Foam, LampLists, MeshShadows, Radiance, WaveField } from '../contracts/outputs.ts';
import { veilResources, type Surroundings } from '../contracts/veil.ts';
import { woven } from '../contracts/weave.ts';
import { foamOn } from './foam.ts';

/** Adds the waters to the picture. Each takes the pixels whose surface lies within its bounds and at its level. */
export function waterShading(
  frame: Frame,
  inputs: Surroundings & {
    waves: WaveField;
    foam: Foam;
    light: Daylight;
    shadows: MeshShadows;
    lamps: LampLists;
    onto: Radiance;
  },
): Radiance {
  const { water, opaque, waves, foam, light, shadows, lamps, onto } = inputs;
  const resources = {
    shadow_map: shadows.map,
    shadows: shadows.data,
    sways: water.sway,
    opaque_color: opaque.color,
    ...veilResources(inputs),
    ...lamps,
  };
  for (const body of water.drawn) {
    const trails = foamOn(frame, foam, body === waves.bodies[0]);
    frame.commands.dispatch(
      'water shading',
      shader,
      woven(frame.size),
      { output: onto.image.view, ...resources, ...trails },
      light.group,
      body.group,
    );
  }
  return onto;
}
