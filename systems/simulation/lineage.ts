/** Follows an entity's parents, through the components as they now stand. */
import { vec3 } from 'gl-matrix';
import { TidelightError } from '../../engine/errors.ts';
import { multiplyTurns, type Quat, type Vec3 } from '../../engine/physics/maths.ts';
import type { Stores } from './stores.ts';

export const MOST_ANCESTORS = 256;

export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** 0 for none. */
export const parentOf = ({ Parent }: Stores, entity: number): number =>
  Parent.component.entity[Parent.slotOrDefault(entity)];

export function livePose(stores: Stores, entity: number): Pose {
  const position: [number, number, number] = [0, 0, 0];
  let rotation: Quat = [0, 0, 0, 1];
  for (let link = entity, ancestors = 0; link; link = parentOf(stores, link)) {
    if (ancestors++ > MOST_ANCESTORS) throw new TidelightError(`The parents of entity ${entity} form a loop.`);
    const { x, y, z, qx, qy, qz, qw, sx, sy, sz } = stores.Transform.read(link);
    const length = Math.hypot(qx, qy, qz, qw);
    const turn: Quat = length > 1e-9 ? [qx / length, qy / length, qz / length, qw / length] : [0, 0, 0, 1];
    vec3.transformQuat(position, vec3.multiply(position, position, [sx, sy, sz]), turn);
    vec3.add(position, position, [x, y, z]);
    rotation = multiplyTurns(turn, rotation);
  }
  return { position, rotation };
}
