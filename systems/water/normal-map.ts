/** The generated ripple map. Its system runs every frame, and dispatches only when the map's parameters change. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import { NormalMapData, shader } from '../../shaders/generated/water/normal_map.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { NormalMap } from '../contracts/outputs.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';

const MIPS = 10;
const SIZE = 2 ** (MIPS - 1);

function create(view: ViewScope): { map: Texture; mips: GPUTextureView[]; data: Uniform<NormalMapData> } {
  const map = view.texture('water normal map', [SIZE, SIZE], { format: 'rgba8unorm', mips: MIPS });
  const mips = Array.from({ length: MIPS }, (_, baseMipLevel) =>
    map.texture.createView({ baseMipLevel, mipLevelCount: 1 }),
  );
  return { map, mips, data: view.uniform(NormalMapData) };
}

export function waterNormalMap(frame: Frame, [first]: readonly WaterSnapshot[]): NormalMap {
  if (!first) return { kind: 'normal map', map: undefined };
  const { map, mips, data } = frame.view.keep(create);
  if (data.write({ rms_slope: first.rippleSlope })) {
    mips.forEach((output, mip) =>
      frame.commands.dispatch('normal map', shader, [SIZE >> mip, SIZE >> mip], { data: data.buffer, output }),
    );
  }
  return { kind: 'normal map', map };
}
