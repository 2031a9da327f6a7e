import type { Uniform } from '../../engine/gpu/scope.ts';
import { AntialiasData, shader } from '../../shaders/generated/post/antialias.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { history } from '../contracts/history.ts';
import type { Opaque, Radiance, WaterSurface } from '../contracts/outputs.ts';

function create(view: ViewScope): Uniform<AntialiasData> {
  const data = view.uniform(AntialiasData);
  data.write({ temporal: Number(view.settings.antialias) });
  return data;
}

/** Temporal antialiasing, which also brings the picture up to its full size. */
export function antialias(
  frame: Frame,
  { radiance, opaque, water }: { radiance: Radiance; opaque: Opaque; water: WaterSurface },
): Radiance {
  if (!frame.antialias && frame.size === frame.outputSize) return radiance;
  const data = frame.view.keep(create);
  const { previous, next: image } = history(frame);
  frame.commands.dispatch('antialiasing', shader, image.size, {
    data: data.buffer,
    current: radiance.image.view,
    previous: previous.view,
    opaque_depth: opaque.depth,
    water_depth: water.depth,
    motion: opaque.motion,
    sways: water.sway,
    output: image.view,
  });
  return { kind: 'radiance', image };
}
