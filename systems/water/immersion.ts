import type { Uniform } from '../../engine/gpu/scope.ts';
import { Immersion as Data } from '../../shaders/generated/water/immersion.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Immersion, WaterSurface, WaveField } from '../contracts/outputs.ts';
import { waterAround } from './around.ts';

const create = (view: ViewScope): Uniform<Data> => view.uniform(Data);
const NO_WATER = { extinction: [0, 0, 0], attenuation: [0, 0, 0], deepAlbedo: [0, 0, 0] };

/** Chooses the water that see-through things are placed against. */
export function immersion(frame: Frame, { waves, water }: { waves: WaveField; water: WaterSurface }): Immersion {
  const data = frame.view.keep(create);
  const around = waterAround(frame.camera, waves);
  const body = (around ?? water.drawn[0])?.water;
  const { extinction, attenuation, deepAlbedo } = body?.optics ?? NO_WATER;
  const level = body ? body.level - frame.camera.position[1] : 0;
  data.write({ extinction, attenuation, deep_albedo: deepAlbedo, level, around_eye: around ? 1 : 0 });
  return { kind: 'immersion', data: data.buffer };
}
