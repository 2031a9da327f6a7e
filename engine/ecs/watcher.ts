import { INDEX } from '../physics/maths.ts';
import { number, type Field } from './schema.ts';
import type { Store } from './store.ts';

/** The array, or a longer copy of it. */
export function grown<Values extends Float64Array | Float32Array | Int32Array>(values: Values, length: number): Values {
  if (values.length >= length) return values;
  const longer = new (values.constructor as new (length: number) => Values)(Math.ceil(1.5 * length));
  longer.set(values);
  return longer;
}

type Watched = Pick<Store<string>, 'arrival' | 'component' | 'schema' | 'firstSlot'>;

interface Column {
  readonly store: Watched;
  readonly values: readonly number[];
  readonly field: Field;
  readonly news: number;
  seen: Float64Array;
}

/** The bits of what has changed in a slot: one of the fields that its watcher has `singled` out, any other, or an entity that it holds or names. */
export const enum News {
  singled = 1,
  field = 2,
  arrival = 4,
}

const ARRIVAL = number(0, [0, 2 ** 53], '', '');

/** Finds what has changed in some stores. A direct write fires nothing, so each column is compared with a copy. */
export class Watcher {
  /** For each slot, its `News`, which the owner clears. */
  news = new Int32Array(0);
  /** The slots that have held a value out of range. The owner deletes those that it finds mended. */
  readonly suspects = new Set<number>();
  private readonly columns: Column[];

  constructor(stores: readonly Watched[], singled: readonly string[] = []) {
    const seen = new Float64Array(0);
    this.columns = stores.flatMap((store) => [
      { store, values: store.arrival, field: ARRIVAL, news: News.arrival, seen },
      ...Object.entries(store.component).map(([name, values]) => {
        const field = store.schema.fields[name];
        const news = field.kind === 'entity' ? News.arrival : singled.includes(name) ? News.singled : News.field;
        return { store, values, field, news, seen };
      }),
    ]);
  }

  /** Returns all the `News` that it found. */
  scan(): number {
    let found = 0;
    for (const column of this.columns)
      if (column.store.firstSlot < column.values.length && this.compare(column)) found |= column.news;
    return found;
  }

  private compare(column: Column): boolean {
    const {
      values,
      field: { min, max, integer },
    } = column;
    const length = values.length & INDEX;
    const seen = (column.seen = grown(column.seen, length));
    const news = (this.news = grown(this.news, length));
    const bit = column.news;
    let any = false;
    for (let i = column.store.firstSlot & INDEX; i < length;) {
      // Eight at a time take half as long.
      // prettier-ignore
      while (
        i < length - 8 && values[i] === seen[i] && values[(i + 1) | 0] === seen[(i + 1) | 0] &&
        values[(i + 2) | 0] === seen[(i + 2) | 0] && values[(i + 3) | 0] === seen[(i + 3) | 0] &&
        values[(i + 4) | 0] === seen[(i + 4) | 0] && values[(i + 5) | 0] === seen[(i + 5) | 0] &&
        values[(i + 6) | 0] === seen[(i + 6) | 0] && values[(i + 7) | 0] === seen[(i + 7) | 0]
      ) i += 8;
      for (const end = Math.min(i + 16, length); i < end; i++) {
        const value = values[i];
        if (value === seen[i]) continue;
        any = true;
        news[i] |= bit;
        if (typeof value === 'number' && value >= min && value <= max && (!integer || value % 1 === 0)) seen[i] = value;
        else {
          seen[i] = NaN;
          this.suspects.add(i);
        }
      }
    }
    return any;
  }
}

/** `store.valid`, for a store with no relations or assets. It checks the entities again only when one may have a fault. */
export class LazilyValid<Name extends string> {
  entities: readonly number[] = [];
  private readonly watcher: Watcher;

  constructor(readonly store: Store<Name>) {
    this.watcher = new Watcher([store]);
  }

  /** Says whether anything has changed. */
  refresh(): boolean {
    const { store, watcher } = this;
    const news = watcher.scan();
    if (!news) return false;
    const doubts = watcher.suspects.size > 0 || store.schema.rule || this.entities.length < store.entities().length;
    if (doubts || news & News.arrival) this.entities = store.valid();
    watcher.suspects.clear();
    return true;
  }
}
