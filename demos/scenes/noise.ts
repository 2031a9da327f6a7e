/** The noises and colours that generated scenery is made of. */

export type Color = readonly [number, number, number];

/** 0 up to `from`, 1 past `to`, and a straight line between. */
export const ramp = (from: number, to: number, value: number): number =>
  Math.min(Math.max((value - from) / (to - from), 0), 1);

export function blend(a: Color, b: Color, from: number, to: number, value: number): Color {
  const share = ramp(from, to, value);
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

/** A number from −1 to 1 for each cell. */
export function hash(column: number, row: number): number {
  const bits = Math.imul(Math.imul(column, 0x27d4eb2d) ^ Math.imul(row, 0x165667b1), 0x2c1b3c6d);
  return Math.imul(bits ^ (bits >>> 15), 0x297a2d39) / 2 ** 31;
}

/** Smooth value noise, from −1 to 1. With a period, which is a power of two, it tiles. */
export function noise(x: number, z: number, period = 0): number {
  const column = Math.floor(x),
    row = Math.floor(z),
    wrap = period - 1;
  const u = (x - column) ** 2 * (3 - 2 * (x - column)),
    v = (z - row) ** 2 * (3 - 2 * (z - row));
  const left = column & wrap,
    right = (column + 1) & wrap,
    top = row & wrap,
    bottom = (row + 1) & wrap;
  return (
    (hash(left, top) * (1 - u) + hash(right, top) * u) * (1 - v) +
    (hash(left, bottom) * (1 - u) + hash(right, bottom) * u) * v
  );
}

/** Octaves of it, each turned from the last. `fold` makes ridges of them. */
export function fractal(x: number, z: number, octaves: number, fold?: (value: number) => number): number {
  let sum = 0;
  for (let octave = 0, weight = 1; octave < octaves; octave++, weight /= 2) {
    sum += weight * (fold ? fold(noise(x, z)) : noise(x, z));
    const turned = 1.6 * x - 1.2 * z + 7;
    z = 1.2 * x + 1.6 * z + 3;
    x = turned;
  }
  return sum;
}

export const ridged = (value: number): number => 0.6 - Math.abs(value);

/** Stripes from −1 to 1, about a unit apart, that lie at right angles to a unit vector which may vary slowly. */
export function stripes(x: number, z: number, acrossX: number, acrossZ: number): number {
  let sum = 0,
    weights = 1e-9;
  for (let row = Math.round(z) - 1, i = 0; i < 3; i++, row++) {
    for (let column = Math.round(x) - 1, j = 0; j < 3; j++, column++) {
      const shift = hash(column, row);
      const dx = x - column - 0.35 * shift,
        dz = z - row - 0.35 * (((shift * 64) % 1) * 2 - Math.sign(shift));
      const near = 1.3 - dx * dx - dz * dz;
      if (near <= 0) continue;
      sum += near ** 3 * Math.cos(2 * Math.PI * (dx * acrossX + dz * acrossZ));
      weights += near ** 3;
    }
  }
  return sum / weights;
}
