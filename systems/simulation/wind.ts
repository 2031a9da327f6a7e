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

function feel(state: WindState, time: number): FeltWind {
  const [x, z, speed, heading, fetch] = CHANNELS.map((channel) => ease(state, channel, time));
  return {
    velocity: alongHeading(heading.value, Math.max(speed.value, 0)),
    fetch: Math.exp(fetch.value),
    run: [state.runX + x.integral, state.runZ + z.integral],
  };
}

/** Changes of wind that a rollback can go back past. */
const MOST_CHANGES = 1024;

/** The wind over time. Its latest change is shared state, and the earlier ones are only remembered. */
export class Winds {
  private readonly history: WindState[] = [];

  constructor(private readonly stores: Stores) {}

  at(time: number): FeltWind {
    return feel(this.stateAt(time), time);
  }

  /** Starts a new approach at `since` if `Wind` has changed, or to take `over` seconds, and keeps it on `home`. */
  follow(home: number, since: number, over?: number): void {
    const { Wind, WindState } = this.stores;
    const latest = WindState.single();
    if (latest) this.remember(latest);
    const wind = Wind.single();
    const blowing = wind ? 1 : 0;
    const { speed, heading, fetch } = wind ?? { ...Wind.defaults, speed: 0 };
    const [X, Z] = alongHeading(heading, speed);
    const targetFrom = (state?: WindState): Record<(typeof CHANNELS)[number], number> => {
      // The shorter way round.
      const turns = state ? Math.round((state.toHeading - heading) / 360) : 0;
      return { X, Z, Speed: speed, Heading: heading + 360 * turns, Fetch: Math.log(fetch) };
    };
    let target = targetFrom(latest);
    // Engines round sines differently, and a replicated state must not look like a change.
    const near = (channel: keyof typeof target): boolean => Math.abs(latest![`to${channel}`] - target[channel]) < 1e-9;
    if (latest?.blowing === blowing && CHANNELS.every(near) && over === undefined) return;

    // The first wind has always blown, so that the sky does not depend on when the first update comes.
    const next = { ...WindState.defaults, blowing };
    const state = latest && this.stateAt(since);
    if (state) {
      [next.runX, next.runZ] = feel(state, since).run;
      next.start = since;
      target = targetFrom(state);
    } else this.history.length = 0;
    if (over) next.timeConstant = Math.max(over / 5, 1e-6);
    for (const channel of CHANNELS) {
      const eases = state?.blowing && blowing && over !== 0;
      const now = eases ? ease(state, channel, since) : { value: target[channel], rate: 0 };
      next[`from${channel}`] = now.value;
      next[`rate${channel}`] = now.rate;
      next[`to${channel}`] = target[channel];
    }
    WindState.put(home, next);
    this.remember(next);
  }

  /** For a world that takes another's wind. */
  forget(): void {
    this.history.length = 0;
  }

  private stateAt(time: number): WindState {
    return this.history.findLast(({ start }) => start <= time) ?? this.history[0];
  }

  private remember(state: WindState): void {
    const { history } = this;
    while (history.length > 0 && history.at(-1)!.start >= state.start) history.pop();
    if (history.push(state) > MOST_CHANGES) history.shift();
  }
}
