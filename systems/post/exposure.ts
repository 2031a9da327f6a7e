import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { Exposure as Metered, ExposureData, shader } from '../../shaders/generated/post/exposure.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Exposure, Radiance } from '../contracts/outputs.ts';

/** Seconds in which the eye goes 63% of the way to a new level of light. */
const ADAPTATION_TIME = 0.5;

interface State {
  readonly data: Uniform<ExposureData>;
  readonly buffer: GPUBuffer;
  /** What the buffer holds, while the camera fixes it. */
  fixed?: [adapted: number, scale: number];
}

function create(scope: Scope): State {
  return { data: scope.uniform(ExposureData), buffer: scope.buffer('exposure', Metered.size) };
}

/** Exposure, automatic unless the camera fixes it. It adapts at once after a cut, and goes on adapting while the game is paused. */
export function autoExposure(frame: Frame, radiance: Radiance): Exposure {
  const state = frame.lasting.keep(create);
  const { data, buffer, fixed } = state;
  const { exposure, exposureBias: bias } = frame.camera;
  if (exposure > 0) {
    const [adapted, scale] = (state.fixed = [Math.log2(exposure), (0.18 * 2 ** bias) / exposure / frame.preExposure]);
    if (fixed?.[0] !== adapted || fixed[1] !== scale)
      frame.device.gpu.queue.writeBuffer(buffer, 0, new Float32Array(state.fixed));
  } else {
    state.fixed = undefined;
    const seconds = Math.abs(frame.elapsed) || 1 / 60;
    data.write({ adaptation: frame.cut ? 1 : 1 - Math.exp(-seconds / ADAPTATION_TIME), bias });
    frame.commands.dispatch('exposure', shader, [1, 1], {
      data: data.buffer,
      image: radiance.image.view,
      exposure: buffer,
    });
  }
  return { kind: 'exposure', buffer };
}
