/** Keeps `Transform` in step with a game's own transform stores. Whichever side has changed is copied to the other. */
import { hasComponent, query } from 'bitecs';
import type { Stores } from './stores.ts';

export type TransformValues = Record<keyof Stores['Transform']['defaults'], number>;

export interface TransformAdapter {
  /** The entities that have this component keep their place in the game's stores. */
  readonly component: object;
  /** Fills in the fields that the game has. */
  read(entity: number, into: TransformValues): void;
  /** Takes what `step`, `shiftOrigin`, `lookAt` or a server has changed. */
  write?(entity: number, values: Readonly<TransformValues>): void;
}

export class TransformBridge {
  /** For each entity, both sides' values when they were last in step. The game's may be rounded. */
  private readonly known = new Map<number, { ticket: number; ours: TransformValues; theirs: TransformValues }>();

  constructor(
    private readonly store: Stores['Transform'],
    private readonly adapter: TransformAdapter,
  ) {}

  sync(): void {
    const { store, adapter, known } = this;
    const { world, component } = store;
    const names = Object.keys(component) as (keyof TransformValues)[];
    const now = { ...store.defaults };
    const entities = query(world, [adapter.component]);
    for (const entity of entities) {
      const slot = store.slot(entity);
      let last = known.get(entity);
      const fresh = !last || last.ticket !== store.seniority(entity);
      if (!last || fresh) {
        store.put(entity, {});
        known.set(
          entity,
          (last = { ticket: store.seniority(entity), ours: store.read(entity), theirs: store.read(entity) }),
        );
      }
      const { ours, theirs } = last;
      adapter.read(entity, Object.assign(now, theirs));
      let ourTurn = false;
      for (const name of names) {
        const values = component[name];
        if (fresh || !Object.is(now[name], theirs[name])) values[slot] = theirs[name] = now[name];
        else ourTurn ||= !Object.is(values[slot], ours[name]);
        ours[name] = values[slot];
      }
      if (!ourTurn || !adapter.write) continue;
      adapter.write(entity, ours);
      adapter.read(entity, theirs);
    }
    if (known.size === entities.length) return;
    for (const [entity, { ticket }] of known) {
      if (hasComponent(world, entity, adapter.component)) continue;
      known.delete(entity);
      if (store.seniority(entity) === ticket) store.remove(entity);
    }
  }
}
