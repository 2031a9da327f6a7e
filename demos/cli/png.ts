import { encode } from 'fast-png';
import type { Pixels } from 'tidelight';

/** Of values from 0 to 1. */
export const pngOf = ({ data, ...shape }: Pixels): Uint8Array =>
  encode({ ...shape, data: new Uint8ClampedArray(data.map((value) => 255 * value)) });
