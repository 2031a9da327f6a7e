/** Carries each cloud layer along with its winds. */
import { alongHeading, type Vec2 } from '../../engine/physics/maths.ts';
import type { CloudLayerSnapshot } from '../contracts/scene.ts';
import type { Stores } from './stores.ts';

export function driftClouds({ CloudLayer, CloudDrift }: Stores, run: Vec2, time: number): CloudLayerSnapshot[] {
  const position = (drift: typeof CloudDrift.defaults): Vec2 => [
    drift.x + drift.windShare * run[0] + drift.windX * time,
    drift.z + drift.windShare * run[1] + drift.windZ * time,
  ];
  const entities = CloudLayer.valid();
  const drifting = (entity: number): boolean => CloudDrift.has(entity) && CloudDrift.check(entity);
  const freeVariant = (): number =>
    [0, 1, 2, 3].find(
      (variant) => !entities.some((other) => drifting(other) && CloudDrift.read(other).variant === variant),
    )!;
  const layers = entities.map((entity) => {
    const { windShare, windSpeed, windHeading, ...shape } = CloudLayer.read(entity);
    const [windX, windZ] = alongHeading(windHeading, windSpeed);
    const variant = drifting(entity) ? CloudDrift.read(entity).variant : freeVariant();
    const next = { variant, x: 0, z: 0, windShare, windX, windZ };
    if (drifting(entity)) {
      const [before, after] = [position(CloudDrift.read(entity)), position(next)];
      [next.x, next.z] = [before[0] - after[0], before[1] - after[1]];
    }
    CloudDrift.put(entity, next);
    return { ...shape, entity, variant, drift: position(next) };
  });
  return layers.filter((layer) => layer.coverage > 0).sort((a, b) => a.base - b.base);
}
