import type { Texture } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/post/antialias.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Opaque, Radiance, WaterSurface } from '../contracts/outputs.ts';

const create = (view: ViewScope): Texture[] => [0, 1].map(() => view.texture('antialiased', view.settings.size));

/** Temporal antialiasing. */
export function antialias(
  frame: Frame,
  { radiance, opaque, water }: { radiance: Radiance; opaque: Opaque; water: WaterSurface },
): Radiance {
  if (!frame.antialias) return radiance;
  const history = frame.view.keep(create);
  const [previous, image] = [history[frame.index % 2], history[1 - (frame.index % 2)]];
  frame.commands.dispatch('antialiasing', shader, frame.size, {
    current: radiance.image.view,
    previous: previous.view,
    opaque_depth: opaque.depth,
    water_depth: water.depth,
    motion: opaque.motion,
    output: image.view,
  });
  return { kind: 'radiance', image };
}
