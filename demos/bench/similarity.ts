/** How close a picture is to the reference's. */
import type { Pixels } from 'tidelight';

export interface Likeness {
  /** Structural similarity (Wang et al. 2004) of the displayed luma, at full resolution. 1 is identical. */
  readonly ssim: number;
  /** Mean displayed luma, over the reference's. */
  readonly luminance: number;
}

const WINDOW = 8;
const [C1, C2] = [0.01 ** 2, 0.03 ** 2];

function luma({ data, channels }: Pixels): Float32Array {
  const values = new Float32Array(data.length / channels);
  for (let i = 0, at = 0; i < values.length; i++, at += channels)
    values[i] = 0.2126 * data[at] + 0.7152 * data[at + 1] + 0.0722 * data[at + 2];
  return values;
}

/** Compares over square windows that overlap by half. */
export function likeness(picture: Pixels, reference: Pixels): Likeness {
  const { width, height } = reference;
  const [a, b] = [luma(picture), luma(reference)];
  let [total, windows] = [0, 0];
  for (let top = 0; top + WINDOW <= height; top += WINDOW / 2) {
    for (let left = 0; left + WINDOW <= width; left += WINDOW / 2) {
      let [meanA, meanB, squares, products] = [0, 0, 0, 0];
      for (let i = 0; i < WINDOW * WINDOW; i++) {
        const at = (top + Math.floor(i / WINDOW)) * width + left + (i % WINDOW);
        meanA += a[at] / WINDOW ** 2;
        meanB += b[at] / WINDOW ** 2;
        squares += (a[at] * a[at] + b[at] * b[at]) / WINDOW ** 2;
        products += (a[at] * b[at]) / WINDOW ** 2;
      }
      const means = meanA * meanA + meanB * meanB;
      total +=
        ((2 * meanA * meanB + C1) * (2 * (products - meanA * meanB) + C2)) / ((means + C1) * (squares - means + C2));
      windows++;
    }
  }
  const sum = (values: Float32Array): number => values.reduce((x, y) => x + y, 0);
  return { ssim: total / windows, luminance: sum(a) / sum(b) };
}
