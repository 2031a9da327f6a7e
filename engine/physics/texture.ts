/** The images of materials, and how they are laid on a mesh. */
import type { Assets } from '../ecs/assets.ts';
import { TidelightError } from '../errors.ts';

/** Bytes of red, green, blue and alpha, top row first, as in an `ImageData`. A bitmap is kept, not copied. */
export type TextureImage =
  | { readonly width: number; readonly height: number; readonly data: Uint8Array | Uint8ClampedArray }
  | ImageBitmap;

export interface TextureOptions {
  /** `repeat` by default. */
  readonly wrapU?: GPUAddressMode;
  readonly wrapV?: GPUAddressMode;
  /** Shows texels as squares when magnified. */
  readonly pixelated?: boolean;
  /** 1 reads the geometry's `uvs1`. */
  readonly uvSet?: 0 | 1;
  /** Two rows of three, which take (u, v, 1) to the image. */
  readonly transform?: readonly number[];
}

export interface MaterialTexture extends Required<TextureOptions> {
  readonly image: TextureImage;
}

/** WebGPU's default limit. */
export const LONGEST_SIDE = 8192;
const WRAPS = ['repeat', 'mirror-repeat', 'clamp-to-edge'];

export const WHITE: MaterialTexture = {
  image: { width: 1, height: 1, data: new Uint8Array(4).fill(255) },
  wrapU: 'repeat',
  wrapV: 'repeat',
  pixelated: false,
  uvSet: 0,
  transform: [1, 0, 0, 0, 1, 0],
};

function checkedImage(image: TextureImage): TextureImage {
  const { width, height } = image ?? {};
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE)) {
    if ('close' in image) return image;
    if (image.data?.length === 4 * width * height) return { width, height, data: new Uint8Array(image.data) };
  }
  throw new TidelightError(
    `An image is ${width}×${height}, but needs sides from 1 to ${LONGEST_SIDE}, and four bytes of data a pixel.`,
  );
}

export function createTexture(
  source: TextureImage | number,
  options: TextureOptions = {},
  others?: Assets<MaterialTexture>,
): MaterialTexture {
  const { wrapU = 'repeat', wrapV = 'repeat', pixelated = false, uvSet = 0, transform = WHITE.transform } = options;
  if (
    !WRAPS.includes(wrapU) ||
    !WRAPS.includes(wrapV) ||
    transform.length !== 6 ||
    !Array.from(transform).every(Number.isFinite) ||
    (uvSet !== 0 && uvSet !== 1)
  )
    throw new TidelightError(
      `A texture wraps by ${WRAPS.join(' or ')}, its uvSet is 0 or 1, and its transform is six finite numbers.`,
    );
  const image = typeof source === 'number' ? others!.get(source).image : checkedImage(source);
  return { image, wrapU, wrapV, pixelated, uvSet: uvSet ? 1 : 0, transform: [...transform] };
}
