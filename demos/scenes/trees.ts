/** Trees, made of cards of leaves whose normals are those of the whole crown. */
import { vec3 } from 'gl-matrix';
import type { Env, GeometryInput, TextureImage } from 'tidelight';
import { hash, noise, type Color } from './noise.ts';
import { facing, randomSequence, spawn } from './scene.ts';
import { paint } from './textures.ts';

const leaves = (): TextureImage =>
  paint(256, (u, v, out) => {
    const [bough, leaf] = [
      noise(6 * u, 6 * v) + 0.8 * noise(15 * u, 15 * v),
      noise(37 * u, 37 * v) + noise(90 * u, 90 * v),
    ];
    out.fill(185 + 26 * bough + 30 * leaf);
    out[3] = 255 * (Math.min(2.3 - 5.5 * Math.hypot(u - 0.5, v - 0.5), 0.75) + 0.7 * bough + 0.6 * leaf);
  });

/** Where the middle of a card lies in a crown 1 high, its half size, and how flat it lies, for a share of the cards. */
const CROWNS = {
  broadleaf: (share: number) => ({
    y: 0.32 + 0.55 * share,
    out: 0.34 * Math.sqrt(1 - share * share),
    size: 0.3,
    flat: 0.55 * share,
  }),
  conifer: (share: number) => ({
    y: 0.16 + 0.76 * share,
    out: 0.11 * (1 - share),
    size: 0.22 - 0.15 * share,
    flat: 0.3 * (1 - share),
  }),
};
const CARDS = 12;

function crown(kind: keyof typeof CROWNS): GeometryInput {
  const [positions, normals, colors, uvs, indices]: number[][] = [[], [], [], [], []];
  for (let card = 0; card < CARDS; card++) {
    const { y, out, size, flat } = CROWNS[kind](card / (CARDS - 1));
    const [x, z] = [Math.cos(2.4 * card), Math.sin(2.4 * card)];
    const up = vec3.normalize([0, 0, 0], [-x * (0.3 + flat), 1.1 - flat, -z * (0.3 + flat)]);
    for (const [u, v] of [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]) {
      const point = vec3.scaleAndAdd([0, 0, 0], [x * out, y, z * out], [-z, 0, x], size * (2 * u - 1));
      vec3.scaleAndAdd(point, point, up, size * (2 * v - 1));
      positions.push(...point);
      normals.push(point[0] + 0.1 * x, 0.12 + 0.25 * point[1], point[2] + 0.1 * z);
      colors.push(...Array<number>(3).fill(0.35 + 0.55 * point[1] + 0.12 * hash(card, 1)));
      uvs.push(card % 2 ? u : v, card % 2 ? v : u);
    }
    // Both faces, rather than a two-sided one, whose back would have its normal turned into the crown.
    indices.push(...[0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2].map((corner) => 4 * card + corner));
  }
  return { positions, normals, colors, uvs, indices };
}

export interface Woods {
  readonly kind: keyof typeof CROWNS;
  readonly count: number;
  /** Metres. */
  readonly height: number;
  readonly colors: readonly [Color, Color];
  /** A place to try, from two numbers between 0 and 1. */
  spot(a: number, b: number): readonly [x: number, z: number];
  /** How likely a tree is there. */
  density(x: number, y: number, z: number, slope: number): number;
}

export function addWoods(env: Env, woods: Woods, heightAt: (x: number, z: number) => number): void {
  const random = randomSequence(woods.count);
  const Mesh = { geometry: env.addGeometry(crown(woods.kind)) };
  const Textures = { color: env.addTexture(leaves(), { wrapU: 'clamp-to-edge', wrapV: 'clamp-to-edge' }) };
  for (let planted = 0, tries = 0; planted < woods.count && tries < 50 * woods.count; tries++) {
    const [x, z] = woods.spot(random(), random());
    const y = heightAt(x, z);
    if (random() > woods.density(x, y, z, Math.hypot(heightAt(x + 1, z) - y, heightAt(x, z + 1) - y))) continue;
    planted++;
    const [size, tint] = [
      woods.height * (0.5 + 0.5 * random() + 0.8 * random() ** 8) * (1 + 0.35 * noise(x / 45, z / 45)),
      0.55 * random() ** 3 + 0.25 * (1 + noise(x / 70 + 9, z / 70)),
    ];
    const [r, g, b] = woods.colors[0].map((dark, c) => dark + (woods.colors[1][c] - dark) * tint);
    const width = size * (0.9 + 0.4 * random()) * (woods.kind === 'broadleaf' ? 1.25 : 1);
    spawn(env, {
      Mesh,
      Textures,
      Material: { r, g, b, roughness: 1, alphaCutoff: 0.3 },
      Transform: { x, y: y - 0.12 * size, z, sx: width, sy: size, sz: width, ...facing(360 * random(), 0) },
    });
  }
}
