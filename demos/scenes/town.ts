/** Houses with lit windows, and the boats that lie before them. */
import { Shape, type Env, type GeometryInput } from 'tidelight';
import { loft } from './loft.ts';
import { hash, noise, type Color } from './noise.ts';
import { facing, spawn, type Parts } from './scene.ts';
import { paint, tiling } from './textures.ts';

/** Metres of wall to a window, each way, and windows across the images. */
export const [BAY, STOREY] = [2.6, 3.1];
const WINDOWS = 16;
const PLASTERS: readonly Color[] = [
  [0.7, 0.6, 0.42],
  [0.62, 0.33, 0.2],
  [0.72, 0.68, 0.6],
  [0.68, 0.48, 0.2],
  [0.55, 0.3, 0.25],
  [0.5, 0.52, 0.5],
];
const AWNINGS = [
  { r: 0.3, g: 0.03, b: 0.03 },
  { r: 0.03, g: 0.12, b: 0.07 },
  { r: 0.6, g: 0.55, b: 0.45 },
];
const DEPTH = 10;

/** Four walls on the origin, which show the windows from a place in the images. Their feet run deep, for a slope. */
function walls(bays: number, storeys: number, first: number): GeometryInput {
  const [positions, uvs, indices]: number[][] = [[], [], []];
  const [x, z] = [(bays * BAY) / 2, DEPTH / 2];
  const corners = [
    [-x, z],
    [x, z],
    [x, -z],
    [-x, -z],
  ];
  corners.forEach((from, side) => {
    for (const [end, floor] of [
      [0, -3],
      [1, -3],
      [1, storeys],
      [0, storeys],
    ]) {
      const [atX, atZ] = end ? corners[(side + 1) % 4] : from;
      positions.push(atX, floor * STOREY, atZ);
      uvs.push((first + 5 * side + end * (side % 2 ? 3 : bays)) / WINDOWS, (Math.floor(first / 3) - floor) / WINDOWS);
    }
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => 4 * side + corner));
  });
  return { positions, uvs, indices };
}

/** A hipped roof of size 1. */
function roof(): GeometryInput {
  const points = [
    [-0.5, 0, 0.5],
    [0.5, 0, 0.5],
    [0.5, 0, -0.5],
    [-0.5, 0, -0.5],
    [-0.25, 1, 0],
    [0.25, 1, 0],
  ];
  return {
    positions: [0, 1, 5, 0, 5, 4, 1, 2, 5, 2, 3, 4, 2, 4, 5, 3, 0, 4, 0, 2, 1, 0, 3, 2].flatMap((i) => points[i]),
  };
}

function facades(env: Env): Parts['Textures'] {
  const cell = (u: number, v: number): { x: number; y: number; luck: (salt: number) => number } => ({
    x: Math.abs(((u * WINDOWS) % 1) - 0.5),
    y: ((v * WINDOWS) % 1) - 0.5,
    luck: (salt) => hash(Math.floor(u * WINDOWS) + 99 * salt, Math.floor(v * WINDOWS) + 7),
  });
  const glazed = (x: number, y: number): boolean => x < 0.17 && Math.abs(y) < 0.25;
  const color = paint(512, (u, v, out) => {
    const { x, y, luck } = cell(u, v);
    const stain = 205 + 24 * tiling(u, v, 8, 128, 0.8) + 14 * noise(200 * u, 14 * v);
    if (glazed(x, y)) out.set(luck(1) > 0.45 ? [50, 72, 58] : [24, 26, 30]);
    else if (x < 0.32 && Math.abs(y) < 0.25 && luck(2) > -0.5) out.set([62, 88, 70]);
    else out.fill(x < 0.24 && y > 0.25 && y < 0.31 ? 250 : y > 0.46 ? 0.8 * stain : stain, 0, 3);
  });
  const glow = paint(512, (u, v, out) => {
    const { x, y, luck } = cell(u, v);
    const light = glazed(x, y) && x > 0.016 && luck(1) < -0.5 ? (155 + 100 * luck(3)) * (0.85 - 0.6 * y) : 0;
    out.set([light, light * (0.8 + 0.09 * luck(4)), light * (0.55 + 0.22 * luck(4))]);
  });
  return { color: env.addTexture(color), glow: env.addTexture(glow) };
}

/** Returns a function that builds a house, with its front to +Z before it is turned. */
export function houseBuilder(
  env: Env,
  random: () => number,
): (x: number, y: number, z: number, heading: number, bays: number, storeys: number, shop?: boolean) => void {
  const [Textures, tiles] = [facades(env), env.addGeometry(roof())];
  const shapes = new Map<string, number>();
  return (x, y, z, heading, bays, storeys, shop) => {
    const first = 11 * Math.floor(4 * random()) + 3 * bays + storeys;
    const key = `${bays} ${storeys} ${first}`;
    if (!shapes.has(key)) shapes.set(key, env.addGeometry(walls(bays, storeys, first)));
    const [r, g, b] = PLASTERS[Math.floor(random() * PLASTERS.length)];
    const Material = { r, g, b, roughness: 0.9, glowR: 7, glowG: 7, glowB: 7 };
    const entity = spawn(env, {
      Mesh: { geometry: shapes.get(key)! },
      Material,
      Textures,
      Transform: { x, y, z, ...facing(heading, 0) },
    });
    const top = storeys * STOREY;
    const front = (
      x: number,
      y: number,
      sx: number,
      sy: number,
      sz: number,
      Material: Parts['Material'],
      qx = 0,
    ): number =>
      spawn(env, { Parent: { entity }, Mesh: {}, Material, Transform: { x, y, z: (DEPTH + sz) / 2, sx, sy, sz, qx } });
    for (let bay = 0; shop && bay < bays; bay++) {
      const x = (bay + 0.5 - bays / 2) * BAY;
      const emission = random() < 0.55 ? 0.3 + 3 * random() ** 2 : 0;
      front(
        x,
        1.3,
        1.3 + 0.8 * random(),
        2.3,
        0.1,
        emission ? { r: 0.8, g: 0.38, b: 0.12, emission } : { r: 0.03, g: 0.02, b: 0.015 },
      );
      front(x, 1.3, 0.14, 2.3, 0.2, { r: 0.03, g: 0.02, b: 0.015 });
      front(x, 0.45, 2.1, 0.7, 0.2, { r: 0.08, g: 0.05, b: 0.03 });
      for (let storey = 1; storey < storeys; storey++)
        if (random() < 0.2) front(x, storey * STOREY + 0.6, 1.9, 0.9, 0.8, { r: 0.04, g: 0.04, b: 0.04 });
    }
    if (shop && random() < 0.7)
      front(0, 2.9, bays * BAY * 0.9, 0.12, 3, AWNINGS[Math.floor(random() * AWNINGS.length)], 0.14);
    const clay = { r: 0.2 + 0.1 * random(), g: 0.1, b: 0.06, roughness: 0.8 };
    spawn(env, {
      Parent: { entity },
      Mesh: { geometry: tiles },
      Material: clay,
      Transform: { y: top, sx: bays * BAY + 1, sy: 1.6 + random(), sz: DEPTH + 1 },
    });
    spawn(env, {
      Parent: { entity },
      Mesh: {},
      Material: { r, g, b },
      Transform: { x: bays * (random() - 0.5), y: top + 1.6, z: 2, sx: 0.7, sy: 2.4, sz: 0.6 },
    });
  };
}

/** Returns a function that moors a yacht or a launch of some length, and returns its entity. */
export function boatBuilder(
  env: Env,
  random: () => number,
): (x: number, z: number, heading: number, length: number) => number {
  const hull = env.addGeometry(
    loft(
      14,
      20,
      (along, angle) => {
        const t = Math.min((14 / 13) * along, 1);
        const beam = 0.16 * Math.sin(2.2 * t ** 0.75) * Math.min(14 * (1 - along), 1);
        const [sheer, low] = [0.085 + 0.05 * (1 - t) ** 2, Math.min(Math.sin(angle), 0)];
        const side = Math.sign(Math.cos(angle)) * Math.abs(Math.cos(angle)) ** 0.55;
        return [
          beam * side,
          sheer + 0.17 * low + 0.006 * Math.max(Math.sin(angle), 0),
          t - 0.5 - 0.12 * low * (1 - t) ** 3,
        ];
      },
      (_, y) => (y < 0.002 ? [0.03, 0.04, 0.08] : [1, 1, 1]),
    ),
  );
  const cabin = env.addGeometry(
    loft(8, 12, (along, angle) => {
      const girth = Math.min(0.6 + along, 1, 8 * along, 8 * (1 - along));
      const square = (value: number): number => Math.sign(value) * Math.abs(value) ** 0.35 * girth;
      return [0.5 * square(Math.cos(angle)), square(Math.sin(angle)), along - 0.5];
    }),
  );
  const rigging = env.addGeometry({
    topology: 'lines',
    positions: [
      [0, 0.135, -0.5],
      [0, 0.09, 0.5],
      [0.15, 0.09, -0.05],
      [-0.15, 0.09, -0.05],
    ].flatMap((foot) => [...foot, 0, 1.3, -0.08]),
  });
  return (x, z, heading, length) => {
    const entity = spawn(env, { Transform: { x, z, sx: length, sy: length, sz: length, ...facing(heading, 0) } });
    const part = (geometry: number, Material: Parts['Material'], Transform: Parts['Transform']): number =>
      spawn(env, { Parent: { entity }, Mesh: { geometry }, Material, Transform });
    const white = { r: 0.75, g: 0.75, b: 0.72, roughness: 0.3 };
    const navy = { r: 0.02, g: 0.04, b: 0.11, roughness: 0.3 };
    const yacht = random() < 0.7;
    const high = yacht ? 0.06 : 0.15;
    part(hull, random() < 0.75 ? white : navy, {});
    part(cabin, white, { y: 0.085, sx: 0.19, sy: high, sz: 0.42 });
    const glowR = random() < 0.3 ? 4 : 0;
    const glass = { r: 0.01, g: 0.01, b: 0.01, roughness: 0.1, glowR, glowG: 0.6 * glowR, glowB: 0.25 * glowR };
    for (const along of [0, 0.065, 0.13])
      part(Shape.box, glass, { y: 0.085 + 0.58 * high, z: along, sx: 0.186, sy: 0.26 * high, sz: 0.048 });
    if (yacht) {
      part(Shape.box, white, { y: 0.7, z: -0.08, sx: 0.011, sy: 1.2, sz: 0.014 });
      part(Shape.box, white, { y: 0.75, z: -0.08, sx: 0.15, sy: 0.004, sz: 0.006 });
      part(Shape.sphere, { ...navy, roughness: 0.9 }, { y: 0.235, z: 0.11, sx: 0.03, sy: 0.045, sz: 0.44 });
      part(rigging, { r: 0.03, g: 0.03, b: 0.035, unlit: 1, opacity: 0.35 }, {});
    }
    return entity;
  };
}
