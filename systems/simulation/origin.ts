/** Moves a game's own coordinates, so that physics in f32 stays exact far from the origin that all clients share. */
import { entityExists } from 'bitecs';
import { checkNumber } from '../../engine/errors.ts';
import { parentOf } from './lineage.ts';
import type { Places } from './places.ts';
import type { Stores } from './stores.ts';

export function shiftOrigin(stores: Stores, { origin }: Places, x: number, z: number): void {
  const { Transform, Parent } = stores;
  const { min, max } = Transform.schema.fields.x;
  checkNumber('x', x, min, max);
  checkNumber('z', z, min, max);
  if (x === 0 && z === 0) return;
  // What stands at the origin for want of a Transform now needs one.
  const placed = Object.values(stores).flatMap((store) => (store.schema.placed ? store.entities() : []));
  for (const entity of [...placed, ...Parent.valid().map((child) => Parent.read(child).entity)]) {
    if (entity !== 0 && entityExists(Transform.world, entity) && !Transform.has(entity)) Transform.put(entity, {});
  }
  for (const entity of Transform.entities()) {
    if (parentOf(stores, entity) !== 0) continue;
    Transform.component.x[Transform.slot(entity)] -= x;
    Transform.component.z[Transform.slot(entity)] -= z;
  }
  origin[0] += x;
  origin[1] += z;
}
