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

export function toneMap(
  frame: Frame,
  { radiance, exposure, glow }: { radiance: Radiance; exposure: Exposure; glow: Bloom },
): Picture {
  const image = frame.view.keep(create);
  const resources = { image: radiance.image.view, bloom: glow.image, metered: exposure.buffer, output: image.view };
  frame.commands.dispatch('tone map', shader, image.size, resources);
  return { kind: 'picture', image };
}
