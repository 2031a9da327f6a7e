/** Aerial perspective, fog and light shafts, as a volume over the view. */
import type { Size, Texture, Uniform } from '../../engine/gpu/scope.ts';
import { HazeData, shader, SLICES } from '../../shaders/generated/sky/haze.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Air, Daylight, Haze } from '../contracts/outputs.ts';

/** Air with no shafts and no fog varies slowly across the view. */
const PLAIN: Size = [32, 24];

function create(view: ViewScope): { plain: Texture; fine: Texture; data: Uniform<HazeData> } {
  const data = view.uniform(HazeData);
  data.write({ shadow_samples: view.settings.tier.shaftSamples });
  // The slice after the last holds what shadows and fog do to the sky.
  const volume = ([columns, rows]: Size): Texture => view.texture('haze', [columns, rows, SLICES + 1], { view: '3d' });
  return { plain: volume(PLAIN), fine: volume(view.settings.tier.haze), data };
}

export function hazeVolume(frame: Frame, { air, light }: { air: Air; light: Daylight }): Haze {
  const { plain, fine, data } = frame.view.keep(create);
  const { view, size } = light.uneven ? fine : plain;
  frame.commands.dispatch(
    'haze',
    shader,
    [size[0], size[1], SLICES],
    { data: data.buffer, scattering_table: air.scattering, output: view },
    light.group,
  );
  return { kind: 'haze', volume: view };
}
