/** Culls the lamps, sorts them by depth, and marks the columns and rows of tiles that each can reach. */
import { List } from '../../engine/gpu/list.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { DEPTH_SLICES, Lamp, TILE } from '../../shaders/generated/lighting/lamp.ts';
import { LampGrid, shader } from '../../shaders/generated/lighting/lamp_masks.ts';
import type { Camera, Frame, ViewScope } from '../contracts/frame.ts';
import { sphereInView } from '../contracts/frustum.ts';
import { blanks } from '../contracts/neutral.ts';
import type { LampLists, MeshShadows } from '../contracts/outputs.ts';
import { LampRow, type Table } from '../contracts/scene.ts';

interface State {
  readonly grid: Uniform<LampGrid>;
  readonly lamps: List<Lamp>;
  masks: GPUBuffer;
}

function create(view: ViewScope): State {
  return { grid: view.uniform(LampGrid), lamps: new List(view, Lamp), masks: view.buffer('lamp masks', 4) };
}

/** The rows of the lamps that reach into the view, and their depths. */
function cull({ rows, count }: Table, camera: Camera): { seen: number[]; depths: number[]; farthest: number } {
  const [[eyeX, eyeY, eyeZ], forward] = [camera.position, camera.forward];
  const inView = sphereInView(camera);
  const [seen, depths]: number[][] = [[], []];
  let farthest = 2;
  for (let row = 0; row < count * LampRow.length; row += LampRow.length) {
    const x = rows[row + LampRow.position] - eyeX;
    const y = rows[row + LampRow.position + 1] - eyeY;
    const z = rows[row + LampRow.position + 2] - eyeZ;
    if (!inView(x, y, z, rows[row + LampRow.range])) continue;
    const depth = x * forward[0] + y * forward[1] + z * forward[2];
    seen.push(row);
    depths.push(depth);
    farthest = Math.max(farthest, depth + rows[row + LampRow.range]);
  }
  return { seen, depths, farthest };
}

export function lampLists(frame: Frame, table: Table, { tiles }: MeshShadows): LampLists {
  const { camera, preExposure, size, view } = frame;
  const { seen, depths, farthest } = cull(table, camera);
  if (seen.length === 0) {
    const { buffer } = frame.device.keep(blanks);
    return { kind: 'lamp lists', grid: buffer, lamps: buffer, masks: buffer };
  }
  const state = view.keep(create);
  // The last slice lies past every lamp, and stays empty.
  const slicesPerOctave = (DEPTH_SLICES - 1.5) / Math.log2(farthest);
  const sliceOf = (depth: number): number =>
    depth > 1 ? Math.floor(Math.log(depth) * Math.LOG2E * slicesPerOctave) : 0;

  // A counting sort by slice.
  const slices = depths.map(sliceOf);
  const nextPlace = new Uint32Array(DEPTH_SLICES + 1);
  for (const slice of slices) nextPlace[slice + 1]++;
  for (let slice = 1; slice < DEPTH_SLICES; slice++) nextPlace[slice] += nextPlace[slice - 1];

  const { rows } = table;
  const ranges = new Uint32Array(2 * DEPTH_SLICES);
  for (let slice = 0; slice < DEPTH_SLICES; slice++) ranges[2 * slice] = 2 ** 30;
  const lamp = {
    position: [0.5, 0, 0],
    range: 0,
    intensity: [0.5, 0, 0],
    cone_offset: 0,
    cone_axis: [0.5, 0, 0],
    shadow: 0,
  };
  state.lamps.resize(seen.length);
  seen.forEach((row, i) => {
    const place = nextPlace[slices[i]]++;
    for (let axis = 0; axis < 3; axis++) {
      lamp.position[axis] = rows[row + LampRow.position + axis] - camera.position[axis];
      lamp.intensity[axis] = rows[row + LampRow.intensity + axis] * preExposure;
      lamp.cone_axis[axis] = rows[row + LampRow.axis + axis];
    }
    lamp.range = rows[row + LampRow.range];
    lamp.cone_offset = rows[row + LampRow.offset];
    const shadow = rows[row + LampRow.shadow] ? tiles?.get(row) : undefined;
    lamp.shadow = shadow ? shadow.tile + shadow.slope / 4 : 0;
    state.lamps.set(place, lamp);
    for (let slice = sliceOf(depths[i] - lamp.range), last = sliceOf(depths[i] + lamp.range); slice <= last; slice++) {
      if (place < ranges[2 * slice]) ranges[2 * slice] = place;
      if (place > ranges[2 * slice + 1]) ranges[2 * slice + 1] = place;
    }
  });
  state.lamps.upload();

  const columns = Math.ceil(size[0] / TILE);
  const [words, strips] = [Math.ceil(seen.length / 32), columns + Math.ceil(size[1] / TILE)];
  if (state.masks.size < 4 * words * strips) {
    view.release(state.masks);
    state.masks = view.buffer('lamp masks', 8 * words * strips);
  }
  const pairs = Array.from({ length: DEPTH_SLICES / 2 }, (_, i) => ranges.subarray(4 * i, 4 * i + 4));
  state.grid.write({ count: seen.length, words, columns, slices_per_octave: slicesPerOctave, ranges: pairs });
  const lists = { grid: state.grid.buffer, lamps: state.lamps.buffer, masks: state.masks };
  frame.commands.dispatch('lamp lists', shader, [words, strips], lists);
  return { kind: 'lamp lists', ...lists };
}
