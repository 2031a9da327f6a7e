import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { Exposure as Metered, ExposureData, shader } from '../../shaders/generated/post/exposure.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Exposure, Radiance } from '../contracts/outputs.ts';

/** Seconds in which the eye goes 63% of the way to a new level of light. */
const ADAPTATION_TIME = 0.5;

function create(scope: Scope): { data: Uniform<ExposureData>; buffer: GPUBuffer } {
  return { data: scope.uniform(ExposureData), buffer: scope.buffer('exposure', Metered.size) };
}

/** Exposure, automatic unless the camera fixes it. It adapts at once after a cut, and goes on adapting while the game is paused. */
export function autoExposure(frame: Frame, radiance: Radiance): Exposure {
  const { data, buffer } = frame.lasting.keep(create);
  const seconds = Math.abs(frame.elapsed) || 1 / 60;
  data.write({
    adaptation: frame.cut ? 1 : 1 - Math.exp(-seconds / ADAPTATION_TIME),
    bias: frame.camera.exposureBias,
    manual: frame.camera.exposure,
  });
  frame.commands.dispatch('exposure', shader, [1, 1], {
    data: data.buffer,
    image: radiance.image.view,
    exposure: buffer,
  });
  return { kind: 'exposure', buffer };
}
