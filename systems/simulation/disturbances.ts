/** Extracts the hulls and splashes that ruffle the water, which only its picture knows of. */
import type { Assets } from '../../engine/ecs/assets.ts';
import { grown } from '../../engine/ecs/watcher.ts';
import { checkNumber } from '../../engine/errors.ts';
import type { Hull } from '../../engine/physics/hull.ts';
import { HullRow, type Disturbances, type Splash } from '../contracts/scene.ts';
import { MATRIX, Placed, type Places } from './places.ts';
import { FARTHEST } from './queries.ts';
import type { Stores } from './stores.ts';

export interface SplashOptions {
  /** Of what fell in: 0.5 m by default. */
  readonly radius?: number;
  /** At which it struck: 5 m/s by default. */
  readonly speed?: number;
}

/** A splash is kept for this many seconds, and as one of this many. */
const [SPLASH_LIFE, MOST_SPLASHES] = [2, 256];

export class Disturber {
  private readonly table = { rows: new Float64Array(0), count: 0 };
  private splashes: Splash[] = [];
  private pending: Omit<Splash, 'time'>[] = [];
  private serial = 0;

  constructor(
    private readonly stores: Stores,
    private readonly hulls: Assets<Hull>,
    private readonly places: Places,
  ) {}

  splash(x: number, z: number, { radius = 0.5, speed = 5 }: SplashOptions = {}): void {
    const { origin } = this.places;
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
    const { table, places } = this;
    const { Buoyant } = this.stores;
    const { hull: ids, width, height, length } = Buoyant.component;
    const entities = Buoyant.valid();
    const rows = (table.rows = grown(table.rows, HullRow.length * entities.length));
    table.count = 0;
    for (const entity of entities) {
      if (places.find(entity) !== Placed.shown) continue;
      const slot = Buoyant.slot(entity);
      const { centre, size, volume } = this.hulls.all.get(ids[slot])!;
      const m = places.matrices;
      const at = HullRow.length * table.count++;
      rows[at + HullRow.entity] = entity;
      rows[at + HullRow.fills] = volume / (size[0] * size[1] * size[2]);
      for (let axis = 0, from = MATRIX * slot; axis < 3; axis++, from++) {
        const x = m[from] * width[slot];
        const y = m[from + 3] * height[slot];
        const z = m[from + 6] * length[slot];
        rows[at + HullRow.position + axis] = m[from + 9] + x * centre[0] + y * centre[1] + z * centre[2];
        rows[at + HullRow.sides + axis] = x * size[0];
        rows[at + HullRow.sides + axis + 3] = y * size[1];
        rows[at + HullRow.sides + axis + 6] = z * size[2];
      }
    }
    const recent = this.splashes.filter((splash) => Math.abs(time - splash.time) < SPLASH_LIFE);
    this.splashes = [...recent, ...this.pending.splice(0).map((splash) => ({ ...splash, time }))].slice(-MOST_SPLASHES);
    return { hulls: table, splashes: this.splashes };
  }
}
