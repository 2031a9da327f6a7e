import type { Texture } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/lighting/deferred.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { history } from '../contracts/history.ts';
import { blanks } from '../contracts/neutral.ts';
import type { CloudField, Daylight, GBuffer, LampTiles, MeshShadows, Occlusion, Opaque } from '../contracts/outputs.ts';
import { woven } from '../contracts/weave.ts';

const create = (view: ViewScope): Texture => view.texture('lit surfaces', view.settings.size);

function target(frame: Frame): Texture {
  return frame.antialias && frame.size === frame.outputSize ? history(frame).next : frame.view.keep(create);
}

/** Lights the G-buffer with daylight and lamps, wet where it rains. `finishStage` may overwrite the colour. */
export function deferredLighting(
  frame: Frame,
  inputs: {
    gbuffer: GBuffer;
    occlusion: Occlusion;
    light: Daylight;
    weather: CloudField;
    shadows: MeshShadows;
    tiles: LampTiles;
  },
): Opaque {
  const { gbuffer, occlusion, light, weather, shadows, tiles } = inputs;
  const { empty, surfaces, emissions, paints, depth, motion } = gbuffer;
  const color = empty ? frame.device.keep(blanks).image : target(frame).view;
  if (!empty) {
    const resources = {
      shadow_map: shadows.map,
      shadows: shadows.data,
      surfaces,
      emissions,
      paints,
      depths: depth,
      occlusion: occlusion.map,
      output: color,
      lists: tiles.lists,
      ...tiles.lamps,
    };
    frame.commands.dispatch('deferred lighting', shader, woven(frame.size), resources, light.group, weather.group);
  }
  return { kind: 'opaque', empty, color, depth, motion };
}
