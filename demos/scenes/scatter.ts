/** Strews trees and stones over land. */
import type { Env, GeometryInput, TextureImage } from 'tidelight';
import { broadleaf, conifer, palm, palmLean, tuft } from './crowns.ts';
import { blades, frond, leaves, needles } from './foliage.ts';
import { loft } from './loft.ts';
import { blend, fractal, noise, type Color } from './noise.ts';
import { facing, randomSequence, spawn } from './scene.ts';
import { mottle } from './textures.ts';

/** A lumpy stone, half sunk. */
function stone(near: boolean): GeometryInput {
  const geometry = loft(near ? 8 : 3, near ? 12 : 5, (along, angle) => {
    const [ring, y] = [Math.sin(Math.PI * along), -Math.cos(Math.PI * along)];
    const [x, z] = [ring * Math.sin(angle), ring * Math.cos(angle)];
    const radius = 0.7 + 0.22 * fractal(1.6 * x + y, 1.6 * z - 0.7 * y, 3);
    return [radius * x, 0.17 + 0.6 * radius * y, 0.8 * radius * z];
  });
  const points = Array.from(geometry.positions);
  return {
    ...geometry,
    uvs: points
      .flatMap((x, i) => (i % 3 ? [] : [x + points[i + 1], points[i + 2] - points[i + 1]]))
      .map((value) => 0.5 * value),
  };
}

const palmTrunk = (): GeometryInput =>
  loft(6, 5, (y, angle) => {
    const radius = 0.011 + 0.012 * (1 - y) ** 4;
    return [palmLean(y) + radius * Math.sin(angle), y, radius * Math.cos(angle)];
  });

interface Kind {
  shape(near: boolean): GeometryInput;
  image(): TextureImage;
  readonly shadow?: number;
  readonly trunk?: () => GeometryInput;
}

const KINDS = {
  broadleaf: { shape: broadleaf, image: leaves },
  conifer: { shape: conifer, image: needles },
  palm: { shape: palm, image: frond, trunk: palmTrunk },
  grass: { shape: tuft, image: blades, shadow: 0 },
  stone: { shape: stone, image: () => mottle(2.2, 256) },
} satisfies Record<string, Kind>;

export interface Scatter {
  readonly kind: keyof typeof KINDS;
  readonly count: number;
  /** Metres. */
  readonly height: number;
  /** Metres from the origin within which they have their finer shape. */
  readonly near?: number;
  readonly colors: readonly [Color, Color];
  /** A place to try, from two numbers between 0 and 1. */
  spot(a: number, b: number): readonly [x: number, z: number];
  /** How likely one is there. */
  density(x: number, y: number, z: number, slope: number): number;
}

export const JUNGLE = {
  kind: 'broadleaf',
  colors: [
    [0.04, 0.09, 0.025],
    [0.2, 0.27, 0.05],
  ],
} as const;

export function strew(env: Env, scatter: Scatter, heightAt: (x: number, z: number) => number): void {
  const random = randomSequence(scatter.count);
  const kind: Kind = KINDS[scatter.kind];
  const [far, near] = [false, true].map((fine) => env.addGeometry(kind.shape(fine)));
  const trunk = kind.trunk && env.addGeometry(kind.trunk());
  const Textures = { color: env.addTexture(kind.image()) };
  for (let placed = 0, tries = 0; placed < scatter.count && tries < 50 * scatter.count; tries++) {
    const [x, z] = scatter.spot(random(), random());
    const y = heightAt(x, z);
    if (random() > scatter.density(x, y, z, Math.hypot(heightAt(x + 1, z) - y, heightAt(x, z + 1) - y))) continue;
    placed++;
    const size = scatter.height * (0.45 + 0.55 * random() + 0.7 * random() ** 8) * (1 + 0.35 * noise(x / 45, z / 45));
    const [r, g, b] = blend(...scatter.colors, 0, 1, 0.6 * random() ** 3 + 0.25 * (1 + noise(x / 70 + 9, z / 70)));
    const width = size * (0.9 + 0.4 * random()) * (scatter.kind === 'broadleaf' ? 1.25 : 1);
    const Transform = {
      x,
      y: y - 0.1 * size,
      z,
      sx: width,
      sy: size,
      sz: width,
      ...facing(360 * random(), 8 * random() ** 3),
    };
    const fine = Math.hypot(x, z) < (scatter.near ?? 0);
    // A lower cutoff keeps far foliage from thinning as its mips blur.
    const alphaCutoff = scatter.kind === 'stone' ? 0 : fine ? 0.6 : 0.38;
    spawn(env, {
      Mesh: { geometry: fine ? near : far, shadow: kind.shadow ?? 1 },
      Material: {
        r: r * (0.93 + 0.14 * random()),
        g,
        b,
        roughness: 1,
        alphaCutoff,
      },
      Textures,
      Transform,
    });
    if (trunk)
      spawn(env, { Mesh: { geometry: trunk }, Material: { r: 0.3, g: 0.25, b: 0.19, roughness: 1 }, Transform });
  }
}
