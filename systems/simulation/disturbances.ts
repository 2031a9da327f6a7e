/** Extracts what only the picture of the water knows of: hulls and splashes that ruffle it, and boxes that it stays out of. */
import { quat, vec3 } from 'gl-matrix';
import type { Assets } from '../../engine/ecs/assets.ts';
import { checkNumber } from '../../engine/errors.ts';
import type { Hull } from '../../engine/physics/hull.ts';
import type { Quat, Vec3 } from '../../engine/physics/maths.ts';
import { HullRow, type Disturbances, type ExclusionSnapshot, type Splash } from '../contracts/scene.ts';
import { poseOf } from './objects.ts';
import { FARTHEST, type Present } from './queries.ts';
import type { Stores } from './stores.ts';
import { TableWriter } from './table.ts';

export interface SplashOptions {
  /** Of what fell in: 0.5 m by default. */
  readonly radius?: number;
  /** At which it struck: 5 m/s by default. */
  readonly speed?: number;
}

/** A splash is kept for this many seconds, and as one of this many. */
const [SPLASH_LIFE, MOST_SPLASHES] = [2, 256];

const [centre, rotation] = [new Float64Array(3), new Float64Array(4)];

export class Disturber {
  private readonly table = new TableWriter(HullRow.length);
  private splashes: Splash[] = [];
  private pending: Omit<Splash, 'time'>[] = [];
  private serial = 0;

  constructor(
    private readonly stores: Stores,
    private readonly hulls: Assets<Hull>,
    private readonly present: Present,
  ) {}

  splash(x: number, z: number, { radius = 0.5, speed = 5 }: SplashOptions = {}): void {
    const { origin } = this.present;
    const splash = {
      x: checkNumber('x', x, -FARTHEST, FARTHEST) + origin[0],
      z: checkNumber('z', z, -FARTHEST, FARTHEST) + origin[1],
      radius: checkNumber('radius', radius, 0.01, 20),
      speed: checkNumber('speed', speed, 0, 1000),
      serial: ++this.serial,
    };
    if (this.pending.push(splash) > MOST_SPLASHES) this.pending.shift();
  }

  extract(time: number): Disturbances {
    const { table } = this;
    const { Buoyant, Transform } = this.stores;
    const [own, { sx, sy, sz }] = [Buoyant.component, Transform.component];
    const entities = Buoyant.valid();
    table.begin(entities.length);
    for (const entity of entities) {
      const at = poseOf(Transform, entity);
      if (!at) continue;
      const [slot, place] = [Buoyant.slot(entity), Transform.slotOrDefault(entity)];
      const hull = this.hulls.all.get(own.hull[slot])!;
      const [x, y, z] = [own.width[slot] * sx[place], own.height[slot] * sy[place], own.length[slot] * sz[place]];
      vec3.set(centre, hull.centre[0] * x, hull.centre[1] * y, hull.centre[2] * z);
      vec3.transformQuat(centre, centre, quat.set(rotation, at.qx, at.qy, at.qz, at.qw));
      table.push(entity);
      table.push3(at.x + centre[0], at.y + centre[1], at.z + centre[2]);
      table.push3(at.qx, at.qy, at.qz);
      table.push(at.qw);
      table.push3(Math.abs(hull.size[0] * x), Math.abs(hull.size[1] * y), Math.abs(hull.size[2] * z));
      table.push(Math.abs(hull.volume * x * y * z));
    }
    const recent = this.splashes.filter((splash) => Math.abs(time - splash.time) < SPLASH_LIFE);
    this.splashes = [...recent, ...this.pending.splice(0).map((splash) => ({ ...splash, time }))].slice(-MOST_SPLASHES);
    return { hulls: table.end(), splashes: this.splashes };
  }
}

export function extractExclusions({ WaterExclusion, Transform }: Stores): ExclusionSnapshot[] {
  return WaterExclusion.valid().flatMap((entity) => {
    const at = poseOf(Transform, entity);
    if (!at) return [];
    const { sx, sy, sz } = Transform.read(entity);
    const { width, height, length, centreX, centreY, centreZ } = WaterExclusion.read(entity);
    const turn: Quat = [at.qx, at.qy, at.qz, at.qw];
    const [x, y, z] = vec3.transformQuat(centre, [centreX * sx, centreY * sy, centreZ * sz], turn);
    const halfSize: Vec3 = [Math.abs(width * sx) / 2, Math.abs(height * sy) / 2, Math.abs(length * sz) / 2];
    return halfSize.includes(0) ? [] : [{ centre: [at.x + x, at.y + y, at.z + z] as const, rotation: turn, halfSize }];
  });
}
