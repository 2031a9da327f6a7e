/** The options that renderers and hosts share, and the views that they lead to. */
import { checkNumber, TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import type { Size } from '../../engine/gpu/scope.ts';
import type { ViewSettings } from '../contracts/frame.ts';
import { tiers, type Quality } from '../contracts/quality.ts';

export interface PictureOptions {
  /** `high` by default. */
  readonly quality?: Quality;
  /** `false` also stops the jitter. On by default in `medium` and `high`. */
  readonly antialias?: boolean;
  /** `false` drops bloom and ambient occlusion. */
  readonly effects?: boolean;
  /** Hears of each `GpuError`. By default they go to the world's own `onError`. */
  readonly onError?: ErrorHandler;
}

export const PICTURE_OPTIONS = ['quality', 'antialias', 'effects', 'onError'];

export function checkQuality(quality: Quality = 'high'): Quality {
  if (Object.hasOwn(tiers, quality)) return quality;
  throw new TidelightError(`There is no quality "${quality}". The tiers are ${Object.keys(tiers).join(', ')}.`);
}

export function checkDevice(device: GPUDevice): GPUDevice {
  if (device?.queue) return device;
  throw new TidelightError('This needs a canvas, or a GPUDevice with a width and height.');
}

/** A fraction of a pixel, as a pixel ratio leaves, is dropped. */
export function checkSize(device: GPUDevice, width: number, height: number): Size {
  const most = device.limits.maxTextureDimension2D;
  return [Math.floor(checkNumber('The width', width, 0, most)), Math.floor(checkNumber('The height', height, 0, most))];
}

export function viewSettings(options: PictureOptions, quality: Quality, outputSize: Size, scale = 1): ViewSettings {
  const tier = tiers[quality];
  const size: Size = scale < 1 ? [Math.ceil(outputSize[0] * scale), Math.ceil(outputSize[1] * scale)] : outputSize;
  const antialias = tier.temporal && (options.antialias ?? (tier.antialias || scale < 1));
  return { size, outputSize, tier, antialias, effects: options.effects ?? true };
}
