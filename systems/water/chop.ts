/** The waves from 0.7 to 2 m long, from a Fourier transform of a tile. Each water scales it for itself. */
import type { Scope, Texture, Uniform } from '../../engine/gpu/scope.ts';
import { fract } from '../../engine/physics/maths.ts';
import * as columns from '../../shaders/generated/water/chop_columns.ts';
import * as rows from '../../shaders/generated/water/chop_rows.ts';
import { CHOP_PERIOD, ChopData } from '../../shaders/generated/water/chop_spectrum.ts';
import { FFT_SIZE, HALF } from '../../shaders/generated/water/fft.ts';
import type { Frame } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Chop } from '../contracts/outputs.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';

function create(scope: Scope): { data: Uniform<ChopData>; halfway: GPUBuffer; slopes: Texture } {
  return {
    data: scope.uniform(ChopData),
    halfway: scope.buffer('chop', 16 * FFT_SIZE ** 2),
    slopes: scope.texture('chop', [FFT_SIZE, FFT_SIZE]),
  };
}

export function shortWaves(frame: Frame, waters: readonly WaterSnapshot[]): Chop {
  const choppy = waters.find((water) => water.chopVariance > 0);
  if (!choppy) return { kind: 'chop', slopes: frame.device.keep(blanks).image };
  const { data, halfway, slopes } = frame.lasting.keep(create);
  if (data.write({ downwind: choppy.downwind, cycle: fract(frame.time / CHOP_PERIOD), seed: frame.seed })) {
    frame.commands.dispatch('water chop', rows.shader, [HALF, FFT_SIZE], { data: data.buffer, halfway });
    frame.commands.dispatch('water chop', columns.shader, [HALF, FFT_SIZE], { halfway, output: slopes.view });
  }
  return { kind: 'chop', slopes: slopes.view };
}
