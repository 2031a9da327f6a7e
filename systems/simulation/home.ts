import { addEntity, getEntityComponents, removeEntity } from 'bitecs';
import type { Stores } from './stores.ts';
import type { Winds } from './wind.ts';

/** The entity that holds the world's own state: its seed, and its wind's. */
export class Home {
  seed = 0;
  private entity = 0;
  /** Whether it was made here, and did not come from a server. */
  private own = false;

  constructor(
    private readonly stores: Stores,
    private readonly winds: Winds,
  ) {}

  /** A game that clears out all its entities gets a new one, and a server's takes over from the one made here. */
  find(): number {
    const { Seed, WindState } = this.stores;
    const { world } = Seed;
    if (this.own && Seed.has(this.entity) && Seed.entities().length > 1) {
      Seed.remove(this.entity);
      WindState.remove(this.entity);
      if (getEntityComponents(world, this.entity).length === 0) removeEntity(world, this.entity);
      this.winds.forget();
      this.own = false;
    }
    const [entity] = Seed.valid();
    if (entity !== undefined) [this.entity, this.seed] = [entity, Seed.read(entity).value];
    else if (!Seed.has(this.entity)) {
      Seed.put((this.entity = addEntity(world)), { value: this.seed });
      this.own = true;
    }
    return this.entity;
  }
}
