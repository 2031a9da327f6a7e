/** Chooses the meshes that a camera may see. */
import { vec3 } from 'gl-matrix';
import type { Camera, Frame } from '../contracts/frame.ts';
import type { Meshes } from '../contracts/outputs.ts';
import type { Projection, Selection } from './selection.ts';

/** While no mesh changes, a choice holds for this many metres, and for a turn of about this share of the view. */
const [SPARE_METRES, SPARE_TURN] = [1, 0.07];

/** The secant of the angle to the picture's corners, and the radians that the camera may turn. */
function reach({ tanHalf }: Camera): [secant: number, turn: number] {
  const secant = Math.hypot(1, tanHalf[0], tanHalf[1]);
  return [secant, (SPARE_TURN * Math.min(1, tanHalf[0], tanHalf[1])) / secant];
}

/** The camera's view, a pixel wider for the jitter. With a `spare` of 1, it holds all the views within the limits above. */
export function cameraProjection({ camera, size }: Frame, spare = 0): Projection {
  const [secant, turn] = reach(camera);
  const tans = camera.tanHalf.map(
    (tan, i) => tan * (1 + 2 / size[i]!) + (spare * turn * secant ** 2) / (1 - SPARE_TURN),
  );
  const row = (axis: readonly number[], tan: number): number[] => [...axis, 0].map((v) => v / tan);
  const setBack = spare * SPARE_METRES * Math.hypot(1, 1 / Math.min(...tans));
  return { x: row(camera.right, tans[0]), y: row(camera.up, tans[1]), w: [...camera.forward, setBack] };
}

/** Keeps one view's selection up to date, and culls again only when it must. */
export class Lookout {
  private revision = -1;
  private aimed: Camera | undefined;

  constructor(readonly selection: Selection) {}

  follow(frame: Frame, meshes: Meshes): void {
    const { camera } = frame;
    const { aimed } = this;
    const still = meshes.table.revision === this.revision;
    if (
      still &&
      aimed?.fovY === camera.fovY &&
      vec3.distance(aimed.position, camera.position) < SPARE_METRES &&
      vec3.distance(aimed.forward, camera.forward) + vec3.distance(aimed.up, camera.up) < reach(camera)[1]
    )
      return;
    this.revision = meshes.table.revision;
    this.aimed = still ? camera : undefined;
    this.selection.choose(frame, meshes, cameraProjection(frame, Number(still)));
  }
}
