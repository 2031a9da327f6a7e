import { convertIndexedToRgb, decode } from 'fast-png';
import type { TextureImage } from '../../../engine/physics/texture.ts';

/** A PNG of any depth and colour type, as four bytes a pixel. */
export function decodePng(bytes: Uint8Array): TextureImage {
  const png = decode(bytes);
  const { width, height, transparency } = png;
  const palette = png.channels === 1 ? png.palette : undefined;
  const [source, depth] = palette ? [convertIndexedToRgb(png), 8] : [png.data, png.depth];
  const channels = palette ? source.length / (width * height) : png.channels;
  if (channels === 4 && depth === 8) return { width, height, data: source as Uint8Array };
  const most = 2 ** depth - 1;
  const sample = (pixel: number, channel: number): number => {
    if (depth >= 8) return source[pixel * channels + channel];
    const bit = (pixel % width) * depth;
    return (
      (source[Math.floor(pixel / width) * Math.ceil((width * depth) / 8) + (bit >> 3)] >> (8 - depth - (bit & 7))) &
      most
    );
  };
  const data = new Uint8ClampedArray(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let c = 0; c < 3; c++) data[4 * pixel + c] = (255 * sample(pixel, channels < 3 ? 0 : c)) / most;
    const keyed = !palette && transparency?.every((key, c) => sample(pixel, c) === key);
    data[4 * pixel + 3] = channels % 2 === 0 ? (255 * sample(pixel, channels - 1)) / most : keyed ? 0 : 255;
  }
  return { width, height, data };
}
