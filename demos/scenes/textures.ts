/** Generated images. */
import type { TextureImage } from 'tidelight';
import { noise } from './noise.ts';

/** `texel` is given u and v, and sets bytes of red, green, blue and, if it is not opaque, alpha. */
export function paint(side: number, texel: (u: number, v: number, out: Uint8ClampedArray) => void): TextureImage {
  const data = new Uint8ClampedArray(4 * side * side);
  const out = new Uint8ClampedArray(4);
  for (let i = 0; i < side * side; i++) {
    out[3] = 255;
    texel(((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side, out);
    for (let c = 0; c < 4; c++) data[4 * i + c] = out[c];
  }
  return { width: side, height: side, data };
}

/** Tiling noise, from `first` cells across to `last`, each octave `gain` times as strong as the one before. */
export function tiling(u: number, v: number, first: number, last: number, gain: number): number {
  let sum = 0;
  for (let cells = first, weight = 1; cells <= last; cells *= 2, weight *= gain)
    sum += weight * noise(u * cells + 0.37 * cells + 0.3, v * cells + 0.61 * cells + 0.7, cells);
  return sum;
}

/** The normal map of a tiling relief, whose heights are in tiles. */
export function bumps(side: number, height: (u: number, v: number) => number): TextureImage {
  const heights = new Float32Array(side * side).map(
    (_, i) => side * height((i % side) / side, Math.floor(i / side) / side),
  );
  const at = (column: number, row: number): number => heights[(row & (side - 1)) * side + (column & (side - 1))];
  return paint(side, (u, v, out) => {
    const column = Math.floor(u * side),
      row = Math.floor(v * side);
    const x = at(column, row) - at(column + 1, row),
      y = at(column, row + 1) - at(column, row);
    const scale = 127 / Math.sqrt(1 + x * x + y * y);
    out[0] = 128 + x * scale;
    out[1] = 128 + y * scale;
    out[2] = 128 + scale;
  });
}

/** The linear mean of `mottle`, which a colour is divided by to keep its own. */
export const MOTTLE_MEAN = 0.6;

/** Blotches with detail at every scale, for earth, rock and stone. */
export function mottle(contrast = 1, side = 512): TextureImage {
  return paint(side, (u, v, out) => {
    const light = 203 + 19 * contrast * tiling(u, v, 8, 256, 1.05);
    const warmth = 2.5 * contrast * tiling(v, u, 8, 64, 1);
    out[0] = light + warmth;
    out[1] = light;
    out[2] = light - warmth;
  });
}

/** Bumps to go with them. */
export const relief = (): TextureImage => bumps(512, (u, v) => 0.011 * tiling(u, v, 8, 256, 0.56));

/** The ripples that waves and wind leave in sand, and its grain. */
export const sandRipples = (): TextureImage =>
  bumps(512, (u, v) => {
    const crests = Math.sin(2 * Math.PI * (22 * u + 1.3 * tiling(u, v, 4, 16, 0.4)));
    return 0.0022 * crests * (1 + tiling(v, u, 4, 8, 0.5)) + 0.004 * tiling(u, v, 16, 256, 0.7);
  });
