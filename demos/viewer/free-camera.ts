/** Flies a camera by keyboard and pointer. */
import { quat, vec3 } from 'gl-matrix';
import type { Env } from 'tidelight';

const MOVES: Record<string, vec3> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/** The codes of the keys that are down, in a set that stays up to date. */
export function heldKeys(): Set<string> {
  const held = new Set<string>();
  addEventListener('keydown', (event) => {
    if (!(event.target instanceof HTMLInputElement)) held.add(event.code);
  });
  addEventListener('keyup', (event) => held.delete(event.code));
  addEventListener('blur', () => held.clear());
  return held;
}

/** Listens on the canvas, and returns the function that moves the world's first camera by what it has heard. */
export function freeCamera(canvas: HTMLCanvasElement, held: ReadonlySet<string>): (env: Env, seconds: number) => void {
  const drag = { x: 0, y: 0 };
  canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener('pointermove', (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    drag.x += event.movementX / canvas.clientHeight;
    drag.y += event.movementY / canvas.clientHeight;
  });

  return (env, seconds) => {
    const [camera] = env.scene.cameras.values();
    if (!camera || (held.size === 0 && drag.x === 0 && drag.y === 0)) return;
    const { x, y, z, qx, qy, qz, qw } = env.components.Transform;
    const { entity } = camera;
    const fov = (camera.fovY * Math.PI) / 180;
    const rotation = quat.setAxisAngle([0, 0, 0, 1], [0, 1, 0], -drag.x * fov);
    quat.multiply(rotation, rotation, camera.rotation);
    const pitched = quat.rotateX([0, 0, 0, 1], rotation, -drag.y * fov);
    // Never over the top and upside down.
    if (vec3.transformQuat([0, 0, 0], [0, 1, 0], pitched)[1] > 0) quat.copy(rotation, pitched);
    [qx[entity], qy[entity], qz[entity], qw[entity]] = rotation;
    drag.x = drag.y = 0;

    const move: vec3 = [0, 0, 0];
    for (const key of held) if (key in MOVES) vec3.add(move, move, MOVES[key]);
    vec3.transformQuat(move, move, rotation);
    // The higher, the faster, so that the clouds are a few seconds away.
    const distance =
      seconds * (8 + 0.4 * Math.abs(y[entity])) * (held.has('ShiftLeft') || held.has('ShiftRight') ? 6 : 1);
    x[entity] += distance * move[0];
    y[entity] += distance * move[1];
    z[entity] += distance * move[2];
  };
}

/** For a scene that is played: a finger or a mouse that is dragged from where it came down holds the arrow keys. */
export function touchStick(canvas: HTMLCanvasElement, held: Set<string>): void {
  const DEAD_ZONE = 14;
  let start: PointerEvent | undefined;
  const lean = (x: number, y: number): void => {
    const pushes = { ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y };
    for (const [key, push] of Object.entries(pushes)) held[push > DEAD_ZONE ? 'add' : 'delete'](key);
  };
  canvas.addEventListener('pointerdown', (event) => (start = event));
  canvas.addEventListener(
    'pointermove',
    ({ clientX, clientY }) => start && lean(clientX - start.clientX, clientY - start.clientY),
  );
  for (const end of ['pointerup', 'pointercancel'])
    canvas.addEventListener(end, () => ((start = undefined), lean(0, 0)));
}
