import { DEGREE } from './constants.ts';

export type Vec2 = readonly [number, number];
export type Vec3 = readonly [number, number, number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** An index under this mask spares V8 its checks for overflow. */
export const INDEX = 0x1fffffff;

/** The turn `b`, and then the turn `a`. */
export function multiplyTurns([ax, ay, az, aw]: Quat, [x, y, z, w]: Quat): Quat {
  return [
    aw * x + ax * w + ay * z - az * y,
    aw * y + ay * w + az * x - ax * z,
    aw * z + az * w + ax * y - ay * x,
    aw * w - ax * x - ay * y - az * z,
  ];
}

export function clamp(x: number, low: number, high: number): number {
  return Math.min(Math.max(x, low), high);
}

export function mix(a: number, b: number, share: number): number {
  return a + (b - a) * share;
}

export function fract(x: number): number {
  return x - Math.floor(x);
}

export function smoothstep(low: number, high: number, x: number): number {
  const t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

/** The (x, z) of a vector of some length, along a heading in degrees clockwise from north (−Z). */
export function alongHeading(heading: number, length = 1): Vec2 {
  return [length * Math.sin(heading * DEGREE), -length * Math.cos(heading * DEGREE)];
}

/** The unit vector to a point of the sky, given in degrees. */
export function skyDirection(elevation: number, azimuth: number): Vec3 {
  const [x, z] = alongHeading(azimuth, Math.cos(elevation * DEGREE));
  return [x, Math.sin(elevation * DEGREE), z];
}

/** A number from 0 up to 1, fixed by its two integers on every machine. The mixer is MurmurHash3's finaliser. */
export function random(seed: number, index: number): number {
  let bits = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1) + Math.imul(index, 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The radical inverse of an index: an evenly spread sequence from 0 up to 1. */
export function halton(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + halton(Math.floor(index / base), base)) / base;
}
