/**
 * What a sea bed does to waves. Each wave keeps its length and frequency, so the pattern never shears: it only
 * shrinks and steepens. One more wave follows the bed's contours to the beach. `shaders/water/shoal.wesl` is the same
 * on the GPU.
 */
import { TAU } from './constants.ts';
import type { HeightField } from './height-field.ts';
import { mix } from './maths.ts';

/** A height field in its place. (x, y, z) is its centre. */
export interface Bed {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly width: number;
  readonly length: number;
  readonly columns: number;
  readonly rows: number;
  /** For each node: its height, its slope in x and z, and how gentle a beach it is, from 0 to 1. */
  readonly nodes: Float32Array<ArrayBuffer>;
}

export function bedNodes({ columns, rows, heights }: HeightField, width: number, length: number): Bed['nodes'] {
  const nodes = new Float32Array(4 * columns * rows);
  for (let row = 0; row < rows; row++) {
    const [north, south] = [Math.max(row - 1, 0), Math.min(row + 1, rows - 1)];
    for (let column = 0; column < columns; column++) {
      const [west, east] = [Math.max(column - 1, 0), Math.min(column + 1, columns - 1)];
      const at = row * columns + column;
      const x =
        ((heights[row * columns + east] - heights[row * columns + west]) * (columns - 1)) / ((east - west) * width);
      const z =
        ((heights[south * columns + column] - heights[north * columns + column]) * (rows - 1)) /
        ((south - north) * length);
      nodes[4 * at] = heights[at];
      nodes[4 * at + 1] = x;
      nodes[4 * at + 2] = z;
      nodes[4 * at + 3] = 1 / (1 + (x * x + z * z) / 0.015);
    }
  }
  return nodes;
}

/** Radians a second, and radians for each √m of depth: a 7 s wave on a slope of 1 in 25. */
export const SURF_OMEGA = TAU / 7;
export const SURF_SHOALING = 14;

/** A bed under one body of water, whose waves have this significant height. */
export interface Shallows {
  readonly bed: Bed;
  readonly level: number;
  readonly waveHeight: number;
  readonly time: number;
}

/** A point of the bed. It is filled in place, so that queries allocate nothing. */
export class BedPoint {
  x = NaN;
  z = NaN;
  /** How far it lies inside the bed's edge, as a share of the bed's size. */
  inside = NaN;
  /** Its height, its slope in x and z, and how gentle a beach it is. */
  readonly node = new Float64Array(4);

  /** Reads the bed at this x and z, and says whether they lie on it. */
  read(bed: Bed): boolean {
    const { columns, rows, nodes } = bed;
    const east = (this.x - bed.x) / bed.width;
    const south = (this.z - bed.z) / bed.length;
    this.inside = 0.5 - Math.max(Math.abs(east), Math.abs(south));
    if (this.inside < 0) return false;
    const u = (east + 0.5) * (columns - 1);
    const v = (south + 0.5) * (rows - 1);
    const column = Math.min(Math.floor(u), columns - 2);
    const row = Math.min(Math.floor(v), rows - 2);
    for (let part = 0, at = 4 * (row * columns + column); part < 4; part++, at++) {
      const north = mix(nodes[at], nodes[at + 4], u - column);
      this.node[part] = mix(north, mix(nodes[at + 4 * columns], nodes[at + 4 * columns + 4], u - column), v - row);
    }
    this.node[0] += bed.y;
    return true;
  }
}

/** The effect of the bed at a point. It fades out over the bed's outer tenth. */
export class Shoal extends BedPoint {
  /** Negative on dry land. */
  depth = NaN;
  /** The share of its height that the longest wave keeps. */
  calm = NaN;
  /** Waves of this wavenumber and above do not feel the bed. */
  highestK = NaN;
  /** How far the bed's effect has faded in. */
  private weight = NaN;
  /** The wave that runs up the beach: its height, its rate of rise, and its slope in x and z. */
  readonly surf = new Float64Array(4);

  /** Finds all but the surf, and says whether the point lies on the bed. */
  feel({ bed, level, waveHeight }: Shallows): boolean {
    if (!this.read(bed)) return false;
    const wet = Math.max((this.depth = level - this.node[0]), 0);
    // Smoothsteps are written out: a call that V8 does not inline puts its numbers on the heap.
    const edge = Math.min(10 * this.inside, 1);
    const weight = (this.weight = edge * edge * (3 - 2 * edge));
    // A wave cannot stand much higher than 0.6 of the depth.
    this.calm = 1 - weight + (weight * wet) / Math.sqrt(wet * wet + (1.6 * waveHeight + 1e-6) ** 2);
    this.highestK = 2 / wet;
    return true;
  }

  /** Finds the surf at the point that was last felt. */
  runUp({ bed, waveHeight, time }: Shallows): void {
    const { node, surf, depth, weight } = this;
    const shallow = Math.min(Math.max((4 * waveHeight + 1 - depth) / (3 * waveHeight + 1), 0), 1);
    const root = Math.sqrt(Math.max(depth, 0) + 0.05);
    const amplitude = 0.2 * waveHeight * weight * node[3] * shallow * shallow * (3 - 2 * shallow);
    surf[0] = surf[1] = surf[2] = surf[3] = 0;
    if (amplitude === 0) return;
    const wobble = Math.sin(0.031 * (this.x - bed.x)) + Math.sin(0.023 * (this.z - bed.z));
    const phase = SURF_OMEGA * time + SURF_SHOALING * root + 1.5 * wobble;
    const cos = Math.cos(phase);
    const rate = amplitude * (cos + 0.6 * (2 * cos * cos - 1));
    const slope = depth > 0 ? (-rate * SURF_SHOALING) / (2 * root) : 0;
    surf[0] = amplitude * Math.sin(phase) * (1 + 0.6 * cos);
    surf[1] = rate * SURF_OMEGA;
    surf[2] = slope * node[1];
    surf[3] = slope * node[2];
  }
}

/** The share of its height that a wave keeps, if it is long enough to feel the bed. */
export function shoalGain({ depth, calm }: Shoal, k: number): number {
  return calm + (1 - calm) * (depth > 0 ? 0.5 * k * depth : 0);
}
