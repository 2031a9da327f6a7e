/** Extracts the things that have a place: cameras, meshes and lamps. */
import { DEGREE } from '../../engine/physics/constants.ts';
import type { CameraSnapshot, Scene, Table } from '../contracts/scene.ts';
import type { Stores } from './stores.ts';
import type { TableWriter } from './table.ts';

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

/** An entity's place and unit rotation, in an object that the next call overwrites. Nothing if they are faulty. */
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

export function extractCameras({ Camera, Transform }: Stores): Scene['cameras'] {
  const snapshot = (entity: number): CameraSnapshot | undefined => {
    const at = Camera.check(entity) ? poseOf(Transform, entity) : undefined;
    return (
      at && { entity, position: [at.x, at.y, at.z], rotation: [at.qx, at.qy, at.qz, at.qw], ...Camera.read(entity) }
    );
  };
  const entities = Camera.entities().toSorted((a, b) => Camera.seniority(a) - Camera.seniority(b));
  return new Map(entities.map((entity) => [entity, snapshot(entity)]));
}

/** Fills the table in the order of `MeshRow`. */
export function extractMeshes({ Mesh, Material, Transform }: Stores, table: TableWriter): Table {
  const entities = Mesh.valid();
  const { sx, sy, sz } = Transform.component;
  const { r, g, b, roughness, metallic, emission } = Material.component;
  table.begin(entities.length);
  for (const entity of entities) {
    const at = poseOf(Transform, entity);
    const [place, surface] = [Transform.slotOrDefault(entity), Material.slotOrDefault(entity)];
    if ((surface > 0 && !Material.check(entity)) || !at) continue;
    table.push(entity);
    table.push(Mesh.component.geometry[Mesh.slot(entity)]);
    table.push3(at.x, at.y, at.z);
    table.push3(at.qx, at.qy, at.qz);
    table.push(at.qw);
    table.push3(sx[place], sy[place], sz[place]);
    table.push3(r[surface], g[surface], b[surface]);
    table.push3(roughness[surface], metallic[surface], emission[surface]);
  }
  return table.end();
}

/** Fills the table in the order of `LampRow`. */
export function extractLamps({ PointLight, SpotLight, Transform }: Stores, table: TableWriter): Table {
  const [points, spots] = [PointLight.valid(), SpotLight.valid()];
  const pushLamp = (lamp: typeof PointLight.component, slot: number, at: Pose): void => {
    const intensity = lamp.intensity[slot];
    table.push3(at.x, at.y, at.z);
    table.push(lamp.range[slot]);
    table.push3(lamp.r[slot] * intensity, lamp.g[slot] * intensity, lamp.b[slot] * intensity);
  };
  table.begin(points.length + spots.length);
  for (const entity of points) {
    const at = poseOf(Transform, entity);
    if (!at) continue;
    pushLamp(PointLight.component, PointLight.slot(entity), at);
    table.push3(0, 0, 0);
    table.push(1);
  }
  for (const entity of spots) {
    const at = poseOf(Transform, entity);
    if (!at) continue;
    const { qx, qy, qz, qw } = at;
    const slot = SpotLight.slot(entity);
    const outer = Math.cos(SpotLight.component.outerAngle[slot] * DEGREE);
    // Equal angles make a hard edge, not a division by zero.
    const scale = 1 / Math.max(Math.cos(SpotLight.component.innerAngle[slot] * DEGREE) - outer, 1e-6);
    pushLamp(SpotLight.component, slot, at);
    table.push3(
      -2 * (qx * qz + qw * qy) * scale,
      -2 * (qy * qz - qw * qx) * scale,
      (2 * (qx * qx + qy * qy) - 1) * scale,
    );
    table.push(-outer * scale);
  }
  return table.end();
}
