/** The nested grids on which a water's long waves are summed once, for all the pixels that see them. */
import type { Texture } from '../../engine/gpu/scope.ts';
import type { Group } from '../../engine/gpu/shader.ts';
import { TAU } from '../../engine/physics/constants.ts';
import type { GerstnerWave } from '../../engine/physics/gerstner.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import { FIRST_TEXEL, LEVELS, type SeaData } from '../../shaders/generated/water/field.ts';
import { shader } from '../../shaders/generated/water/long_waves.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';

const LEVEL_TEXELS = 256;
/** With this many texels to a wavelength, filtering leaves a wave's slope right to 5%. */
const TEXELS_PER_WAVE = 8;
/** Fewer waves than this are cheaper to sum in each pixel. */
const LEAST_WAVES = 16;

/** The covariance (xx, xz, zz) of the slopes of none of the waves, then of the first, the first two, and so on. */
export function slopeCovariances(waves: readonly GerstnerWave[]): number[] {
  const sums = [0, 0, 0];
  waves.forEach(({ k, amplitude, dx, dz }, i) => {
    const variance = (k * k * amplitude * amplitude) / 2;
    sums.push(
      sums[3 * i] + variance * dx * dx,
      sums[3 * i + 1] + variance * dx * dz,
      sums[3 * i + 2] + variance * dz * dz,
    );
  });
  return sums;
}

/** Each level is snapped to its texels around the camera's place on the water. */
export function planLevels(waves: readonly GerstnerWave[], covariances: number[], eye: Vec2): SeaData['levels'] {
  return Array.from({ length: LEVELS }, (_, level) => {
    const texel = FIRST_TEXEL * 2 ** level;
    const count = waves.findLastIndex((wave) => wave.k * texel * TEXELS_PER_WAVE <= TAU) + 1;
    const centre = eye.map((value) => texel * Math.round(value / texel) - value);
    return { centre, texel, count, covariance: covariances.slice(3 * count, 3 * count + 3) };
  });
}

const create = (view: ViewScope): Texture =>
  view.texture('long waves', [LEVEL_TEXELS, LEVEL_TEXELS, 2 * LEVELS], { view: '2d-array' });

export function sumLongWaves(frame: Frame, levels: SeaData['levels'], water: Group<'water/field'>): GPUTextureView {
  if (levels[0].count < LEAST_WAVES) return frame.device.keep(blanks).layers;
  const output = frame.view.keep(create).view;
  frame.commands.dispatch('water waves', shader, [LEVEL_TEXELS, LEVEL_TEXELS, LEVELS], { output }, water);
  return output;
}
