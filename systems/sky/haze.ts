/** Aerial perspective, fog and light shafts, as a volume over the view. */
import type { Size, Texture, Uniform } from '../../engine/gpu/scope.ts';
import { HazeData, shader } from '../../shaders/generated/sky/haze.ts';
import { SLICES } from '../../shaders/generated/sky/veil.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Air, Daylight, Haze } from '../contracts/outputs.ts';

/** Air with no shafts and no fog varies slowly across the view. */
const PLAIN: Size = [32, 24];

function create(scope: MapScope): { plain: Texture; fine: Texture; data: Uniform<HazeData> } {
  const data = scope.uniform(HazeData);
  data.write({ shadow_samples: scope.tier.shaftSamples });
  // The slice after the last holds what shadows and fog do to the sky.
  const volume = ([columns, rows]: Size): Texture => scope.texture('haze', [columns, rows, SLICES + 1], { view: '3d' });
  return { plain: volume(PLAIN), fine: volume(scope.tier.haze), data };
}

export function hazeVolume(frame: Frame, { air, light }: { air: Air; light: Daylight }): Haze {
  if (frame.bare || air.sky.sun.illuminance + air.sky.fog === 0)
    return { kind: 'haze', volume: frame.device.keep(blanks).volume };
  const { plain, fine, data } = frame.maps.keep(create);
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
