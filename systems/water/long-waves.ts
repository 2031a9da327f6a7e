/** Plans the nested grids on which a water's long waves are summed once, for all the pixels that see them. */
import { TAU } from '../../engine/physics/constants.ts';
import type { GerstnerWave } from '../../engine/physics/gerstner.ts';
import type { Vec2, Vec3 } from '../../engine/physics/maths.ts';
import { FIRST_TEXEL, LEVELS, type SeaData } from '../../shaders/generated/water/field.ts';

export const LEVEL_TEXELS = 256;
/** With this many texels to a wavelength, filtering takes at most 3% off a wave's slope. */
const TEXELS_PER_WAVE = 12;
/** Fewer waves than this are cheaper to sum in each pixel. */
export const LEAST_WAVES = 16;

/** The covariance (xx, xz, zz) of the slopes of some waves. */
export function slopeCovariance(waves: readonly GerstnerWave[]): Vec3 {
  let [xx, xz, zz] = [0, 0, 0];
  for (const { k, amplitude, dx, dz } of waves) {
    const variance = (k * k * amplitude * amplitude) / 2;
    xx += variance * dx * dx;
    xz += variance * dx * dz;
    zz += variance * dz * dz;
  }
  return [xx, xz, zz];
}

/** Each level is snapped to its texels around the camera's place on the water. */
export function planLevels(waves: readonly GerstnerWave[], eye: Vec2): SeaData['levels'] {
  return Array.from({ length: LEVELS }, (_, level) => {
    const texel = FIRST_TEXEL * 2 ** level;
    const held = waves.filter((wave) => wave.k * texel * TEXELS_PER_WAVE <= TAU);
    const centre = eye.map((value) => texel * Math.round(value / texel) - value);
    return { centre, texel, count: held.length, covariance: slopeCovariance(held) };
  });
}
