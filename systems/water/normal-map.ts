/** The generated ripple map. Its system runs every frame, and dispatches only when the map's parameters change. */
import { mipsOf, type Scope, type Texture, type Uniform } from '../../engine/gpu/scope.ts';
import { NormalMapData, shader } from '../../shaders/generated/water/normal_map.ts';
import type { Frame } from '../contracts/frame.ts';
import type { NormalMap } from '../contracts/outputs.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';

const MIPS = 10;
const SIZE = 2 ** (MIPS - 1);

function create(scope: Scope): { map: Texture; mips: Texture[]; data: Uniform<NormalMapData> } {
  const map = scope.texture('water normal map', [SIZE, SIZE], { format: 'rgba8unorm', mips: MIPS });
  return { map, mips: mipsOf(map), data: scope.uniform(NormalMapData) };
}

export function waterNormalMap(frame: Frame, [first]: readonly WaterSnapshot[]): NormalMap {
  if (!first) return { kind: 'normal map', map: undefined };
  const { map, mips, data } = frame.lasting.keep(create);
  if (data.write({ rms_slope: first.rippleSlope })) {
    for (const { view: output, size } of mips)
      frame.commands.dispatch('normal map', shader, size, { data: data.buffer, output });
  }
  return { kind: 'normal map', map };
}
