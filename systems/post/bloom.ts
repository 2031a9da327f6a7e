/** The glow that a lens spreads around bright things, from a pyramid that starts at a quarter of the width. */
import { mipsOf, type Texture } from '../../engine/gpu/scope.ts';
import * as down from '../../shaders/generated/post/bloom_down.ts';
import * as sum from '../../shaders/generated/post/bloom_sum.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Bloom, Exposure, Radiance } from '../contracts/outputs.ts';

function create(view: ViewScope): { pyramid: Texture; levels: Texture[]; summed: Texture } {
  const [width, height] = view.settings.outputSize.map((side) => Math.max(Math.ceil(side! / 4), 2));
  // The widest level is a few dozen rows, so the glow covers the same share of any picture.
  const mips = Math.max(Math.round(Math.log2(height / 8)), 2);
  const pyramid = view.texture('bloom', [width, height], { mips });
  return { pyramid, levels: mipsOf(pyramid), summed: view.texture('bloom', pyramid.size) };
}

export function bloom(frame: Frame, { radiance, exposure }: { radiance: Radiance; exposure: Exposure }): Bloom {
  if (!frame.effects) return { kind: 'bloom', image: frame.device.keep(blanks).image };
  const { pyramid, levels, summed } = frame.view.keep(create);
  levels.forEach(({ view: output, size }, i) => {
    const image = (levels[i - 1] ?? radiance.image).view;
    frame.commands.dispatch('bloom', down.shader, size, { image, metered: exposure.buffer, output });
  });
  frame.commands.dispatch('bloom', sum.shader, summed.size, { levels: pyramid.view, output: summed.view });
  return { kind: 'bloom', image: summed.view };
}
