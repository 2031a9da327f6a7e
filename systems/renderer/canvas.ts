import { TidelightError } from '../../engine/errors.ts';
import { TextureUsage } from '../../engine/gpu/flags.ts';
import type { Size, Texture } from '../../engine/gpu/scope.ts';
import { PICTURE_FORMAT } from '../post/tonemap.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A canvas, on one device. */
export interface Screen {
  /** The image that it shows next. */
  next(): Texture;
  close(): void;
}

export function connect(canvas: Canvas, device: GPUDevice): Screen {
  const context = canvas.getContext('webgpu') as GPUCanvasContext | null;
  if (!context) throw new TidelightError('This canvas cannot use WebGPU: it already has a context of another kind.');
  const usage = TextureUsage.storage | TextureUsage.copyDst | TextureUsage.attachment;
  let last: Texture | undefined;
  return {
    next() {
      // Not before the first picture, since Chromium warns of a canvas that has no pixels then.
      if (!last) context.configure({ device, format: PICTURE_FORMAT, usage, alphaMode: 'opaque' });
      const texture = context.getCurrentTexture();
      if (texture !== last?.texture)
        last = { texture, view: texture.createView(), size: [canvas.width, canvas.height] };
      return last;
    },
    close: () => context.unconfigure(),
  };
}

/** Gives a canvas a size, shrunk in proportion if the device cannot draw that much. */
export function fitCanvas(canvas: Canvas, device: GPUDevice, wide = canvas.width, tall = canvas.height): Size {
  const excess = Math.max(Math.max(wide, tall) / device.limits.maxTextureDimension2D, 1);
  const [width, height] = [wide, tall].map((side) => Math.max(Math.floor(side / excess), Number(side >= 1)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return [width, height];
}
