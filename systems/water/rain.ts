import { BufferUsage } from '../../engine/gpu/flags.ts';
import { shader } from '../../shaders/generated/water/rain.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { CloudField, Rainfall } from '../contracts/outputs.ts';

const create = (view: ViewScope): GPUBuffer => view.buffer('rainfall', 4, BufferUsage.storage | BufferUsage.uniform);

export function rainfall(frame: Frame, { weather }: { weather: CloudField }): Rainfall {
  if (!weather.raining) return { kind: 'rainfall', buffer: frame.device.keep(blanks).buffer };
  const buffer = frame.view.keep(create);
  frame.commands.dispatch('rainfall', shader, [1, 1], { measured: buffer }, weather.group);
  return { kind: 'rainfall', buffer };
}
