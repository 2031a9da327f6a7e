/** Answers questions about water and wind at once, on the CPU. Nothing here knows of a camera or a renderer. */
import { checkNumber, checkVector, TidelightError } from '../../engine/errors.ts';
import { gustAt, GUSTINESS, gustTiers, windProfile, type GustTier } from '../../engine/physics/gusts.ts';
import type { Vec2, Vec3 } from '../../engine/physics/maths.ts';
import type { Scene, WaterSnapshot } from '../contracts/scene.ts';
import { WaterProbe } from '../contracts/water-probe.ts';
import { castOnWater } from './raycast.ts';
import type { WaterSystem } from './waters.ts';
import type { FeltWind, Winds } from './wind.ts';

/** Seconds either side of 0: three centuries, which admits a Unix time. */
export const LONGEST_TIME = 1e10;
/** Metres from the origin. */
export const FARTHEST = 1e10;

export interface WindOptions {
  /** That of the last update by default. */
  readonly time?: number;
}

export interface SampleOptions extends WindOptions {
  /** Metres. Shorter waves are left out, so that a ship ignores chop. */
  readonly shortestWavelength?: number;
}

export interface RaycastOptions extends SampleOptions {
  /** 10,000 m by default. */
  readonly maxDistance?: number;
}

export interface WaterSample {
  readonly height: number;
  readonly normal: Vec3;
  /** Of the water at the surface, in m/s. */
  readonly velocity: Vec3;
  /** Metres from the mean level down to the bed. */
  readonly depth: number;
}

export interface WaterHit extends WaterSample {
  readonly point: Vec3;
  readonly distance: number;
}

type Floats = { [index: number]: number; readonly length: number };

/** Arrays for `sampleMany` to fill. Normals and velocities take three numbers a point. */
export type WaterBatch = { readonly [Name in 'heights' | 'normals' | 'velocities' | 'depths']?: Floats };

export interface WindSample {
  readonly velocity: Vec3;
  readonly speed: number;
  /** That speed over the mean at this height. */
  readonly gust: number;
}

/** The world that queries are about. */
export interface Present {
  readonly scene: Scene;
  /** Where the game's (0, 0) lies. */
  readonly origin: Vec2;
}

export class Queries {
  private readonly probe = new WaterProbe();
  private air?: { scene: Scene; time: number; wind: FeltWind; gusts: GustTier[] };

  constructor(
    private readonly present: Present,
    private readonly waters: WaterSystem,
    private readonly winds: Winds,
  ) {}

  watersFor(options: SampleOptions | undefined): readonly WaterSnapshot[] {
    const { scene } = this.present;
    this.probe.shortestWavelength = checkNumber('shortestWavelength', options?.shortestWavelength ?? 0, 0, FARTHEST);
    const time = options?.time;
    return time === undefined ? scene.waters : this.waters.at(checkNumber('time', time, -LONGEST_TIME, LONGEST_TIME));
  }

  sample(x: number, z: number, options?: SampleOptions): WaterSample | undefined {
    const { probe } = this;
    const { origin } = this.present;
    probe.x = checkNumber('x', x, -FARTHEST, FARTHEST) + origin[0];
    probe.z = checkNumber('z', z, -FARTHEST, FARTHEST) + origin[1];
    return probe.findHighest(this.watersFor(options)) && this.answer();
  }

  sampleMany(points: ArrayLike<number>, into: WaterBatch, options?: SampleOptions): void {
    const { probe } = this;
    const { heights, normals, velocities, depths } = into;
    const count = points.length / 2;
    if (!Number.isInteger(count)) throw new TidelightError('sampleMany takes an x and a z for each point.');
    checkRoom('heights', heights, count);
    checkRoom('normals', normals, 3 * count);
    checkRoom('velocities', velocities, 3 * count);
    checkRoom('depths', depths, count);
    for (let i = 0; i < points.length; i++) {
      if (!(Math.abs(points[i]) <= FARTHEST)) checkNumber(`points[${i}]`, points[i], -FARTHEST, FARTHEST);
    }
    const waters = this.watersFor(options);
    const { origin } = this.present;
    for (let i = 0; i < count; i++) {
      probe.x = points[2 * i] + origin[0];
      probe.z = points[2 * i + 1] + origin[1];
      if (!probe.findHighest(waters))
        probe.height = probe.depth = probe.nx = probe.ny = probe.nz = probe.vx = probe.vy = probe.vz = NaN;
      if (heights) heights[i] = probe.height;
      if (depths) depths[i] = probe.depth;
      if (normals) {
        normals[3 * i] = probe.nx;
        normals[3 * i + 1] = probe.ny;
        normals[3 * i + 2] = probe.nz;
      }
      if (velocities) {
        velocities[3 * i] = probe.vx;
        velocities[3 * i + 1] = probe.vy;
        velocities[3 * i + 2] = probe.vz;
      }
    }
  }

  raycast(from: ArrayLike<number>, direction: ArrayLike<number>, options?: RaycastOptions): WaterHit | undefined {
    const [x, y, z] = checkVector("The ray's start", from, 3, FARTHEST);
    const toward = checkVector("The ray's direction", direction, 3, FARTHEST);
    const length = Math.hypot(...toward);
    if (length === 0) throw new TidelightError("The ray's direction has no length.");
    const reach = checkNumber('maxDistance', options?.maxDistance ?? 10_000, 0, 1e6);
    const ray: Vec3 = [toward[0] / length, toward[1] / length, toward[2] / length];
    const { origin } = this.present;
    let hit: WaterHit | undefined;
    for (const water of this.watersFor(options)) {
      const distance = castOnWater(this.probe, water, [x + origin[0], y, z + origin[1]], ray, hit?.distance ?? reach);
      if (distance === undefined) continue;
      hit = {
        distance,
        point: [x + distance * ray[0], y + distance * ray[1], z + distance * ray[2]],
        ...this.answer(),
      };
    }
    return hit;
  }

  wind(x: number, y: number, z: number, options?: WindOptions): WindSample {
    checkVector('The point', [x, y, z], 3, FARTHEST);
    const { scene, origin } = this.present;
    const time = checkNumber('time', options?.time ?? scene.time, -LONGEST_TIME, LONGEST_TIME);
    if (this.air?.scene !== scene || this.air.time !== time) {
      const wind = this.winds.at(time);
      this.air = { scene, time, wind, gusts: gustTiers(scene.seed, [0, 0], wind.run) };
    }
    const { wind, gusts } = this.air;
    const gust = 1 + GUSTINESS * gustAt(gusts, x + origin[0], z + origin[1]);
    const level = scene.waters[0] && !scene.waters[0].bounds ? scene.waters[0].level : 0;
    const share = gust * windProfile(y - level);
    const east = share * wind.velocity[0];
    const south = share * wind.velocity[1];
    return { velocity: [east, 0, south], speed: Math.sqrt(east * east + south * south), gust };
  }

  private answer(): WaterSample {
    const { height, nx, ny, nz, vx, vy, vz, depth } = this.probe;
    return { height, normal: [nx, ny, nz], velocity: [vx, vy, vz], depth };
  }
}

function checkRoom(name: string, array: Floats | undefined, needed: number): void {
  if (array && !(array.length >= needed))
    throw new TidelightError(`sampleMany needs room for ${needed} numbers in ${name}, which has ${array.length}.`);
}
