/** Eases the wind that sea and clouds feel towards the `Wind` component, in closed form. */
import type { Schemas } from '../../components/index.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import { approach, type Eased } from '../../engine/physics/easing.ts';
import { alongHeading, type Vec2 } from '../../engine/physics/maths.ts';
import type { SeaWind } from '../../engine/physics/spectrum.ts';
import type { Stores } from './stores.ts';

export type WindState = Values<Schemas['WindState']>;

export interface FeltWind extends SeaWind {
  /** Metres that the air has travelled, in x and z. */
  readonly run: Vec2;
}

function ease(state: WindState, time: number): { x: Eased; z: Eased; fetch: Eased } {
  const elapsed = time - state.start;
  return {
    x: approach(state.fromX, state.rateX, state.toX, elapsed, state.timeConstant),
    z: approach(state.fromZ, state.rateZ, state.toZ, elapsed, state.timeConstant),
    fetch: approach(state.fromFetch, state.rateFetch, state.toFetch, elapsed, state.timeConstant),
  };
}

export function windAt(state: WindState, time: number): FeltWind {
  const { x, z, fetch } = ease(state, time);
  return {
    velocity: [x.value, z.value],
    fetch: Math.exp(fetch.value),
    run: [state.runX + x.integral, state.runZ + z.integral],
  };
}

/** Starts a new approach if `Wind` has changed, or to take `over` seconds, and keeps it on the `home` entity. */
export function followWind({ Wind, WindState }: Stores, home: number, time: number, over?: number): WindState {
  const state = WindState.single();
  const wind = Wind.single();
  const blowing = wind ? 1 : 0;
  const { speed, heading, fetch } = wind ?? { ...Wind.defaults, speed: 0 };
  const [toX, toZ] = alongHeading(heading, speed);
  const target = { blowing, toX, toZ, toFetch: Math.log(fetch) };
  // Engines round sines differently, and a replicated state must not look like a change.
  const drifted =
    state && Math.abs(state.toX - toX) + Math.abs(state.toZ - toZ) + Math.abs(state.toFetch - target.toFetch);
  if (state?.blowing === blowing && drifted! < 1e-9 && over === undefined) return state;

  // The first wind has always blown, so that the sky does not depend on when the first update comes.
  const next = { ...WindState.defaults, ...target, fromX: toX, fromZ: toZ, fromFetch: target.toFetch };
  if (state) {
    const { x, z, fetch: logFetch } = ease(state, time);
    Object.assign(next, { start: time, runX: state.runX + x.integral, runZ: state.runZ + z.integral });
    if (over) next.timeConstant = Math.max(over / 5, 1e-6);
    if (state.blowing && blowing && over !== 0) {
      Object.assign(next, { fromX: x.value, fromZ: z.value, fromFetch: logFetch.value });
      Object.assign(next, { rateX: x.rate, rateZ: z.rate, rateFetch: logFetch.rate });
    }
  }
  WindState.put(home, next);
  return next;
}
