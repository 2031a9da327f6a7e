/** Flies the world's first camera. */
import { removeComponent, setComponent } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { worldPose, type Env } from 'tidelight';
import { facing } from '../scenes/scene.ts';
import type { Gestures } from './input.ts';
import type { Pose } from './link.ts';

const DEGREES = 180 / Math.PI;
/** Degrees a second that the arrow keys turn, and seconds of flight that a push across the picture is worth. */
const [TURN, PUSH] = [60, 5];

export function cameraPose(env: Env): Pose | undefined {
  const [camera] = env.scene.cameras.values();
  if (!camera) return undefined;
  const { position, rotation } = worldPose(env, camera.entity);
  const [east, up, south] = vec3.transformQuat([0, 0, 0], [0, 0, -1], rotation);
  return [...position, Math.atan2(east, -south) * DEGREES, Math.atan2(up, Math.hypot(east, south)) * DEGREES];
}

/** A pose is in the world, so the camera leaves any parent. */
export function placeCamera(env: Env, [x, y, z, heading, pitch]: Pose): void {
  const [camera] = env.scene.cameras.keys();
  // Never over the top and upside down.
  const turn = facing(heading, Math.min(Math.max(pitch, -89), 89));
  removeComponent(env.world, camera, env.components.Parent);
  setComponent(env.world, camera, env.components.Transform, { x, y, z, ...turn });
}

/** Returns whether it moved. */
export function flyCamera(env: Env, keys: ReadonlySet<string>, { look, push }: Gestures, seconds: number): boolean {
  const [[camera], pose] = [env.scene.cameras.values(), cameraPose(env)];
  if (!camera || !pose) return false;
  const held = (more: string, less: string): number => seconds * (Number(keys.has(more)) - Number(keys.has(less)));
  const right = TURN * held('ArrowRight', 'ArrowLeft') + camera.fovY * look[0];
  const up = TURN * held('ArrowUp', 'ArrowDown') - camera.fovY * look[1];
  const move = vec3.scaleAndAdd(
    [0, 0, 0],
    [held('KeyD', 'KeyA'), held('KeyE', 'KeyQ'), held('KeyS', 'KeyW')],
    push,
    PUSH,
  );
  if (![right, up, ...move].some(Boolean)) return false;

  const [x, y, z, heading, pitch] = pose;
  const { qx, qy, qz, qw } = facing(heading, pitch);
  vec3.transformQuat(move, move, [qx, qy, qz, qw]);
  // The higher, the faster, so that the clouds are a few seconds away.
  const speed = (8 + 0.4 * Math.min(Math.abs(y), 1e5)) * (keys.has('ShiftLeft') || keys.has('ShiftRight') ? 6 : 1);
  placeCamera(env, [x + speed * move[0], y + speed * move[1], z + speed * move[2], heading + right, pitch + up]);
  return true;
}
