/** Plants 1 high, made of cards of foliage whose normals lean towards those of the whole crown. */
import { vec3 } from 'gl-matrix';
import type { GeometryInput } from 'tidelight';
import { randomSequence } from './scene.ts';

type Corner = readonly [point: vec3, u: number, v: number];

const sum = (start: vec3, ...steps: readonly (readonly [vec3, number])[]): vec3 =>
  steps.reduce((point, [step, scale]) => vec3.scaleAndAdd(point, point, step, scale), vec3.clone(start));

/** The unit vectors out along a bearing and a rise, to the right of that as seen from outside, and up from both. */
function axes(bearing: number, rise: number): [out: vec3, right: vec3, up: vec3] {
  const [x, z, level, y] = [Math.sin(bearing), Math.cos(bearing), Math.cos(rise), Math.sin(rise)];
  return [
    [x * level, y, z * level],
    [z, 0, -x],
    [-x * y, level, -z * y],
  ];
}

class Cards {
  readonly geometry = {
    positions: [] as number[],
    normals: [] as number[],
    colors: [] as number[],
    uvs: [] as number[],
    indices: [] as number[],
  };

  /** `shade` darkens what lies deep in the crown, and `skyward` turns the normals up. */
  constructor(
    private readonly shade: (point: vec3) => number,
    private readonly skyward = 0.6,
  ) {}

  /** A polygon, seen from where its corners run anticlockwise. */
  face(corners: readonly Corner[], light: number): void {
    const { positions, normals, colors, uvs, indices } = this.geometry;
    const [first, [[a], [b], [c]]] = [positions.length / 3, corners];
    const facing = vec3.cross([0, 0, 0], sum(b, [a, -1]), sum(c, [a, -1]));
    vec3.normalize(facing, facing);
    corners.forEach(([point, u, v], i) => {
      const outward = vec3.normalize([0, 0, 0], [point[0], 0.05, point[2]]);
      positions.push(...point);
      normals.push(...sum([0, this.skyward, 0], [outward, 0.6], [facing, 0.7]));
      colors.push(...Array<number>(3).fill(Math.min(light * this.shade(point), 1)));
      uvs.push(u, v);
      if (i > 1) indices.push(first, first + i - 1, first + i);
    });
  }

  /** Two faces, since the back of a two-sided one would have its normal turned into the crown. */
  sheet(corners: readonly Corner[], light: number): void {
    this.face(corners, light);
    this.face([...corners].reverse(), light);
  }
}

/** Cards that face out from a lumpy dome. */
export function broadleaf(near: boolean): GeometryInput {
  const [count, size] = near ? [84, 0.16] : [7, 0.43];
  const random = randomSequence(count);
  const cards = new Cards(([, y]) => 0.35 + 0.75 * y);
  for (let card = 0; card < count; card++) {
    const [bearing, rise] = [2.4 * card, Math.asin(1.25 * ((card + 0.7) / count) ** 1.3 - 0.25)];
    const radius = (0.66 - size) * (0.5 + 0.35 * random() + 0.22 * Math.sin(3 * bearing + 4 * rise));
    const middle = sum([0, 0.4, 0], [axes(bearing, rise)[0], radius]);
    const [, right, up] = near
      ? axes(bearing + 2 * random() - 1, 0.7 * rise + 0.6 * random() - 0.2)
      : axes(bearing, rise);
    const corner = (u: number, v: number): Corner => [
      sum(middle, [right, size * (2 * u - 1)], [up, size * (1 - 2 * v)]),
      card % 2 ? u : 1 - u,
      v,
    ];
    cards.face([corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)], 0.65 + 0.5 * random());
  }
  return cards.geometry;
}

/** Three crossed outlines and, from near, drooping boughs. */
export function conifer(near: boolean): GeometryInput {
  const random = randomSequence(1);
  const cards = new Cards(([x, y, z]) => 0.45 + 0.55 * y + 2 * Math.hypot(x, z));
  const spray = (base: vec3, tip: vec3, right: vec3, width: number): void =>
    cards.sheet(
      [
        [sum(base, [right, -width]), 0, 1],
        [sum(base, [right, width]), 1, 1],
        [tip, 0.5, 0],
      ],
      0.8 + 0.25 * random(),
    );
  for (let i = 0; i < 3; i++) spray([0, 0.04, 0], [0, 1.05, 0], axes(2.1 * i, 0)[1], near ? 0.23 : 0.28);
  for (let bough = 0; near && bough < 44; bough++) {
    const y = 0.2 + 0.72 * (bough / 44) ** 1.15;
    const [out, right, up] = axes(2.4 * bough + random(), 0.6 * y - 0.75 + 0.3 * random());
    const length = (1.05 - y) * (0.22 + 0.14 * random());
    spray([0, y, 0], sum([0, y, 0], [out, length]), sum(right, [up, 1.6 * random() - 0.8]), 0.5 * length);
  }
  return cards.geometry;
}

/** How far a palm's trunk leans along x, at a height. */
export const palmLean = (y: number): number => 0.22 * y * (2 - y);

/** Arching fronds, each folded along its rib. */
export function palm(): GeometryInput {
  const random = randomSequence(2);
  const cards = new Cards(([, y]) => 1.5 * y - 0.5, 1.2);
  for (let frond = 0; frond < 22; frond++) {
    const [bearing, light] = [2.4 * frond, 0.8 + 0.3 * random()];
    let start: vec3 = [palmLean(1), 1, 0];
    for (let part = 0; part < 4; part++) {
      const [out, right] = axes(bearing, 1.35 - 0.075 * frond - 0.36 * part);
      const end = sum(start, [out, 0.105]);
      for (const side of [-1, 1]) {
        const edge = (rib: vec3): vec3 => sum(rib, [right, 0.065 * side], [[0, -1, 0], 0.045]);
        const [u, v] = [0.5 + 0.5 * side, 1 - part / 4];
        cards.sheet(
          [
            [start, 0.5, v],
            [edge(start), u, v],
            [edge(end), u, v - 0.25],
            [end, 0.5, v - 0.25],
          ],
          light,
        );
      }
      start = end;
    }
  }
  return cards.geometry;
}

/** Three leaning cards of grass. */
export function tuft(): GeometryInput {
  const cards = new Cards(([, y]) => 0.6 + 0.5 * y, 2.5);
  for (let card = 0; card < 3; card++) {
    const [out, right, up] = axes(2.1 * card, -0.3);
    const corner = (u: number, v: number): Corner => [
      sum([0, 0.1, 0], [out, 0.2], [right, 2 * u - 1], [up, 1 - v]),
      u,
      v,
    ];
    cards.sheet([corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)], 1);
  }
  return cards.geometry;
}
