import type { Size } from '../../engine/gpu/scope.ts';
import { BAND, WEAVE } from '../../shaders/generated/common/frame.ts';

/** The threads that cover a picture, for a kernel that finds its pixel with `woven`. */
export const woven = (size: Size): Size => [size[0], BAND * Math.ceil(size[1] / (BAND * WEAVE)), WEAVE];
