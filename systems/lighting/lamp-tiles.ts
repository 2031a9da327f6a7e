import type { Size } from '../../engine/gpu/scope.ts';
import { LIST_WORDS, shader, TILE_HEIGHT, TILE_WIDTH } from '../../shaders/generated/lighting/lamp_tile.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer, LampLists, LampTiles } from '../contracts/outputs.ts';

function create(view: ViewScope): { threads: Size; lists: GPUBuffer } {
  const [width, height] = view.settings.size;
  const [columns, rows] = [Math.ceil(width / TILE_WIDTH), Math.ceil(height / TILE_HEIGHT)];
  return { threads: [1, rows, columns], lists: view.buffer('lamp tiles', 4 * LIST_WORDS * columns * rows) };
}

/** Narrows the lamps to those that reach the G-buffer's surfaces in each tile. */
export function lampTiles(frame: Frame, { gbuffer, lamps }: { gbuffer: GBuffer; lamps: LampLists }): LampTiles {
  if (gbuffer.empty || lamps.empty) return { kind: 'lamp tiles', lists: frame.device.keep(blanks).buffer, lamps };
  const { threads, lists } = frame.view.keep(create);
  frame.commands.dispatch('lamp lists', shader, threads, { depths: gbuffer.depth, lists, ...lamps });
  return { kind: 'lamp tiles', lists, lamps };
}
