/** Translates a host's camera, depth and units of light to ours. */
import { quat } from 'gl-matrix';
import { Camera } from '../../components/camera.ts';
import { checkNumber, checkVector, TidelightError } from '../../engine/errors.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { clamp, type Quat, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import type { Frame } from '../contracts/frame.ts';
import type { CameraSnapshot, SkySnapshot } from '../contracts/scene.ts';

/** A symmetric perspective camera that looks along its −Z. The fields that `Camera` has mean the same. */
export interface HostCamera {
  readonly position: ArrayLike<number>;
  readonly rotation: ArrayLike<number>;
  readonly fovY: number;
  readonly near: number;
  /** `Infinity` by default. */
  readonly far?: number;
  /** Whether depth is 1 at the near plane. By default it is 0 there. */
  readonly reversed?: boolean;
  readonly exposure?: number;
  readonly exposureBias?: number;
}

export function cameraOf(camera: HostCamera, origin: Vec2): CameraSnapshot {
  const [x, y, z] = checkVector("The camera's position", camera?.position, 3, 1e9);
  const rotation = quat.normalize([0, 0, 0, 1], checkVector("The camera's rotation", camera.rotation, 4, 2));
  if (quat.length(rotation) === 0) throw new TidelightError("The camera's rotation has no length.");
  const [fovY, near, exposure, exposureBias] = (['fovY', 'near', 'exposure', 'exposureBias'] as const).map((name) => {
    const field = Camera.fields[name];
    return checkNumber(`The camera's ${name}`, camera[name] ?? field.default, field.min, field.max);
  });
  checkNumber("The camera's far", camera.far ?? Infinity, 1.001 * near, Infinity);
  return {
    entity: 0,
    position: [x + origin[0], y, z + origin[1]],
    rotation: rotation as Quat,
    fovY,
    near,
    exposure,
    exposureBias,
  };
}

/** Our depth, near / z, as a line in the host's; and the value that the host clears to. */
export function depthMapping({ near, far = Infinity, reversed }: HostCamera): Vec3 {
  return reversed ? [1 - near / far, near / far, 0] : [near / far - 1, 1, 1];
}

export function projectionOf({ camera: { tanHalf, near }, jitter, size }: Frame, camera: HostCamera): Float32Array {
  const [slope, offset] = depthMapping(camera);
  const [x, y] = [(2 * jitter[0]) / size[0], (-2 * jitter[1]) / size[1]];
  return Float32Array.of(
    1 / tanHalf[0],
    0,
    0,
    0,
    0,
    1 / tanHalf[1],
    0,
    0,
    x,
    y,
    offset / slope,
    -1,
    0,
    0,
    near / slope,
    0,
  );
}

/** About the luminance of white ground, from noon down to a lamp-lit night. It never steps. */
export function usualLuminance({ sun }: SkySnapshot): number {
  const elevation = sun.illuminance > 0 ? Math.asin(sun.direction[1]) / DEGREE : -90;
  return 2 ** clamp(8 + 1.2 * elevation, -1, 11) * (1 + 12 * Math.max(sun.direction[1], 0));
}
