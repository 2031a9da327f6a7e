/** Fields that several components share. */
import { integer, number, type Field } from '../engine/ecs/schema.ts';

/** Degrees clockwise from north. Any number of turns is allowed, so that a game may simply keep adding. */
export const bearing = (initial: number, doc: string): Field => number(initial, [-1e9, 1e9], '°', doc);

export const share = (initial: number, doc: string): Field => number(initial, [0, 1], '', doc);

export const flag = (initial: 0 | 1, doc: string): Field => integer(initial, [0, 1], doc);

/** Simulation state that no person sets. */
export const state = (unit: string, doc: string): Field => number(0, [-1e15, 1e15], unit, doc);

export function color(initial: number, what: string): Record<'r' | 'g' | 'b', Field> {
  return {
    r: share(initial, `Linear red of ${what}.`),
    g: share(initial, `Linear green of ${what}.`),
    b: share(initial, `Linear blue of ${what}.`),
  };
}
