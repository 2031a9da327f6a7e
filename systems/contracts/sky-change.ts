import { vec3 } from 'gl-matrix';
import type { Luminary, SkySnapshot } from './scene.ts';

function lightChange(a: Luminary, b: Luminary): number {
  const brighter = Math.max(a.illuminance, b.illuminance);
  if (brighter === 0) return 0;
  // Radians that alter the sky by half a percent: twilight fades far faster than day.
  const step = 1e-4 + 3e-3 * Math.abs(b.direction[1]);
  return vec3.distance(a.direction, b.direction) / step + Math.abs(a.illuminance - b.illuminance) / (0.005 * brighter);
}

/** How much two skies differ, where 1 is too little to see. What is cached from a sky is redrawn by this measure. */
export function skyChange(a: SkySnapshot, b: SkySnapshot): number {
  const haze = Math.abs(a.haze - b.haze) / (0.005 * (b.haze + 0.1));
  return Math.max(lightChange(a.sun, b.sun), lightChange(a.moon, b.moon), lightChange(a.key, b.key), haze);
}
