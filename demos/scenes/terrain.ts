/** Generated ground: a height function, cut by gullies, coloured, textured and wooded. */
import type { Env, GeometryInput, TextureImage } from 'tidelight';
import { stripes, type Color } from './noise.ts';
import { strew, type Scatter } from './scatter.ts';
import { spawn } from './scene.ts';
import { BLOCK, simplify } from './simplify.ts';
import { mottle, MOTTLE_MEAN, relief } from './textures.ts';

export interface Land {
  /** Metres from the origin to each edge of the mesh, and of the bed that is baked from it. */
  readonly reach: number;
  readonly bedReach: number;
  /** Cells across, in 64s, and how strongly they crowd to the origin. 512 and 3.5 by default. */
  readonly cells?: number;
  readonly crowding?: number;
  /** Metres between the largest gullies. With none, the heights are left as they are. */
  readonly gullies?: number;
  /** Metres across a tile of blotches and one of bumps, and how strong both are. */
  readonly grain?: readonly [blotches: number, bumps: number, strength: number];
  /** The normal map of those bumps. */
  readonly relief?: () => TextureImage;
  readonly scatters?: readonly Scatter[];
  height(x: number, z: number): number;
  /** `crest` is about −1 in a gully, and 1 on a ridge. */
  color(x: number, y: number, z: number, slope: number, crest: number): Color;
}

/** The land is this many meshes across, so that most can be culled. */
const TILES = 8;

/** Heights over the same uneven steps in x and z. */
class Grid {
  readonly side: number;
  readonly steps: Float64Array;
  readonly heights: Float32Array;
  readonly crests: Float32Array;
  private readonly crowding: number;

  constructor(private readonly land: Land) {
    const side = (this.side = (land.cells ?? 512) + 1);
    const crowding = (this.crowding = land.crowding ?? 3.5);
    const steps = (this.steps = new Float64Array(side).map(
      (_, i) => (land.reach * Math.sinh(crowding * ((2 * i) / (side - 1) - 1))) / Math.sinh(crowding),
    ));
    this.heights = new Float32Array(side * side).map((_, i) =>
      land.height(steps[i % side], steps[Math.floor(i / side)]),
    );
    this.crests = new Float32Array(side * side);
    for (let octave = 0; land.gullies && octave < 5; octave++) this.carve(land.gullies / 2 ** octave, 0.8 ** octave);
  }

  /** The rise along x, or with a stride of `side` along z, over some cells each way. */
  rise(at: number, stride: number, cells = 1): number {
    const index = Math.floor(at / stride) % this.side;
    const before = Math.min(index, cells),
      after = Math.min(this.side - 1 - index, cells);
    return (
      (this.heights[at + after * stride] - this.heights[at - before * stride]) /
      (this.steps[index + after] - this.steps[index - before])
    );
  }

  /** The longer side of the cells at a node. */
  cell(at: number): number {
    const width = (index: number): number => Math.abs(this.steps[index] - this.steps[Math.abs(index - 1)]);
    return Math.max(width(at % this.side), width(Math.floor(at / this.side)));
  }

  heightAt(x: number, z: number): number {
    const { side, heights, crowding } = this;
    const [u, v] = [x, z].map((value) => {
      const unit = Math.asinh((value / this.land.reach) * Math.sinh(crowding)) / crowding;
      return Math.min(Math.max((0.5 + 0.5 * unit) * (side - 1), 0), side - 1.001);
    });
    const at = Math.floor(v) * side + Math.floor(u);
    const along = (start: number): number => heights[start] + (heights[start + 1] - heights[start]) * (u % 1);
    return along(at) + (along(at + side) - along(at)) * (v % 1);
  }

  /** Cuts gullies straight down each slope. Each finer set runs down the sides of the last, and so they branch. */
  private carve(spacing: number, weight: number): void {
    const { side, steps, heights, crests } = this;
    const cuts = heights.map((height, at) => {
      const column = at % side,
        row = Math.floor(at / side);
      const cell = this.cell(at);
      if (height < 3 || spacing < 3.5 * cell) return 0;
      const cells = Math.ceil(spacing / (5 * cell));
      const x = this.rise(at, 1, cells),
        z = this.rise(at, side, cells);
      const slope = Math.sqrt(x * x + z * z) + 1e-6;
      const wave = stripes(steps[column] / spacing, steps[row] / spacing, z / slope, -x / slope);
      // Sharp ridges between round valleys.
      const crest =
        (1 - Math.sqrt(2.02 - 2 * wave) + 0.35) * Math.min(2.5 * slope, 1) * Math.min(spacing / (3.5 * cell) - 1, 1);
      crests[at] += weight * crest;
      return crest * Math.min(0.08 * spacing, 0.2 * (height - 3));
    });
    cuts.forEach((cut, at) => (heights[at] += cut));
  }
}

/** The land's meshes, less the nodes that add nothing to its outline, shading or colour. */
function tiles(grid: Grid, land: Land): GeometryInput[] {
  const { side, steps, heights, crests } = grid;
  const [east, south] = [1, side].map((stride) => heights.map((_, at) => grid.rise(at, stride)));
  const [x, z] = [(at: number): number => steps[at % side], (at: number): number => steps[Math.floor(at / side)]];
  const colors = Array.from(heights, (y, at) =>
    land.color(x(at), y, z(at), Math.sqrt(east[at] ** 2 + south[at] ** 2), crests[at]),
  );
  const tones = new Float32Array(colors.map(([r, g]) => Math.log(r + g)));
  const block = simplify(side, (at, a, b) => {
    const error = (values: Float32Array): number => Math.abs(values[at] - (values[a] + values[b]) / 2);
    // The waterline shows the least error in height, and deep water hides all else.
    if (error(heights) > Math.min(0.4 * grid.cell(at), 0.03 + 0.1 * Math.abs(heights[at]))) return true;
    const tilt = (error(east) + error(south)) / (1 + east[at] ** 2 + south[at] ** 2);
    return heights[at] > -25 && tilt + error(tones) > 0.3;
  });
  const blocks = (side - 1) / TILES / BLOCK;
  return Array.from({ length: TILES * TILES }, (_, tile) => {
    const corners = Array.from({ length: blocks * blocks }, (_, i) =>
      block(
        BLOCK * ((tile % TILES) * blocks + (i % blocks)),
        BLOCK * (Math.floor(tile / TILES) * blocks + Math.floor(i / blocks)),
      ),
    ).flat();
    const [positions, normals, tints, uvs]: number[][] = [[], [], [], []];
    const places = new Map<number, number>();
    for (const at of new Set(corners)) {
      places.set(at, places.size);
      positions.push(x(at), heights[at], z(at));
      normals.push(-east[at], 1, -south[at]);
      uvs.push(x(at), z(at));
      for (const value of colors[at]) tints.push(value / MOTTLE_MEAN);
    }
    return { positions, normals, colors: tints, uvs, indices: corners.map((at) => places.get(at)!) };
  });
}

/** Adds the land, finest near the origin, and makes it the waters' bed. It returns the height at a place. */
export function addLand(env: Env, land: Land): (x: number, z: number) => number {
  const grid = new Grid(land);
  const [blotches, bumps, normalScale] = land.grain ?? [100, 10, 0.5];
  // Turned, so that neither tile lines up with the other or with the mesh.
  const laid = (size: number, turn: number): { transform: number[] } => ({
    transform: [Math.cos(turn), Math.sin(turn), 0, -Math.sin(turn), Math.cos(turn), 0].map((value) => value / size),
  });
  const Textures = {
    color: env.addTexture(mottle(Math.min(normalScale ** 2, 1)), laid(blotches, 0.5)),
    normal: env.addTexture((land.relief ?? relief)(), laid(bumps, 1.1)),
    normalScale,
  };
  const entities = tiles(grid, land).map((tile) =>
    spawn(env, { Mesh: { geometry: env.addGeometry(tile) }, Material: { r: 1, g: 1, b: 1, roughness: 1 }, Textures }),
  );
  const size = { width: 2 * land.bedReach, length: 2 * land.bedReach };
  spawn(env, { Seabed: { ...size, heightField: env.bakeHeightField({ ...size, columns: 512, rows: 512, entities }) } });
  const heightAt = (x: number, z: number): number => grid.heightAt(x, z);
  for (const scatter of land.scatters ?? []) strew(env, scatter, heightAt);
  return heightAt;
}
