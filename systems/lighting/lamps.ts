/** Culls the lamps, sorts them by depth, and marks the columns and rows of tiles that each can reach. */
import { grown } from '../../engine/ecs/watcher.ts';
import { List } from '../../engine/gpu/list.ts';
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { DEPTH_SLICES, Lamp, TILE } from '../../shaders/generated/lighting/lamp.ts';
import { LampGrid, shader } from '../../shaders/generated/lighting/lamp_masks.ts';
import type { Camera, Frame } from '../contracts/frame.ts';
import { sphereInView } from '../contracts/frustum.ts';
import { blanks } from '../contracts/neutral.ts';
import type { LampLists, MeshShadows } from '../contracts/outputs.ts';
import { LampRow, type Table } from '../contracts/scene.ts';

interface State {
  readonly grid: Uniform<LampGrid>;
  readonly lamps: List<Lamp>;
  /** The first and last lamp of each slice, and the same in pairs of slices. */
  readonly ranges: Uint32Array;
  readonly pairs: Uint32Array[];
  masks: GPUBuffer;
}

function create(scope: Scope): State {
  const ranges = new Uint32Array(2 * DEPTH_SLICES);
  const pairs = Array.from({ length: DEPTH_SLICES / 2 }, (_, i) => ranges.subarray(4 * i, 4 * i + 4));
  return {
    grid: scope.uniform(LampGrid),
    lamps: new List(scope, Lamp),
    ranges,
    pairs,
    masks: scope.buffer('lamp masks', 4),
  };
}

/** Scratch space: the row of each lamp in view, and the octaves of its centre, its front and its back. */
const scratch = { seen: new Int32Array(0), octaves: new Float64Array(0) };
const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** As `depth_slice` in the shaders reckons it. */
function octaveOf(depth: number): number {
  float[0] = depth > 1 ? depth : 1;
  return bits[0] / 2 ** 23 - 127;
}

/** Fills the scratch space with the lamps that reach into the view. It returns their number, and the last octave. */
function cull({ rows, count }: Table, camera: Camera): [count: number, farthest: number] {
  const [[eyeX, eyeY, eyeZ], [aheadX, aheadY, aheadZ]] = [camera.position, camera.forward];
  const inView = sphereInView(camera);
  const seen = (scratch.seen = grown(scratch.seen, count));
  const octaves = (scratch.octaves = grown(scratch.octaves, 3 * count));
  let found = 0;
  let farthest = 1;
  for (let row = 0; row < count * LampRow.length; row += LampRow.length) {
    const x = rows[row + LampRow.position] - eyeX;
    const y = rows[row + LampRow.position + 1] - eyeY;
    const z = rows[row + LampRow.position + 2] - eyeZ;
    const range = rows[row + LampRow.range];
    if (!inView(x, y, z, range)) continue;
    const depth = x * aheadX + y * aheadY + z * aheadZ;
    octaves[3 * found] = octaveOf(depth);
    octaves[3 * found + 1] = octaveOf(depth - range);
    farthest = Math.max(farthest, (octaves[3 * found + 2] = octaveOf(depth + range)));
    seen[found++] = row;
  }
  return [found, farthest];
}

/** Writes the lamps in order of depth, by a counting sort, and notes the range of them that reaches each slice. */
function sort(
  { camera, preExposure }: Frame,
  { lamps, ranges }: State,
  { rows }: Table,
  { tiles }: MeshShadows,
  count: number,
  slicesPerOctave: number,
): void {
  const { seen, octaves } = scratch;
  const nextPlace = new Int32Array(DEPTH_SLICES + 1);
  for (let i = 0; i < count; i++) nextPlace[((octaves[3 * i] * slicesPerOctave) | 0) + 1]++;
  for (let slice = 0; slice < DEPTH_SLICES; slice++) {
    nextPlace[slice + 1] += nextPlace[slice];
    ranges[2 * slice] = 2 ** 29;
    ranges[2 * slice + 1] = 0;
  }
  const lamp = {
    position: [0.5, 0, 0],
    range: 0.5,
    intensity: [0.5, 0, 0],
    cone_offset: 0.5,
    cone_axis: [0.5, 0, 0],
    shadow: 0.5,
  };
  const eye = Float64Array.from(camera.position);
  lamps.resize(count);
  for (let i = 0; i < count; i++) {
    const row = seen[i];
    const place = nextPlace[(octaves[3 * i] * slicesPerOctave) | 0]++;
    for (let axis = 0; axis < 3; axis++) {
      lamp.position[axis] = rows[row + LampRow.position + axis] - eye[axis];
      lamp.intensity[axis] = rows[row + LampRow.intensity + axis] * preExposure;
      lamp.cone_axis[axis] = rows[row + LampRow.axis + axis];
    }
    lamp.range = rows[row + LampRow.range];
    lamp.cone_offset = rows[row + LampRow.offset];
    const shadow = rows[row + LampRow.shadow] ? tiles?.get(row) : undefined;
    lamp.shadow = shadow ? shadow.tile + shadow.slope / 4 : 0;
    lamps.set(place, lamp);
    const front = 2 * ((octaves[3 * i + 1] * slicesPerOctave) | 0);
    const back = 2 * ((octaves[3 * i + 2] * slicesPerOctave) | 0);
    if (place < ranges[back]) ranges[back] = place;
    if (place > ranges[front + 1]) ranges[front + 1] = place;
  }
  // A slice runs from the first lamp that ends in it or beyond, to the last that starts in it or before.
  for (let near = 1, far = DEPTH_SLICES - 2; far >= 0; near++, far--) {
    ranges[2 * far] = Math.min(ranges[2 * far], ranges[2 * far + 2]);
    ranges[2 * near + 1] = Math.max(ranges[2 * near + 1], ranges[2 * near - 1]);
  }
}

export function lampLists(frame: Frame, table: Table, shadows: MeshShadows): LampLists {
  const { camera, size, lasting: scope } = frame;
  const [count, farthest] = cull(table, camera);
  if (count === 0) {
    const { buffer } = frame.device.keep(blanks);
    return { kind: 'lamp lists', grid: buffer, lamps: buffer, masks: buffer };
  }
  const state = scope.keep(create);
  // The last slice lies past every lamp, and stays empty.
  const slicesPerOctave = (DEPTH_SLICES - 1.5) / farthest;
  sort(frame, state, table, shadows, count, slicesPerOctave);
  state.lamps.upload();

  const columns = Math.ceil(size[0] / TILE);
  const [words, strips] = [Math.ceil(count / 32), columns + Math.ceil(size[1] / TILE)];
  if (state.masks.size < 4 * words * strips) {
    scope.release(state.masks);
    state.masks = scope.buffer('lamp masks', 8 * words * strips);
  }
  state.grid.write({ count, words, columns, slices_per_octave: slicesPerOctave, ranges: state.pairs });
  const lists = { grid: state.grid.buffer, lamps: state.lamps.buffer, masks: state.masks };
  frame.commands.dispatch('lamp lists', shader, [words, strips], lists);
  return { kind: 'lamp lists', ...lists };
}
