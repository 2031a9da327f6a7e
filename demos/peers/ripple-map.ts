/** A tiling normal map of ripples, in place of the photograph that three.js's ocean example downloads. */
import { randomSequence } from '../scenes/scene.ts';

export const RIPPLE_MAP_SIZE = 512;

/** RGBA bytes, with blue up. */
export function rippleMap(): Uint8Array {
  const random = randomSequence(1);
  const waves = Array.from({ length: 64 }, () => {
    const [cycles, heading, phase] = [4 * 24 ** random(), 2 * Math.PI * random(), 2 * Math.PI * random()];
    const [dx, dy] = [Math.cos(heading), Math.sin(heading)];
    return { dx, dy, u: Math.round(cycles * dx), v: Math.round(cycles * dy), phase };
  });
  const texels = new Uint8Array(4 * RIPPLE_MAP_SIZE ** 2);
  for (let i = 0; i < RIPPLE_MAP_SIZE ** 2; i++) {
    const [column, row] = [i % RIPPLE_MAP_SIZE, Math.floor(i / RIPPLE_MAP_SIZE)];
    let [x, y] = [0, 0];
    for (const { dx, dy, u, v, phase } of waves) {
      const slope = 0.04 * Math.cos((2 * Math.PI * (u * column + v * row)) / RIPPLE_MAP_SIZE + phase);
      x += slope * dx;
      y += slope * dy;
    }
    const unit = 127 / Math.hypot(x, y, 1);
    texels.set([128 + x * unit, 128 + y * unit, 128 + unit, 255], 4 * i);
  }
  return texels;
}
