/** Generated ground: a height function, cut by gullies, coloured, textured and wooded. */
import type { Env } from 'tidelight';
import { stripes, type Color } from './noise.ts';
import { spawn } from './scene.ts';
import { mottle, MOTTLE_MEAN, relief } from './textures.ts';
import { addWoods, type Woods } from './trees.ts';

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
  readonly woods?: Woods;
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
      const cell = Math.max(steps[column] - steps[column - 1] || 0, steps[row] - steps[row - 1] || 0);
      if (height < 3 || spacing < 3.5 * cell) return 0;
      const cells = Math.ceil(spacing / (5 * (cell || spacing)));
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

/** Adds the land, finest near the origin, and makes it the waters' bed. It returns the height at a place. */
export function addLand(env: Env, land: Land): (x: number, z: number) => number {
  const grid = new Grid(land);
  const { side, steps, heights, crests } = grid;
  const [blotches, bumps, normalScale] = land.grain ?? [100, 10, 0.5];
  // Turned, so that neither tile lines up with the other or with the mesh.
  const laid = (size: number, turn: number): { transform: number[] } => ({
    transform: [Math.cos(turn), Math.sin(turn), 0, -Math.sin(turn), Math.cos(turn), 0].map((value) => value / size),
  });
  const Textures = {
    color: env.addTexture(mottle(Math.min(normalScale ** 2, 1)), laid(blotches, 0.5)),
    normal: env.addTexture(relief(), laid(bumps, 1.1)),
    normalScale,
  };
  const span = (side - 1) / TILES + 1;
  const indices = Array.from({ length: (span - 1) ** 2 }, (_, cell) => cell + Math.floor(cell / (span - 1))).flatMap(
    (i) => [i, i + span, i + span + 1, i, i + span + 1, i + 1],
  );
  const entities = Array.from({ length: TILES * TILES }, (_, tile) => {
    const [positions, normals, colors, uvs]: number[][] = [[], [], [], []];
    for (let i = 0; i < span * span; i++) {
      const column = (tile % TILES) * (span - 1) + (i % span);
      const row = Math.floor(tile / TILES) * (span - 1) + Math.floor(i / span);
      const at = row * side + column;
      const x = steps[column],
        y = heights[at],
        z = steps[row],
        east = grid.rise(at, 1),
        south = grid.rise(at, side);
      positions.push(x, y, z);
      normals.push(-east, 1, -south);
      uvs.push(x, z);
      for (const value of land.color(x, y, z, Math.sqrt(east * east + south * south), crests[at]))
        colors.push(value / MOTTLE_MEAN);
    }
    const geometry = env.addGeometry({ positions, normals, colors, uvs, indices });
    return spawn(env, { Mesh: { geometry }, Material: { r: 1, g: 1, b: 1, roughness: 1 }, Textures });
  });
  const size = { width: 2 * land.bedReach, length: 2 * land.bedReach };
  spawn(env, { Seabed: { ...size, heightField: env.bakeHeightField({ ...size, columns: 512, rows: 512, entities }) } });
  const heightAt = (x: number, z: number): number => grid.heightAt(x, z);
  if (land.woods) addWoods(env, land.woods, heightAt);
  return heightAt;
}
