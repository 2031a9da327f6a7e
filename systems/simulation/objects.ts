/** Extracts the things that have a place: cameras and lamps. */
import { grown } from '../../engine/ecs/watcher.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { LampRow, type CameraSnapshot, type Scene, type Table } from '../contracts/scene.ts';
import { MATRIX, Placed, type Places } from './places.ts';
import type { Stores } from './stores.ts';

interface Pose {
  x: number;
  y: number;
  z: number;
  qx: number;
  qy: number;
  qz: number;
  qw: number;
}

const pose: Pose = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 };

/** An entity's own place and unit rotation, whatever its parent, in an object that the next call overwrites. Nothing if they are faulty. */
export function poseOf(Transform: Stores['Transform'], entity: number): Readonly<Pose> | undefined {
  const slot = Transform.slotOrDefault(entity);
  if (slot > 0 && !Transform.check(entity)) return undefined;
  const { x, y, z, qx, qy, qz, qw } = Transform.component;
  const length = Math.sqrt(qx[slot] * qx[slot] + qy[slot] * qy[slot] + qz[slot] * qz[slot] + qw[slot] * qw[slot]);
  // A zeroed quaternion means no rotation.
  const scale = length > 1e-9 ? 1 / length : 0;
  pose.x = x[slot];
  pose.y = y[slot];
  pose.z = z[slot];
  pose.qx = qx[slot] * scale;
  pose.qy = qy[slot] * scale;
  pose.qz = qz[slot] * scale;
  pose.qw = scale ? qw[slot] * scale : 1;
  return pose;
}

export function extractCameras({ Camera }: Stores, places: Places): Scene['cameras'] {
  const snapshot = (entity: number): CameraSnapshot | undefined => {
    const pose = Camera.check(entity) ? places.poseOf(entity) : undefined;
    return pose && { entity, position: pose.position, rotation: pose.rotation, ...Camera.read(entity) };
  };
  const entities = Camera.entities().toSorted((a, b) => Camera.seniority(a) - Camera.seniority(b));
  return new Map(entities.map((entity) => [entity, snapshot(entity)]));
}

/** Fills the last table's rows again, if they are enough. */
export function extractLamps({ PointLight, SpotLight }: Stores, places: Places, last?: Table): Table {
  let [rows, row] = [last?.rows ?? new Float64Array(0), 0];
  for (const store of [PointLight, SpotLight]) {
    const entities = store.valid();
    const { r, g, b, intensity, range, shadow } = store.component;
    rows = grown(rows, row + entities.length * LampRow.length);
    for (const entity of entities) {
      if (places.find(entity) !== Placed.shown) continue;
      const [slot, { matrices }] = [store.slot(entity), places];
      const at = MATRIX * slot;
      let [scale, offset] = [0, 1];
      if (store === SpotLight) {
        const outer = Math.cos(SpotLight.component.outerAngle[slot] * DEGREE);
        // Equal angles make a hard edge, not a division by zero.
        const steepness = 1 / Math.max(Math.cos(SpotLight.component.innerAngle[slot] * DEGREE) - outer, 1e-6);
        scale = -steepness / (Math.hypot(matrices[at + 6], matrices[at + 7], matrices[at + 8]) || 1);
        offset = -outer * steepness;
      }
      for (let axis = 0; axis < 3; axis++) {
        rows[row + LampRow.position + axis] = matrices[at + 9 + axis];
        rows[row + LampRow.axis + axis] = matrices[at + 6 + axis] * scale;
      }
      rows[row + LampRow.intensity] = r[slot] * intensity[slot];
      rows[row + LampRow.intensity + 1] = g[slot] * intensity[slot];
      rows[row + LampRow.intensity + 2] = b[slot] * intensity[slot];
      rows[row + LampRow.range] = range[slot];
      rows[row + LampRow.offset] = offset;
      rows[row + LampRow.shadow] = shadow[slot];
      row += LampRow.length;
    }
  }
  return { rows, count: row / LampRow.length };
}
