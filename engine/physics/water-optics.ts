/** The colour of water, from how daylight fades in it and how much is suspended in it. */
import type { Vec3 } from './maths.ts';

export interface WaterOptics {
  /** Per metre, of daylight on its way down. Light that is scattered forwards is not lost to it. */
  readonly attenuation: Vec3;
  /** Per metre, along a ray of sight. */
  readonly extinction: Vec3;
  /** The share of daylight that deep water sends back into the air. */
  readonly deepAlbedo: Vec3;
}

/** Per metre, the scattering back out of the sea by water itself, and by each unit of turbidity. */
const MOLECULES: Vec3 = [0.0004, 0.0008, 0.0012];
const PARTICLES = 0.0004;
/** Particles scatter this many times as much out of a ray as back out of the sea. */
const FORWARD_SCATTERING = 40;

export function waterOptics(attenuation: Vec3, turbidity: number): WaterOptics {
  const bands = (at: (band: number) => number): Vec3 => [at(0), at(1), at(2)];
  const back = bands((band) => MOLECULES[band] + PARTICLES * turbidity);
  return {
    attenuation,
    extinction: bands((band) => attenuation[band] + 2 * MOLECULES[band] + FORWARD_SCATTERING * PARTICLES * turbidity),
    deepAlbedo: bands((band) => back[band] / (attenuation[band] + 2 * back[band])),
  };
}
