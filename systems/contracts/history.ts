import type { Texture } from '../../engine/gpu/scope.ts';
import type { Frame, ViewScope } from './frame.ts';

const create = (view: ViewScope): Texture[] => [0, 1].map(() => view.texture('antialiased', view.settings.outputSize));

/** The last antialiased picture, and the image for this frame's. Until `finishStage`, the latter is free for other use. */
export function history({ view, index }: Frame): { previous: Texture; next: Texture } {
  const images = view.keep(create);
  return { previous: images[index % 2], next: images[1 - (index % 2)] };
}
