/** Culls the lamps, sorts them by depth, and marks the columns and rows of tiles that each can reach. */
import { grown } from '../../engine/ecs/watcher.ts';
import { words, type Words } from '../../engine/gpu/shader.ts';
import { DEPTH_SLICES, TILE } from '../../shaders/generated/lighting/lamp.ts';
import { shader } from '../../shaders/generated/lighting/lamp_masks.ts';
import type { Camera, Frame } from '../contracts/frame.ts';
import { sphereInView } from '../contracts/frustum.ts';
import { blanks } from '../contracts/neutral.ts';
import type { LampLists, MeshShadows } from '../contracts/outputs.ts';
import { LampRow, type Table } from '../contracts/scene.ts';

/** Where the slices' words and the lamps start in a `Lamps` of the shaders. */
const [RANGES, ALL] = [4, 4 + 2 * DEPTH_SLICES];
/** The bits of a float 1. A depth's bits above these stand for its logarithm, as in `depth_slice`. */
const ONE = 127 << 23;

const create = (): { data?: Words; lamps?: GPUBuffer; masks?: GPUBuffer } => ({});

/** Scratch space: the row of each lamp in view, and the depths of its centre, its front and its back. */
const scratch = { seen: new Int32Array(0), depths: new Float32Array(0), places: new Int32Array(DEPTH_SLICES + 1) };

/** Fills the scratch space with the lamps that reach into the view. It returns their number, and the farthest depth. */
function cull({ rows, count }: Table, camera: Camera): [count: number, farthest: number] {
  const view = Float64Array.of(...camera.position, ...camera.forward);
  const inView = sphereInView(camera);
  const seen = (scratch.seen = grown(scratch.seen, count));
  const depths = (scratch.depths = grown(scratch.depths, 3 * count));
  let found = 0;
  let farthest = 2;
  for (let row = 0; row < count * LampRow.length; row += LampRow.length) {
    const x = rows[row] - view[0];
    const y = rows[row + 1] - view[1];
    const z = rows[row + 2] - view[2];
    const range = rows[row + LampRow.range];
    if (!inView(x, y, z, range)) continue;
    const depth = x * view[3] + y * view[4] + z * view[5];
    depths[3 * found] = depth;
    depths[3 * found + 1] = depth - range;
    depths[3 * found + 2] = depth + range;
    if (depth + range > farthest) farthest = depth + range;
    seen[found++] = row;
  }
  return [found, farthest];
}

/** Writes the lamps in order of depth, by a counting sort, and notes the words of them that reach each slice. */
function sort(frame: Frame, { f32, u32 }: Words, { rows }: Table, { tiles }: MeshShadows, count: number): void {
  const { seen, depths, places } = scratch;
  const slices = new Int32Array(depths.buffer);
  const view = Float64Array.of(...frame.camera.position, frame.preExposure, f32[3] / 2 ** 23);
  for (let i = 0; i < 3 * count; i++) slices[i] = slices[i] > ONE ? (slices[i] - ONE) * view[4] : 0;
  places.fill(0);
  for (let i = 0; i < count; i++) places[slices[3 * i] + 1]++;
  for (let slice = 0; slice < DEPTH_SLICES; slice++) {
    places[slice + 1] += places[slice];
    u32[RANGES + 2 * slice] = 2 ** 29;
    u32[RANGES + 2 * slice + 1] = 0;
  }
  for (let i = 0; i < count; i++) {
    const row = seen[i];
    const place = places[slices[3 * i]]++;
    const at = ALL + LampRow.length * place;
    f32[at] = rows[row] - view[0];
    f32[at + 1] = rows[row + 1] - view[1];
    f32[at + 2] = rows[row + 2] - view[2];
    f32[at + 3] = rows[row + 3];
    f32[at + 4] = rows[row + 4] * view[3];
    f32[at + 5] = rows[row + 5] * view[3];
    f32[at + 6] = rows[row + 6] * view[3];
    f32[at + 7] = rows[row + 7];
    f32[at + 8] = rows[row + 8];
    f32[at + 9] = rows[row + 9];
    f32[at + 10] = rows[row + 10];
    const shadow = rows[row + LampRow.shadow] ? tiles?.get(row) : undefined;
    f32[at + LampRow.shadow] = shadow ? shadow.tile + shadow.slope / 4 : 0;
    const word = place >> 5;
    const front = RANGES + 2 * slices[3 * i + 1] + 1;
    const back = RANGES + 2 * slices[3 * i + 2];
    if (word < u32[back]) u32[back] = word;
    if (word >= u32[front]) u32[front] = word + 1;
  }
  // A slice runs from the first lamp that ends in it or beyond, to the last that starts in it or before.
  for (let near = RANGES + 3, far = ALL - 4; near < ALL; near += 2, far -= 2) {
    u32[far] = Math.min(u32[far], u32[far + 2]);
    u32[near] = Math.max(u32[near], u32[near - 2]);
  }
}

export function lampLists(frame: Frame, table: Table, shadows: MeshShadows): LampLists {
  const { camera, size, lasting: scope } = frame;
  const [count, farthest] = cull(table, camera);
  if (count === 0) {
    const { buffer } = frame.device.keep(blanks);
    return { kind: 'lamp lists', lamps: buffer, masks: buffer };
  }
  const state = scope.keep(create);
  const columns = Math.ceil(size[0] / TILE);
  const [wide, strips] = [Math.ceil(count / 32), columns + Math.ceil(size[1] / TILE)];
  const length = ALL + LampRow.length * count;
  const lamps = (state.lamps = scope.fit(state.lamps, 'lamps', 4 * length));
  const masks = (state.masks = scope.fit(state.masks, 'lamp masks', 4 * wide * strips));
  if (state.data?.u32.byteLength !== lamps.size) state.data = words(lamps.size);
  state.data.u32.set([columns, wide, count]);
  // The last slice lies past every lamp, and stays empty.
  state.data.f32[3] = (DEPTH_SLICES - 1.5) / Math.log2(farthest);
  sort(frame, state.data, table, shadows, count);
  scope.gpu.queue.writeBuffer(lamps, 0, state.data.u32, 0, length);
  const lists: LampLists = { kind: 'lamp lists', lamps, masks };
  frame.commands.dispatch('lamp lists', shader, [wide, strips], lists);
  return lists;
}
