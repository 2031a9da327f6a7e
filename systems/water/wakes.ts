/** The ripples and foam that hulls and splashes leave, in two tiles around the camera. They are only drawn. */
import { List } from '../../engine/gpu/list.ts';
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { fract, type Vec2 } from '../../engine/physics/maths.ts';
import { FFT_SIZE, HALF } from '../../shaders/generated/water/fft.ts';
import { FAR_TILE, NEAR_TILE } from '../../shaders/generated/water/wake.ts';
import * as advance from '../../shaders/generated/water/wake_advance.ts';
import * as rows from '../../shaders/generated/water/wake_rows.ts';
import * as stir from '../../shaders/generated/water/wake_stir.ts';
import type { Frame } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Wakes } from '../contracts/outputs.ts';
import { withinBounds, type Scene } from '../contracts/scene.ts';
import { Stirring } from './stirring.ts';

/** Seconds: the longest gap between frames that wakes are carried over, and how long they outlast their last cause. */
const [LONGEST_GAP, LINGER] = [2, 45];

interface Watch {
  readonly stirring: Stirring;
  /** Seconds that the wakes have left, and the camera's place on the water. */
  left: number;
  eye: Vec2;
}

const watch = (): Watch => ({ stirring: new Stirring(), left: 0, eye: [0, 0] });

function create(scope: Scope): Record<'field' | 'spare' | 'cells', GPUBuffer> & {
  data: Uniform<advance.WakeStep>;
  blobs: List<stir.Blob>;
} {
  const tiles = (count: number): GPUBuffer => scope.buffer('wakes', 16 * count * FFT_SIZE ** 2);
  return {
    field: tiles(1),
    spare: tiles(1),
    cells: tiles(2),
    data: scope.uniform(advance.WakeStep),
    blobs: new List(scope, stir.Blob),
  };
}

export function wakeField(frame: Frame, scene: Pick<Scene, 'waters' | 'disturbances'>): Wakes {
  const { commands, camera } = frame;
  const state = frame.lasting.keep(watch);
  const follows = Math.abs(frame.elapsed) <= LONGEST_GAP;
  const elapsed = follows ? frame.elapsed : 0;
  const stirs = state.stirring.watch(frame, scene, elapsed);
  const fresh = state.left <= 0 || !follows;
  state.left = stirs.length > 0 ? LINGER : follows ? state.left - Math.abs(elapsed) : 0;
  // The tiles ride on the current of the water that the camera is by.
  const [x, , z] = camera.position;
  const water = scene.waters.findLast(({ bounds }) => withinBounds(bounds, x, z, FAR_TILE / 2));
  if (state.left <= 0 || !water)
    return { kind: 'wakes', cells: frame.device.keep(blanks).buffer, eye: undefined, stirs };

  const here: Vec2 = [x - water.carried[0], z - water.carried[1]];
  const travel = fresh ? FAR_TILE : Math.hypot(here[0] - state.eye[0], here[1] - state.eye[1]);
  const eye = [NEAR_TILE, FAR_TILE].flatMap((tile) => here.map((part) => fract(part / tile)));
  state.eye = here;
  const { field, spare, cells, data, blobs } = frame.lasting.keep(create);
  blobs.resize(stirs.length);
  stirs.forEach((blob, i) => blobs.set(i, blob));
  blobs.upload();
  data.write({ eye, elapsed, depth: water.depth, travel, blobs: stirs.length });
  const lines = [HALF, FFT_SIZE] as const;
  commands.dispatch('water wakes', rows.shader, lines, { rows: field, columns: spare });
  commands.dispatch('water wakes', advance.shader, lines, { data: data.buffer, rows: spare, columns: field });
  commands.dispatch('water wakes', rows.shader, lines, { rows: field, columns: spare });
  const resources = { data: data.buffer, blobs: blobs.buffer, advanced: spare, field, cells };
  commands.dispatch('water wakes', stir.shader, [FFT_SIZE, FFT_SIZE], resources);
  return { kind: 'wakes', cells, eye, stirs };
}
