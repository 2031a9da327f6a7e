/** Keeps a field that names an entity from naming a stranger, when bitECS gives a removed entity's id to a new one. */
import { addComponent, entityExists, observe, onRemove, type World } from 'bitecs';

/** What such a field holds once its entity has gone. */
const GONE = -1;

export class Links {
  /** Only the removal of an entity takes this off it. */
  private readonly tag = {};
  private readonly holders = new Map<number, Set<number>>();
  /** By slot, the entity under which it is listed. */
  private readonly listed: number[] = [];

  constructor(
    private readonly world: World,
    private readonly values: number[],
  ) {
    observe(world, onRemove(this.tag), (target: number) => {
      for (const slot of this.holders.get(target) ?? []) {
        if (values[slot] === target) values[slot] = GONE;
        if (this.listed[slot] === target) this.listed[slot] = 0;
      }
      this.holders.delete(target);
    });
  }

  follow(slot: number): void {
    const { world, holders, listed } = this;
    const target = this.values[slot];
    if (listed[slot] === target || !entityExists(world, target)) return;
    addComponent(world, target, this.tag);
    holders.set(target, (holders.get(target) ?? new Set<number>()).add(slot));
    listed[slot] = target;
  }
}
