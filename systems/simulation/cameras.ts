import type { CameraSnapshot, Scene } from '../contracts/scene.ts';
import type { Places } from './places.ts';
import type { Stores } from './stores.ts';

export function extractCameras({ Camera }: Stores, places: Places): Scene['cameras'] {
  const snapshot = (entity: number): CameraSnapshot | undefined => {
    const pose = Camera.check(entity) ? places.poseOf(entity) : undefined;
    return pose && { entity, position: pose.position, rotation: pose.rotation, ...Camera.read(entity) };
  };
  const entities = Camera.entities().toSorted((a, b) => Camera.seniority(a) - Camera.seniority(b));
  return new Map(entities.map((entity) => [entity, snapshot(entity)]));
}
