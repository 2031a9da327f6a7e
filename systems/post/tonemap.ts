import { TextureUsage } from '../../engine/gpu/flags.ts';
import type { Texture } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/post/tonemap.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Bloom, Exposure, Picture, Radiance } from '../contracts/outputs.ts';

export const PICTURE_FORMAT = 'rgba8unorm';

function create(view: ViewScope): Texture {
  const usage = TextureUsage.storage | TextureUsage.sampled | TextureUsage.copySrc;
  return view.texture('picture', view.settings.outputSize, { format: PICTURE_FORMAT, usage });
}

/** Writes straight to the frame's canvas, if it has one. */
export function toneMap(frame: Frame, inputs: { radiance: Radiance; exposure: Exposure; glow: Bloom }): Picture {
  const { radiance, exposure, glow } = inputs;
  const image = frame.canvas ?? frame.view.keep(create);
  const resources = { image: radiance.image.view, bloom: glow.image, metered: exposure.buffer, output: image.view };
  frame.commands.dispatch('tone map', shader, image.size, resources);
  return { kind: 'picture', image, again: frame.canvas && ((other) => toneMap(other, inputs)) };
}
