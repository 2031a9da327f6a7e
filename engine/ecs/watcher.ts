import { allows, type Field } from './schema.ts';
import type { Store } from './store.ts';

/** The array, or a longer copy of it. */
export function grown<Values extends Float64Array | Float32Array | Int32Array>(values: Values, length: number): Values {
  if (values.length >= length) return values;
  const longer = new (values.constructor as new (length: number) => Values)(Math.ceil(1.5 * length));
  longer.set(values);
  return longer;
}

interface Column {
  readonly values: readonly number[];
  readonly field?: Field;
  seen: Float64Array;
}

/** The first index from `i` on at which they differ, or the length. Four at a time is a third faster. */
function nextChange(values: readonly number[], seen: Float64Array, i: number): number {
  const { length } = values;
  while (
    i + 3 < length &&
    values[i] === seen[i] &&
    values[i + 1] === seen[i + 1] &&
    values[i + 2] === seen[i + 2] &&
    values[i + 3] === seen[i + 3]
  )
    i += 4;
  while (i < length && values[i] === seen[i]) i++;
  return i;
}

/** Finds what has changed in some stores. A direct write fires nothing, so each column is compared with a copy. */
export class Watcher {
  /** For each slot, the last scan that found a change in it. A slot past the end has never changed. */
  changed = new Int32Array(0);
  /** The slots that have held a value out of range. The owner deletes those that it finds mended. */
  readonly suspects = new Set<number>();
  private readonly columns: Column[];

  constructor(stores: readonly Pick<Store<string>, 'arrival' | 'component' | 'schema'>[]) {
    const seen = new Float64Array(0);
    this.columns = stores.flatMap(({ arrival, component, schema }) => [
      { values: arrival, field: undefined, seen },
      ...Object.entries(component).map(([name, values]) => ({ values, field: schema.fields[name], seen })),
    ]);
  }

  /** Says whether it found any change. */
  scan(tick: number): boolean {
    let any = false;
    for (const column of this.columns) {
      const { values, field } = column;
      const seen = (column.seen = grown(column.seen, values.length));
      const changed = (this.changed = grown(this.changed, values.length));
      for (let slot = nextChange(values, seen, 1); slot < values.length; slot = nextChange(values, seen, slot + 1)) {
        const value = values[slot];
        any = true;
        changed[slot] = tick;
        const allowed = !field || allows(field, value);
        seen[slot] = allowed ? value : NaN;
        if (!allowed) this.suspects.add(slot);
      }
    }
    return any;
  }
}

/** `store.valid`, for a store with no relations or assets. It checks the entities again only when one has changed. */
export function lazilyValid<Name extends string>(store: Store<Name>): () => readonly number[] {
  const watcher = new Watcher([store]);
  let valid: readonly number[] = [];
  return () => (watcher.scan(1) ? (valid = store.valid()) : valid);
}
