/** The glow that a lens spreads around bright things, from a pyramid that starts at a quarter of the width. */
import type { Texture } from '../../engine/gpu/scope.ts';
import * as down from '../../shaders/generated/post/bloom_down.ts';
import * as up from '../../shaders/generated/post/bloom_up.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Bloom, Exposure, Radiance } from '../contracts/outputs.ts';

function create(view: ViewScope): { shrunk: Texture[]; summed: Texture[] } {
  const [width, height] = view.settings.outputSize;
  // The widest level is a few dozen rows, so the glow covers the same share of any picture.
  const levels = Math.max(Math.round(Math.log2(height / 32)), 2);
  const level = (_: unknown, i: number): Texture =>
    view.texture('bloom', [Math.ceil(width / (4 << i)), Math.ceil(height / (4 << i))]);
  return { shrunk: Array.from({ length: levels }, level), summed: Array.from({ length: levels - 1 }, level) };
}

export function bloom(frame: Frame, { radiance, exposure }: { radiance: Radiance; exposure: Exposure }): Bloom {
  if (!frame.effects) return { kind: 'bloom', image: frame.device.keep(blanks).image };
  const { shrunk, summed } = frame.view.keep(create);
  let last = radiance.image;
  for (const level of shrunk) {
    frame.commands.dispatch('bloom', down.shader, level.size, {
      image: last.view,
      metered: exposure.buffer,
      output: level.view,
    });
    last = level;
  }
  for (let i = summed.length - 1; i >= 0; i--) {
    frame.commands.dispatch('bloom', up.shader, summed[i].size, {
      image: shrunk[i].view,
      wider: last.view,
      output: summed[i].view,
    });
    last = summed[i];
  }
  return { kind: 'bloom', image: last.view };
}
