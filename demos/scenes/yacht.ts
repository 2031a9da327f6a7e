/** A sloop of 8 m, whose bow points along −Z. Its hull's points are taken from the same lines as its skin. */
import { Shape, type Env, type GeometryInput, type HullInput } from 'tidelight';
import { loft } from './loft.ts';
import { hash, noise, ramp, type Color } from './noise.ts';
import { spawn, type Parts } from './scene.ts';

type Point = readonly [number, number, number];

const WHITE: Color = [0.7, 0.69, 0.65];
const NAVY: Color = [0.008, 0.018, 0.05];
const ANTIFOULING: Color = [0.02, 0.022, 0.028];
const TEAK: Color = [0.27, 0.2, 0.135];
const [MAST_Z, MAST_TOP, BOOM_Y, BOOM] = [-0.9, 10.6, 1.75, 3.7];
/** The cockpit's ends as shares of the length, its half width, and the height of its floor. */
const COCKPIT = { from: 0.64, to: 0.94, half: 0.55, floor: 0.05 };

/** The lines, at a share of the way from bow to stern. */
const halfBeam = (along: number): number => 1.3 * Math.sin(2.45 * along) ** 0.8;
const sheer = (along: number): number => 1 - 0.62 * along + 0.3 * along * along;
const rocker = (along: number): number => 0.12 - 0.55 * Math.sin(Math.PI * (0.02 + 0.95 * along)) ** 0.7;

/** A grid, over two shares from 0 to 1. */
const sheet = (
  rows: number,
  columns: number,
  point: (u: number, v: number) => Point,
  color?: (...at: Point) => Color,
): GeometryInput => loft(rows, columns, (u, angle) => point(u, Math.min(angle / (2 * Math.PI), 1)), color, false);

function skin(along: number, across: number): Point {
  const angle = Math.PI * (across - 0.5);
  const y = sheer(along) - (sheer(along) - rocker(along)) * Math.cos(angle) ** 0.8;
  const rake = 0.55 * (1 - along) ** 4 * (1 - y);
  return [halfBeam(along) * Math.sign(angle) * Math.abs(Math.sin(angle)) ** 0.85, y, 8 * along - 4 + rake];
}

const topsides = (_: number, y: number): Color => (y < 0.03 ? ANTIFOULING : y < 0.13 ? WHITE : NAVY);

function deck(along: number, across: number): Point {
  const x = halfBeam(along) * (2 * across - 1);
  const well = along > COCKPIT.from && along < COCKPIT.to && Math.abs(x) < COCKPIT.half;
  return [x, well ? COCKPIT.floor : sheer(along) + 0.25 * halfBeam(along) * across * (1 - across), 8 * along - 4];
}

function cabin(along: number, across: number): Point {
  const [angle, swell] = [Math.PI * (across - 0.5), ramp(0, 0.45, along) ** 0.5 * ramp(1, 0.98, along)];
  const half = (0.45 + 0.3 * along) * Math.sign(angle) * Math.abs(Math.sin(angle)) ** 0.4;
  return [half, 0.74 + 0.55 * swell * Math.cos(angle) ** 0.35, 3.2 * along - 2.1];
}

/** A sail between a luff and a clew, which bellies towards +X. */
function sail(tack: Point, head: Point, clew: Point): GeometryInput {
  const [rows, columns] = [96, 12];
  const cloth = sheet(rows, columns, (up, aft) => {
    const chord = (1 - up) ** 0.85;
    const at = (axis: number): number =>
      tack[axis] + up * (head[axis] - tack[axis]) + aft * chord * (clew[axis] - tack[axis]);
    // Creases fan out from the clew.
    const creases = 0.035 * noise(9 * Math.atan2(2.5 * up, 1.05 - aft), 2 * up) * Math.sin(Math.PI * aft);
    return [chord * (0.5 * Math.sin(Math.PI * aft ** 0.7) + 1.1 * up * aft + creases), at(1), at(2)];
  });
  // Each panel is a little unlike the next, and darker along its seam.
  const colors = Array.from({ length: (rows + 1) * columns }, (_, i) => {
    const row = Math.floor(i / columns);
    const light = row % 9 ? 1 + 0.04 * hash(Math.floor(row / 9), 3) : 0.8;
    return [0.68 * light, 0.66 * light, 0.6 * light];
  });
  return { ...cloth, colors: colors.flat() };
}

function spar(from: Point, to: Point, radius: number): GeometryInput {
  const upright = Math.abs(to[1] - from[1]) > 1;
  return loft(1, 10, (along, angle) => {
    const [x, y, z] = from.map((start, axis) => start + along * (to[axis] - start));
    const side = radius * Math.sin(angle);
    return [x + radius * Math.cos(angle), y + (upright ? 0 : side), z + (upright ? side : 0)];
  });
}

function hullPoints(): HullInput {
  const [points, step]: [number[], number] = [[], 0.36];
  for (let z = -4 + step / 2; z < 4; z += step) {
    const along = (z + 4) / 8;
    for (let y = -0.25; y < sheer(along); y += step) {
      const depth = (sheer(along) - y) / (sheer(along) - rocker(along));
      const half = depth < 1 ? halfBeam(along) * (1 - depth ** 2.5) ** 0.425 : 0;
      for (let x = step / 2; x < half; x += step) points.push(x, y, z, -x, y, z);
    }
  }
  return { points, volume: (points.length / 3) * step ** 3 };
}

/** The stays, and guard rails with a stanchion at each station. They are lines, since tubes so thin would break up. */
function wires(): GeometryInput {
  const top: Point = [0, MAST_TOP, MAST_Z];
  const rail = (station: number, side: number, height: number): Point => {
    const along = 0.01 + 0.98 * (station / 7);
    return [0.96 * side * halfBeam(along), sheer(along) + height, 8 * along - 4];
  };
  const sides = [-1, 1].flatMap((side) => [
    [rail(3, side, 0), top],
    ...Array.from({ length: 8 }, (_, i) => [
      [rail(i, side, 0), rail(i, side, 0.6)],
      ...[0.3, 0.6].map((height) => [rail(i, side, height), i < 7 ? rail(i + 1, side, height) : rail(i, 0, height)]),
    ]).flat(),
  ]);
  return { topology: 'lines', positions: [...sides, [rail(0, 0, 0), top], [rail(7, 0, 0), top]].flat(2) };
}

/** What stands on deck, each as a shape, a colour, a place and a size. The last five are the helmsman. */
const FITTINGS: readonly (readonly [number, Color, Point, Point])[] = [
  [Shape.box, [0.1, 0.055, 0.025], [0, 0.85, 1.1], [0.55, 0.8, 0.05]],
  [Shape.box, [0.45, 0.46, 0.45], [0, 1.3, 0.65], [0.62, 0.06, 0.85]],
  [Shape.box, [0.03, 0.04, 0.05], [0, 0.95, -2.5], [0.5, 0.08, 0.5]],
  [Shape.box, TEAK, [0, 0.88, 3.2], [0.04, 0.04, 1.3]],
  [Shape.sphere, [0.2, 0.2, 0.2], [0.8, 0.8, 1.7], [0.15, 0.24, 0.15]],
  [Shape.sphere, [0.2, 0.2, 0.2], [-0.8, 0.8, 1.7], [0.15, 0.24, 0.15]],
  [Shape.sphere, [0.5, 0.04, 0.02], [0.66, 1.05, 2.7], [0.3, 0.68, 0.46]],
  [Shape.sphere, [0.5, 0.04, 0.02], [0.35, 1.04, 2.75], [0.66, 0.13, 0.13]],
  [Shape.sphere, NAVY, [0.42, 0.76, 2.7], [0.66, 0.2, 0.38]],
  [Shape.sphere, [0.45, 0.26, 0.18], [0.63, 1.47, 2.7], [0.18, 0.23, 0.17]],
  [Shape.sphere, [0.04, 0.03, 0.02], [0.65, 1.52, 2.72], [0.2, 0.17, 0.19]],
];

export function addYacht(env: Env, Transform: Parts['Transform']): Record<'boat' | 'boom' | 'jib', number> {
  const Buoyant = {
    hull: env.addHull(hullPoints()),
    mass: 2300,
    centreY: -0.55,
    centreZ: 0.4,
    dragX: 4,
    dragY: 2.5,
    dragZ: 0.2,
  };
  const WaterExclusion = { width: 2.2 * COCKPIT.half, height: 1.2, length: 2.5, centreY: 0.6, centreZ: 2.3 };
  const boat = spawn(env, { Transform, Buoyant, WaterExclusion, Body: {} });
  const add = (entity: number, geometry: GeometryInput, Material: Parts['Material'] = {}): number =>
    spawn(env, {
      Mesh: { geometry: env.addGeometry(geometry) },
      Material: { r: 1, g: 1, b: 1, roughness: 0.3, twoSided: 1, ...Material },
      Parent: { entity },
    });
  add(boat, sheet(48, 121, skin, topsides), { roughness: 0.2 });
  add(
    boat,
    sheet(
      30,
      41,
      (down, across) => [skin(1, across)[0], sheer(1) + down * (skin(1, across)[1] - sheer(1)), 4],
      topsides,
    ),
  );
  add(
    boat,
    sheet(140, 61, deck, (x, y) => (y > 0.1 && Math.abs(x) % 0.17 > 0.04 ? TEAK : y > 0.1 ? [0.16, 0.1, 0.06] : WHITE)),
    { roughness: 0.7 },
  );
  const windows = (x: number, y: number, z: number): Color =>
    Math.abs(y - 1.05) < 0.07 && Math.abs(x) > 0.4 && Math.abs(((z + 3) % 0.75) - 0.4) < 0.25 && z > -1 && z < 0.8
      ? NAVY
      : WHITE;
  add(boat, sheet(100, 101, cabin, windows));
  for (const [y, z, sy, sz] of [
    [-0.95, 0.2, 1.9, 1.5],
    [-0.5, 3.4, 1.3, 0.5],
  ]) {
    const Material = { r: ANTIFOULING[0], g: ANTIFOULING[1], b: ANTIFOULING[2] };
    spawn(env, {
      Mesh: { geometry: Shape.sphere },
      Material,
      Transform: { y, z, sx: 0.14, sy, sz },
      Parent: { entity: boat },
    });
  }

  const alloy = { r: 0.55, g: 0.55, b: 0.55, metallic: 1, roughness: 0.55 };
  add(boat, spar([0, 1, MAST_Z], [0, MAST_TOP, MAST_Z], 0.06), alloy);
  add(boat, wires(), { r: 0.42, g: 0.42, b: 0.44, unlit: 1, opacity: 0.65 });
  for (const [geometry, [r, g, b], [x, y, z], [sx, sy, sz]] of FITTINGS)
    spawn(env, {
      Mesh: { geometry },
      Material: { r, g, b },
      Transform: { x, y, z, sx, sy, sz },
      Parent: { entity: boat },
    });
  const boom = spawn(env, { Transform: { z: MAST_Z }, Parent: { entity: boat } });
  const jib = spawn(env, { Transform: {}, Parent: { entity: boat } });
  const canvas = { roughness: 0.8, glowR: 0.05, glowG: 0.045, glowB: 0.035 };
  add(boom, spar([0, BOOM_Y, 0], [0, BOOM_Y, BOOM + 0.1], 0.05), alloy);
  add(boom, sail([0, BOOM_Y + 0.06, 0.06], [0, MAST_TOP - 0.2, 0.06], [0, BOOM_Y + 0.06, BOOM]), canvas);
  add(jib, sail([0, 1.3, -3.85], [0, MAST_TOP - 1, MAST_Z - 0.32], [0, 1.5, -0.8]), canvas);
  return { boat, boom, jib };
}
