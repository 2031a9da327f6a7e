/** What a game asks about places. These read the components as they now stand, with no update needed. */
import { setComponent } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import { checkVector, TidelightError } from '../../engine/errors.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { multiplyTurns, type Quat, type Vec3 } from '../../engine/physics/maths.ts';
import { storesOf, type Env } from './env.ts';
import { livePose, parentOf, type Pose } from './lineage.ts';
import { FARTHEST } from './queries.ts';

/** An entity's place and rotation in the world, through its parents. */
export const worldPose = (env: Env, entity: number): Pose => livePose(storesOf(env), entity);

const undone = ([x, y, z, w]: Quat): Quat => [-x, -y, -z, w];

/** Turns an entity's −Z to a point in the world, with its +Y as near to `up` as it can be. */
export function lookAt(env: Env, entity: number, target: Vec3, up: Vec3 = [0, 1, 0]): void {
  const back = vec3.subtract(
    [0, 0, 0],
    worldPose(env, entity).position,
    checkVector('The target', target, 3, FARTHEST),
  );
  if (vec3.length(back) === 0) return;
  vec3.normalize(back, back);
  // Looking along `up`, north is at the top.
  const sides = [up, [0, 0, -1], [0, 1, 0]].map((top) => vec3.cross([0, 0, 0], top, back));
  const right = vec3.normalize([0, 0, 0], sides.find((side) => vec3.length(side) > 1e-9) ?? sides[0]);
  const [x, y, z, w] = quat.fromMat3([0, 0, 0, 1], [...right, ...vec3.cross([0, 0, 0], back, right), ...back]);
  const [qx, qy, qz, qw] = multiplyTurns(undone(worldPose(env, parentOf(storesOf(env), entity)).rotation), [
    x,
    y,
    z,
    w,
  ]);
  setComponent(env.world, entity, env.components.Transform, { qx, qy, qz, qw });
}

/** A canvas will do. */
export interface Screen {
  readonly width: number;
  readonly height: number;
}

/** The distance in pixels from a camera to its screen. */
function focalLength(env: Env, camera: number, { height }: Screen): number {
  const { Camera } = storesOf(env);
  if (!Camera.has(camera)) throw new TidelightError(`Entity ${camera} is no camera.`);
  return height / 2 / Math.tan((Camera.read(camera).fovY * DEGREE) / 2);
}

/** Where a point shows, in pixels from the top left, and how far ahead it is. Nothing if it is behind the camera. */
export function worldToScreen(
  env: Env,
  camera: number,
  point: Vec3,
  screen: Screen,
): { x: number; y: number; depth: number } | undefined {
  const focal = focalLength(env, camera, screen);
  const { position, rotation } = worldPose(env, camera);
  const [x, y, z] = vec3.transformQuat([0, 0, 0], vec3.subtract([0, 0, 0], point, position), undone(rotation));
  return z < 0
    ? { x: screen.width / 2 - (focal * x) / z, y: screen.height / 2 + (focal * y) / z, depth: -z }
    : undefined;
}

/** The ray through a point of the screen. Its direction is a unit vector. */
export function screenToRay(
  env: Env,
  camera: number,
  x: number,
  y: number,
  screen: Screen,
): { origin: Vec3; direction: Vec3 } {
  const direction: [number, number, number] = [
    x - screen.width / 2,
    screen.height / 2 - y,
    -focalLength(env, camera, screen),
  ];
  const { position, rotation } = worldPose(env, camera);
  vec3.normalize(direction, vec3.transformQuat(direction, direction, rotation));
  return { origin: position, direction };
}
