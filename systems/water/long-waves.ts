/** The nested grids on which a water's long waves are summed once, for all the pixels that see them. */
import type { Scope, Texture } from '../../engine/gpu/scope.ts';
import type { Group } from '../../engine/gpu/shader.ts';
import { TAU } from '../../engine/physics/constants.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import { FIRST_TEXEL, LEVELS, type SeaData } from '../../shaders/generated/water/field.ts';
import { shader } from '../../shaders/generated/water/long_waves.ts';
import type { Frame } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';

const LEVEL_TEXELS = 256;
/** With this many texels to a wavelength, filtering leaves a wave's slope right to 5%. */
const TEXELS_PER_WAVE = 8;
/** Fewer fours of waves than this are cheaper to sum in each pixel. */
const LEAST_FOURS = 4;

type Waves = SeaData['waves'];

/** The covariance (xx, xz, zz) of the slopes of none of the waves, then of the first four, the first eight, and so on. */
export function slopeCovariances(fours: Waves): number[] {
  const sums = [0, 0, 0];
  let [xx, xz, zz] = sums;
  for (const { x, z, k, amplitude } of fours) {
    for (let i = 0; i < 4; i++) {
      const variance = (k[i] * amplitude[i]) ** 2 / 2;
      xx += variance * x[i] * x[i];
      xz += variance * x[i] * z[i];
      zz += variance * z[i] * z[i];
    }
    sums.push(xx, xz, zz);
  }
  return sums;
}

/** Each level is snapped to its texels around the camera's place on the water. */
export function planLevels(fours: Waves, covariances: number[], eye: Vec2): SeaData['levels'] {
  const levels = [];
  for (let level = 0, count = fours.length; level < LEVELS; level++) {
    const texel = FIRST_TEXEL * 2 ** level;
    while (count > 0 && fours[count - 1].k[3] * texel * TEXELS_PER_WAVE > TAU) count--;
    const centre = eye.map((value) => texel * Math.round(value / texel) - value);
    levels.push({ centre, texel, count, covariance: covariances.slice(3 * count, 3 * count + 3) });
  }
  return levels;
}

const create = (scope: Scope): Texture =>
  scope.texture('long waves', [LEVEL_TEXELS, LEVEL_TEXELS, 2 * LEVELS], { view: '2d-array' });

export function sumLongWaves(frame: Frame, levels: SeaData['levels'], water: Group<'water/field'>): GPUTextureView {
  if (levels[0].count < LEAST_FOURS) return frame.device.keep(blanks).layers;
  const output = frame.lasting.keep(create).view;
  frame.commands.dispatch('water waves', shader, [LEVEL_TEXELS, LEVEL_TEXELS, LEVELS], { output }, water);
  return output;
}
