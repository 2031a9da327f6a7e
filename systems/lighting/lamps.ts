/** Culls the lamps, sorts them by depth, and marks the columns and rows of tiles that each can reach. */
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { DEPTH_SLICES, TILE } from '../../shaders/generated/lighting/lamp.ts';
import * as marking from '../../shaders/generated/lighting/lamp_masks.ts';
import * as sorting from '../../shaders/generated/lighting/lamp_sort.ts';
import type { Frame } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { LampLists, MeshShadows } from '../contracts/outputs.ts';
import { LAMP_ROW, type LampTable } from '../contracts/scene.ts';

/** The bytes of a `Lamps` in the shaders before its first lamp, and those of each. */
const [HEAD_BYTES, LAMP_BYTES] = [16 + 8 * DEPTH_SLICES, 48];

interface State extends Partial<Record<'places' | 'looks' | 'slices' | 'lamps' | 'masks', GPUBuffer>> {
  readonly data: Uniform<sorting.SortData>;
  revision?: number;
  lookRevision?: number;
}

const create = (scope: Scope): State => ({ data: scope.uniform(sorting.SortData) });

export function lampLists(frame: Frame, table: LampTable, shadows: MeshShadows): LampLists {
  const { size, commands, view: scope } = frame;
  const { count } = table;
  if (count === 0) {
    const { buffer } = frame.device.keep(blanks);
    return { kind: 'lamp lists', empty: true, lamps: buffer, masks: buffer };
  }
  const state = scope.keep(create);
  for (const [name, revision] of [
    ['places', 'revision'],
    ['looks', 'lookRevision'],
  ] as const) {
    if (state[revision] === table[revision]) continue;
    state[revision] = table[revision];
    state[name] = scope.fit(state[name], 'lamps', 4 * LAMP_ROW * count);
    scope.gpu.queue.writeBuffer(state[name], 0, table[name], 0, LAMP_ROW * count);
  }
  state.data.write({ count });
  const [words, strips] = [Math.ceil(count / 32), Math.ceil(size[0] / TILE) + Math.ceil(size[1] / TILE)];
  const lamps = (state.lamps = scope.fit(state.lamps, 'lamps in view', HEAD_BYTES + LAMP_BYTES * count));
  const masks = (state.masks = scope.fit(state.masks, 'lamp masks', 4 * words * strips));
  const slices = (state.slices = scope.fit(state.slices, 'lamps', 4 * count));
  const sources = {
    slices,
    data: state.data.buffer,
    places: state.places!,
    looks: state.looks!,
    shadow_tiles: shadows.tiles,
    lamps,
  };
  commands.dispatch('lamp lists', sorting.shader, [1, 1], sources);
  commands.dispatch('lamp lists', marking.shader, [words, strips], { lamps, masks });
  return { kind: 'lamp lists', empty: false, lamps, masks };
}
