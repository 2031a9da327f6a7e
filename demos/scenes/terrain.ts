/** Generated ground for the shore scenes. */
import type { Env } from 'tidelight';
import { spawn } from './scene.ts';

export type Color = readonly [number, number, number];

export function blend(a: Color, b: Color, from: number, to: number, value: number): Color {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

/** Smooth value noise, from −1 to 1. */
export function noise(x: number, z: number): number {
  const [column, row] = [Math.floor(x), Math.floor(z)];
  const corner = (dx: number, dz: number): number => {
    const bits = Math.imul(Math.imul(column + dx, 0x27d4eb2d) ^ Math.imul(row + dz, 0x165667b1), 0x2c1b3c6d);
    return Math.imul(bits ^ (bits >>> 15), 0x297a2d39) / 2 ** 31;
  };
  const [u, v] = [x - column, z - row].map((f) => f * f * (3 - 2 * f));
  return (corner(0, 0) * (1 - u) + corner(1, 0) * u) * (1 - v) + (corner(0, 1) * (1 - u) + corner(1, 1) * u) * v;
}

/** Octaves of it, each turned from the last. `fold` makes ridges of them. */
export function fractal(x: number, z: number, octaves: number, fold = (value: number) => value): number {
  return octaves === 0
    ? 0
    : fold(noise(x, z)) + 0.5 * fractal(1.6 * x - 1.2 * z + 7, 1.2 * x + 1.6 * z + 3, octaves - 1, fold);
}

export interface Land {
  /** Metres from the origin to each edge of the mesh, and of the bed that is baked from it. */
  readonly reach: number;
  readonly bedReach: number;
  height(x: number, z: number): number;
  color(x: number, y: number, z: number, slope: number): Color;
}

const SIDE = 512;

/** Adds the land as one mesh, finest near the origin, and as the waters' bed. */
export function addLand(env: Env, land: Land): void {
  const spread = (index: number): number =>
    (land.reach * Math.sinh(3.5 * ((2 * index) / (SIDE - 1) - 1))) / Math.sinh(3.5);
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (let i = 0; i < SIDE * SIDE; i++)
    positions.push(
      spread(i % SIDE),
      land.height(spread(i % SIDE), spread(Math.floor(i / SIDE))),
      spread(Math.floor(i / SIDE)),
    );
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [x, y, z] = positions.slice(3 * i, 3 * i + 3);
    const inner = i % SIDE < SIDE - 1 && i < SIDE * (SIDE - 1);
    const rise = (to: number, axis: number): number =>
      (positions[3 * to + 1] - y) / (positions[3 * to + axis] - positions[3 * i + axis]);
    colors.push(...land.color(x, y, z, inner ? Math.hypot(rise(i + 1, 0), rise(i + SIDE, 2)) : 0));
    if (inner) indices.push(i, i + SIDE, i + SIDE + 1, i, i + SIDE + 1, i + 1);
  }
  const ground = spawn(env, {
    Mesh: { geometry: env.addGeometry({ positions, colors, indices }) },
    Material: { r: 1, g: 1, b: 1, roughness: 1 },
  });
  const size = { width: 2 * land.bedReach, length: 2 * land.bedReach };
  spawn(env, {
    Seabed: { ...size, heightField: env.bakeHeightField({ ...size, columns: 512, rows: 512, entities: [ground] }) },
  });
}
