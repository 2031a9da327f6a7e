/** Aerial perspective, fog and light shafts, as a volume over the view. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import { HazeData, shader } from '../../shaders/generated/sky/haze.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Daylight, Haze } from '../contracts/outputs.ts';

function create(view: ViewScope): { volume: Texture; data: Uniform<HazeData> } {
  const data = view.uniform(HazeData);
  data.write({ shadow_samples: view.settings.tier.shaftSamples });
  return { volume: view.texture('haze', view.settings.tier.haze, { view: '3d' }), data };
}

export function hazeVolume(frame: Frame, { light }: { light: Daylight }): Haze {
  const { volume, data } = frame.view.keep(create);
  const [columns, rows] = volume.size;
  frame.commands.dispatch('haze', shader, [columns, rows], { data: data.buffer, output: volume.view }, light.group);
  return { kind: 'haze', volume: volume.view };
}
