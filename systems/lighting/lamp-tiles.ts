import { LIST_BYTES, shader, TILE_HEIGHT, TILE_WIDTH } from '../../shaders/generated/lighting/lamp_tile.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer, LampLists, LampTiles } from '../contracts/outputs.ts';

function create(view: ViewScope): { tiles: [number, number]; lists: GPUBuffer } {
  const [width, height] = view.settings.size;
  const [columns, rows] = [Math.ceil(width / TILE_WIDTH), Math.ceil(height / TILE_HEIGHT)];
  return { tiles: [columns, rows], lists: view.buffer('lamp tiles', LIST_BYTES * columns * rows) };
}

/** Narrows the lamps to those that reach the G-buffer's surfaces in each tile. */
export function lampTiles(frame: Frame, { gbuffer, lamps }: { gbuffer: GBuffer; lamps: LampLists }): LampTiles {
  const { buffer } = frame.device.keep(blanks);
  if (gbuffer.empty || lamps.lamps === buffer) return { kind: 'lamp tiles', lists: buffer, lamps };
  const { tiles, lists } = frame.view.keep(create);
  frame.commands.dispatch('lamp lists', shader, tiles, { depths: gbuffer.depth, lists, ...lamps });
  return { kind: 'lamp tiles', lists, lamps };
}
