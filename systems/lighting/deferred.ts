import type { Texture } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/lighting/deferred.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Daylight, GBuffer, LampLists, MeshShadows, Opaque } from '../contracts/outputs.ts';

const create = (view: ViewScope): Texture => view.texture('lit surfaces', view.settings.size);

/** Lights the G-buffer with daylight and lamps. */
export function deferredLighting(
  frame: Frame,
  { gbuffer, light, shadows, lamps }: { gbuffer: GBuffer; light: Daylight; shadows: MeshShadows; lamps: LampLists },
): Opaque {
  const { empty, surfaces, emissions, depth, motion } = gbuffer;
  const color = empty ? frame.device.keep(blanks).image : frame.view.keep(create).view;
  if (!empty) {
    const resources = {
      ...lamps,
      shadow_map: shadows.map,
      shadows: shadows.data,
      surfaces,
      emissions,
      depths: depth,
      output: color,
    };
    frame.commands.dispatch('deferred lighting', shader, frame.size, resources, light.group);
  }
  return { kind: 'opaque', empty, color, depth, motion };
}
