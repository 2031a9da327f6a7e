/** Extracts the things that have a place: cameras and lamps. */
import { lazilyValid } from '../../engine/ecs/watcher.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { LampRow, type CameraSnapshot, type Scene, type Table } from '../contracts/scene.ts';
import { MATRIX, Placed, type Places } from './places.ts';
import type { Stores } from './stores.ts';
import { TableWriter } from './table.ts';

export function extractCameras({ Camera }: Stores, places: Places): Scene['cameras'] {
  const snapshot = (entity: number): CameraSnapshot | undefined => {
    const pose = Camera.check(entity) ? places.poseOf(entity) : undefined;
    return pose && { entity, position: pose.position, rotation: pose.rotation, ...Camera.read(entity) };
  };
  const entities = Camera.entities().toSorted((a, b) => Camera.seniority(a) - Camera.seniority(b));
  return new Map(entities.map((entity) => [entity, snapshot(entity)]));
}

/** Returns a function that fills one table, in the order of `LampRow`. */
export function lampExtractor({ PointLight, SpotLight }: Stores, places: Places): () => Table {
  const table = new TableWriter(LampRow.length);
  const [points, spots] = [lazilyValid(PointLight), lazilyValid(SpotLight)];
  return () => {
    const lists = [points(), spots()];
    table.begin(lists[0].length + lists[1].length);
    [PointLight, SpotLight].forEach((store, spot) => {
      const { r, g, b, intensity, range, shadow } = store.component;
      for (const entity of lists[spot]) {
        if (places.find(entity) !== Placed.shown) continue;
        const slot = store.slot(entity);
        const m = places.matrices;
        const at = MATRIX * slot;
        let scale = 0;
        let offset = 1;
        if (spot) {
          const outer = Math.cos(SpotLight.component.outerAngle[slot] * DEGREE);
          // Equal angles make a hard edge, not a division by zero.
          const steepness = 1 / Math.max(Math.cos(SpotLight.component.innerAngle[slot] * DEGREE) - outer, 1e-6);
          scale = -steepness / (Math.hypot(m[at + 6], m[at + 7], m[at + 8]) || 1);
          offset = -outer * steepness;
        }
        table.push3(m[at + 9], m[at + 10], m[at + 11]);
        table.push(range[slot]);
        table.push3(r[slot] * intensity[slot], g[slot] * intensity[slot], b[slot] * intensity[slot]);
        table.push3(m[at + 6] * scale, m[at + 7] * scale, m[at + 8] * scale);
        table.push(offset);
        table.push(shadow[slot]);
      }
    });
    return table.end();
  };
}
