import { entityExists, removeEntity } from 'bitecs';
import { storesOf, type Env } from './env.ts';
import { parentOf } from './lineage.ts';

/** Removes an entity or several, and all that lie under them. */
export function removeTree(env: Env, roots: number | readonly number[]): void {
  const children = new Map<number, number[]>();
  const stores = storesOf(env);
  for (const child of stores.Parent.entities()) {
    const parent = parentOf(stores, child);
    if (!children.get(parent)?.push(child)) children.set(parent, [child]);
  }
  const doomed = new Set([roots].flat().filter((root) => entityExists(env.world, root)));
  for (const entity of doomed) for (const child of children.get(entity) ?? []) doomed.add(child);
  for (const entity of doomed) removeEntity(env.world, entity);
}
