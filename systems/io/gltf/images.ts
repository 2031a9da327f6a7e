/** Decodes the images that a model draws with, once their declared sizes have passed. */
import { ImageUtils, type Texture } from '@gltf-transform/core';
import { LONGEST_SIDE, type TextureImage } from '../../../engine/physics/texture.ts';
import { checkLimit, refuse, type Platform } from './platform.ts';

export async function decodeImages(
  platform: Platform,
  textures: Iterable<Texture>,
): Promise<Map<Texture, TextureImage>> {
  let pixels = 0;
  const checked = [...new Set(textures)].map((texture) => {
    const bytes = texture.getImage() as Uint8Array<ArrayBuffer>;
    const damaged = (): never => refuse(`the image ${texture.getName()} is not a whole PNG or JPEG`);
    // What the bytes are counts, not what the model calls them.
    const type = bytes[0] === 0x89 ? 'image/png' : bytes[0] === 0xff ? 'image/jpeg' : damaged();
    let [width, height] = [0, 0];
    try {
      [width, height] = ImageUtils.getSize(bytes, type)!;
    } catch {
      damaged();
    }
    if (Math.max(width, height) > LONGEST_SIDE)
      refuse(`the image ${texture.getName()} is ${width}×${height}, but the limit is ${LONGEST_SIDE} a side`);
    checkLimit('pixels', (pixels += width * height), 'or more pixels in its images');
    return async () => [texture, await platform.decodeImage(bytes, type).catch(damaged)] as const;
  });
  return new Map(await Promise.all(checked.map((decode) => decode())));
}
