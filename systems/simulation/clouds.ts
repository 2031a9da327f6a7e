/** Carries each cloud layer along with its winds, and gathers the local storms and clearings. */
import { alongHeading, type Vec2 } from '../../engine/physics/maths.ts';
import type { CloudLayerSnapshot, CloudsSnapshot, WeatherCell } from '../contracts/scene.ts';
import type { Places } from './places.ts';
import type { Stores } from './stores.ts';
import type { Winds } from './wind.ts';

function driftLayers(
  { CloudLayer, CloudDrift }: Stores,
  winds: Winds,
  since: number,
  now: number,
): CloudLayerSnapshot[] {
  const position = (drift: typeof CloudDrift.defaults, time: number): Vec2 => {
    const { run } = winds.at(time);
    return [
      drift.x + drift.windShare * run[0] + drift.windX * time,
      drift.z + drift.windShare * run[1] + drift.windZ * time,
    ];
  };
  const entities = CloudLayer.valid();
  const lasts = entities.map((entity) =>
    CloudDrift.has(entity) && CloudDrift.check(entity) ? CloudDrift.read(entity) : undefined,
  );
  // Each layer keeps its variant, unless it has none yet, or another took it while it was away.
  const variants = lasts.map((last) => last?.variant ?? -1);
  variants.forEach((variant, i) => {
    if (variant < 0 || variants.indexOf(variant) < i)
      variants[i] = [0, 1, 2, 3].find((free) => !variants.includes(free))!;
  });
  return entities.map((entity, i) => {
    const { windShare, windSpeed, windHeading, ...shape } = CloudLayer.read(entity);
    const [windX, windZ] = alongHeading(windHeading, windSpeed);
    const last = lasts[i];
    const next = { variant: variants[i], x: 0, z: 0, windShare, windX, windZ };
    if (last?.windShare === windShare && Math.hypot(last.windX - windX, last.windZ - windZ) < 1e-9) {
      Object.assign(next, last, { variant: next.variant });
    } else if (last) {
      const [before, after] = [position(last, since), position(next, since)];
      [next.x, next.z] = [before[0] - after[0], before[1] - after[1]];
    }
    CloudDrift.put(entity, next);
    return { variant: next.variant, drift: position(next, now), ...shape };
  });
}

function cellsOf(places: Places, store: Stores['Clearing'] | Stores['Storm'], sign: number): WeatherCell[] {
  return store.valid().flatMap((entity) => {
    const at = places.poseOf(entity)?.position;
    const values = store.read(entity);
    return at && values.strength > 0
      ? [{ top: 0, ...values, x: at[0], z: at[2], strength: sign * values.strength }]
      : [];
  });
}

/** A layer's change of wind counts from `since`. */
export function extractClouds(
  stores: Stores,
  places: Places,
  winds: Winds,
  since: number,
  time: number,
): CloudsSnapshot {
  const storms = cellsOf(places, stores.Storm, 1);
  const layers = driftLayers(stores, winds, since, time).sort((a, b) => a.base - b.base);
  const usual = stores.CloudLayer.defaults;
  // A storm needs a low layer to grow from. Where there is none, and room for one, it gets an empty one.
  if (storms.length > 0 && !(layers[0]?.base < usual.top) && layers.length < stores.CloudLayer.schema.limit!) {
    const { run } = winds.at(time);
    layers.unshift({ ...usual, coverage: 0, variant: 0, drift: [usual.windShare * run[0], usual.windShare * run[1]] });
  }
  return {
    layers: layers.filter((layer, i) => layer.coverage > 0 || (i === 0 && storms.length > 0)),
    cells: [...cellsOf(places, stores.Clearing, -1), ...storms],
  };
}
