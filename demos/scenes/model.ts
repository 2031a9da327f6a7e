/** Shows a model by the sea, whatever its own size. */
import { setComponent } from 'bitecs';
import { lookAt, type Env } from 'tidelight';
import { placeModel, type Model } from 'tidelight/gltf';
import { spawn } from './scene.ts';

/** Metres across that a model is scaled to lie between, so that the waves and the quay suit it. */
const [SMALLEST, LARGEST] = [3, 40];
const QUAY_HEIGHT = 1.2;

export function showModel(env: Env, model: Model): void {
  const { min, max } = model.bounds;
  const diagonal = Math.hypot(...max.map((value, axis) => value - min[axis])) || 1;
  const size = Math.min(Math.max(diagonal, SMALLEST), LARGEST);
  const scale = Math.min(size / diagonal, 1e7);
  const middle = (axis: number): number => (scale * (min[axis] + max[axis])) / 2;
  const place = { x: -middle(0), y: QUAY_HEIGHT + 0.002 * size - scale * min[1], z: -middle(2) };
  setComponent(env.world, placeModel(env, model), env.components.Transform, {
    ...place,
    sx: scale,
    sy: scale,
    sz: scale,
  });
  spawn(env, {
    Mesh: {},
    Material: { r: 0.3, g: 0.29, b: 0.27, roughness: 0.9 },
    Transform: { y: QUAY_HEIGHT - 5, z: 1.4 * size, sx: 1.2 * size, sy: 10, sz: 4 * size },
  });
  // A glTF model faces +Z.
  const y = place.y + middle(1);
  const camera = spawn(env, { Camera: { fovY: 35 }, Transform: { x: 0.65 * size, y: y + 0.35 * size, z: 1.6 * size } });
  lookAt(env, camera, [0, y, 0]);
  spawn(env, { Sun: { elevation: 38, azimuth: 215 } });
  spawn(env, { Wind: { speed: 4 } });
  spawn(env, { CloudLayer: { coverage: 0.25 } });
  spawn(env, { Clearing: { radius: 4000 } });
  spawn(env, { Water: {} });
}
