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

/** The sea eases speed and heading apart, or a wind that turns right round would pass through a calm and flatten it. */
const CHANNELS = ['X', 'Z', 'Speed', 'Heading', 'Fetch'] as const;

function ease(state: WindState, channel: (typeof CHANNELS)[number], time: number): Eased {
  return approach(
    state[`from${channel}`],
    state[`rate${channel}`],
    state[`to${channel}`],
    time - state.start,
    state.timeConstant,
  );
}

export function windAt(state: WindState, time: number): FeltWind {
  const [x, z, speed, heading, fetch] = CHANNELS.map((channel) => ease(state, channel, time));
  return {
    velocity: alongHeading(heading.value, Math.max(speed.value, 0)),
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
  const [X, Z] = alongHeading(heading, speed);
  // The shorter way round.
  const turns = state ? Math.round((state.toHeading - heading) / 360) : 0;
  const target = { X, Z, Speed: speed, Heading: heading + 360 * turns, Fetch: Math.log(fetch) };
  // Engines round sines differently, and a replicated state must not look like a change.
  const same =
    state?.blowing === blowing && CHANNELS.every((channel) => Math.abs(state[`to${channel}`] - target[channel]) < 1e-9);
  if (same && over === undefined) return state;

  // The first wind has always blown, so that the sky does not depend on when the first update comes.
  const next = { ...WindState.defaults, blowing };
  if (state) {
    [next.runX, next.runZ] = windAt(state, time).run;
    next.start = time;
  }
  if (over) next.timeConstant = Math.max(over / 5, 1e-6);
  for (const channel of CHANNELS) {
    const now =
      state?.blowing && blowing && over !== 0 ? ease(state, channel, time) : { value: target[channel], rate: 0 };
    next[`from${channel}`] = now.value;
    next[`rate${channel}`] = now.rate;
    next[`to${channel}`] = target[channel];
  }
  WindState.put(home, next);
  return next;
}
