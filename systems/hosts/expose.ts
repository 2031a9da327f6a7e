import type { Texture } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/hosts/expose.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Composed, Finished } from '../contracts/stages.ts';
import { antialias } from '../post/antialias.ts';
import { autoExposure } from '../post/exposure.ts';

const create = (view: ViewScope): Texture => view.texture('exposed light', view.settings.size);

/** The finishing stage for a host that has its own bloom and tone map. */
export function exposedLight(frame: Frame, composed: Composed): Finished {
  const radiance = antialias(frame, composed);
  const { buffer } = autoExposure(frame, radiance);
  const image = frame.view.keep(create);
  frame.commands.dispatch('exposure', shader, frame.size, {
    image: radiance.image.view,
    metered: buffer,
    output: image.view,
  });
  return { radiance, picture: { kind: 'picture', image } };
}
