import { createWorld } from 'bitecs';
import { install } from 'tidelight';
import { facing, spawn } from '../../demos/scenes/scene.ts';

export { facing, spawn };

/** A world with these entities, updated to time 0. `errors` collects what it reports. */
export function worldOf(...entities) {
  const errors = [];
  const env = install(createWorld(), { seed: 7, onError: (error) => errors.push(error) });
  const ids = entities.map((parts) => spawn(env, parts));
  env.update(0);
  return { env, ids, errors, ...env.components };
}

export const camera = (y, heading = 0, pitch = 0, fovY = 55, place = {}) => ({
  Camera: { fovY },
  Transform: { y, ...place, ...facing(heading, pitch) },
});
export const sun = (elevation, azimuth = 180) => ({ Sun: { elevation, azimuth } });
export const ground = (Material = {}) => ({
  Mesh: { geometry: 1 },
  Material: { roughness: 1, ...Material },
  Transform: { sx: 2e4, sz: 2e4 },
});
