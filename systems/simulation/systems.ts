/** The simulation as bitECS systems, for a game's own `pipe`. Each is made from the way to find its time in the world. */
import type { World } from 'bitecs';
import { getEnv } from './env.ts';

type System<W> = (world: W) => W;

/** Moves each `Body` on by some seconds, as `env.step` does. */
export const bodySystem =
  <W extends World>(elapsed: (world: W) => number): System<W> =>
  (world) => (getEnv(world).step(elapsed(world)), world);

/** Brings sea, sky and weather to a time, as `env.update` does. */
export const environmentSystem =
  <W extends World>(time: (world: W) => number): System<W> =>
  (world) => (getEnv(world).update(time(world)), world);
