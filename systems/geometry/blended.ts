/** Draws see-through meshes and billboards over the picture, farthest first. */
import type { RasterState } from '../../engine/gpu/pipelines.ts';
import { shader } from '../../shaders/generated/geometry/blended.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Daylight, Immersion, LampLists, Meshes, MeshShadows, Radiance } from '../contracts/outputs.ts';
import { BLENDED, blendResources, type Surroundings } from '../contracts/veil.ts';
import { cameraProjection } from './lookout.ts';
import { Selection } from './selection.ts';

const STATE: RasterState = { shader, ...BLENDED };

const create = (view: ViewScope): Selection => new Selection(view, (kind) => kind.blended);

export function blendedMeshes(
  frame: Frame,
  inputs: Surroundings & {
    meshes: Meshes;
    immersion: Immersion;
    light: Daylight;
    shadows: MeshShadows;
    lamps: LampLists;
    onto: Radiance;
  },
): Radiance {
  const { meshes, light, shadows, lamps, onto } = inputs;
  if (!meshes.batches.some((batch) => batch?.kind.blended)) return onto;
  const selection = frame.view.keep(create);
  selection.choose(frame, meshes, cameraProjection(frame));
  if (selection.empty) return onto;
  const resources = { shadow_map: shadows.map, shadows: shadows.data, ...blendResources(inputs), ...lamps };
  frame.commands.render('blended meshes', { colors: [onto.image.view], keep: true }, (pass) => {
    frame.commands.bind(pass, shader, resources, light.group);
    selection.draw(frame, pass, meshes, STATE);
  });
  return onto;
}
