/** Where entities stand in the world, through their parents. A place is worked out again only when it has changed. */
import { entityExists } from 'bitecs';
import { grown, News, Watcher } from '../../engine/ecs/watcher.ts';
import { livePose, MOST_ANCESTORS, parentOf, type Pose } from './lineage.ts';
import type { Stores } from './stores.ts';

/** An entity takes the highest of its own state and its ancestors'. */
export const enum Placed {
  shown = 0,
  hidden = 1,
  faulty = 2,
}

/** Numbers in a matrix: the X, Y and Z axes, and then the position. */
export const MATRIX = 12;

export class Places {
  /** Where the game's (x, z) of (0, 0) lies. Matrices are in the shared world, so a shift changes no picture. */
  readonly origin: [number, number] = [0, 0];
  /** Counts refreshes. */
  tick = 0;
  /** By slot. They hold for an entity once `find` has been asked for it. */
  matrices = new Float64Array(0);
  /** The tick at which each slot's matrix or state last changed. */
  moved = new Int32Array(0);
  private states = new Int32Array(0);
  /** 1 for an entity with no parent and no fault. */
  private plain = new Int32Array(0);
  private found = new Int32Array(0);
  private readonly watcher: Watcher;

  constructor(private readonly stores: Stores) {
    this.watcher = new Watcher([stores.Transform, stores.Parent, stores.Hidden], ['x', 'y', 'z']);
  }

  refresh(): void {
    this.tick++;
    this.watcher.scan();
  }

  /** Brings an entity's matrix up to the last refresh, and says how it is `Placed`. */
  find(entity: number): number {
    const { Transform } = this.stores;
    const { watcher } = this;
    const slot = Transform.slot(entity);
    if (slot >= this.plain.length || !this.plain[slot]) return this.work(entity, slot);
    const news = watcher.news[slot];
    if (news) {
      if (news >= News.arrival || watcher.suspects.size > 0) return this.work(entity, slot);
      const own = Transform.slotOrDefault(entity);
      if (news > News.singled) this.turn(slot, own);
      this.shift(slot, own, 0);
      watcher.news[slot] = 0;
      this.moved[slot] = this.tick;
    }
    return this.states[slot];
  }

  private work(entity: number, slot: number): number {
    const { Transform, Parent, Hidden } = this.stores;
    if (slot >= this.found.length) {
      for (const name of ['moved', 'states', 'plain', 'found'] as const) this[name] = grown(this[name], slot + 1);
      this.matrices = grown(this.matrices, MATRIX * this.found.length);
      this.watcher.news = grown(this.watcher.news, this.found.length);
    }
    if (this.found[slot] === this.tick) return this.states[slot];
    this.found[slot] = this.tick;
    const { news, suspects } = this.watcher;
    const last = this.moved[slot];
    const parent = parentOf(this.stores, entity);
    let stale = last === 0 || news[slot] > 0 || this.states[slot] === Placed.faulty;
    news[slot] = 0;
    if (parent && !stale) stale = !entityExists(Parent.world, parent) || this.movedSince(parent, last);
    if (!stale) return this.states[slot];

    let state: number = Hidden.slotOrDefault(entity) ? Placed.hidden : Placed.shown;
    if (suspects.size > 0 && suspects.has(slot)) {
      if ([Transform, Parent].every((store) => !store.has(entity) || store.check(entity))) suspects.delete(slot);
      else state = Placed.faulty;
    }
    if (parent && state !== Placed.faulty)
      state = Parent.check(entity, this.lineage) ? Math.max(state, this.find(parent)) : Placed.faulty;
    if (state !== Placed.faulty) {
      this.turn(slot, Transform.slotOrDefault(entity));
      this.shift(slot, Transform.slotOrDefault(entity), Transform.slot(parent));
    }
    if (state !== Placed.faulty || this.states[slot] !== state) this.moved[slot] = this.tick;
    this.plain[slot] = Number(!parent && state !== Placed.faulty);
    return (this.states[slot] = state);
  }

  /** An entity's place and rotation in the shared world. Nothing if the last refresh found them faulty. */
  poseOf(entity: number): Pose | undefined {
    if (this.find(entity) === Placed.faulty) return undefined;
    const { position, rotation } = livePose(this.stores, entity);
    return { position: [position[0] + this.origin[0], position[1], position[2] + this.origin[1]], rotation };
  }

  private movedSince(entity: number, tick: number): boolean {
    this.find(entity);
    return this.moved[this.stores.Parent.slot(entity)] > tick;
  }

  private readonly lineage = (entity: number): ['entity', string] | undefined => {
    let ancestors = 0;
    for (let link = entity; ancestors <= MOST_ANCESTORS && (link = parentOf(this.stores, link));) ancestors++;
    return ancestors <= MOST_ANCESTORS && entityExists(this.stores.Parent.world, parentOf(this.stores, entity))
      ? undefined
      : ['entity', `a living entity, in a line of at most ${MOST_ANCESTORS} with no loop`];
  };

  /** Sets the axes of a slot's matrix to those of the Transform in slot `own`. */
  private turn(slot: number, own: number): void {
    const { qx, qy, qz, qw, sx, sy, sz } = this.stores.Transform.component;
    const m = this.matrices;
    const at = MATRIX * slot;
    const i = qx[own],
      j = qy[own],
      k = qz[own],
      w = qw[own],
      width = sx[own],
      height = sy[own],
      length = sz[own];
    const squared = i * i + j * j + k * k + w * w;
    // A zeroed quaternion means no rotation.
    const s = squared > 1e-18 ? 2 / squared : 0;
    m[at] = (1 - s * (j * j + k * k)) * width;
    m[at + 1] = s * (i * j + k * w) * width;
    m[at + 2] = s * (i * k - j * w) * width;
    m[at + 3] = s * (i * j - k * w) * height;
    m[at + 4] = (1 - s * (i * i + k * k)) * height;
    m[at + 5] = s * (j * k + i * w) * height;
    m[at + 6] = s * (i * k + j * w) * length;
    m[at + 7] = s * (j * k - i * w) * length;
    m[at + 8] = (1 - s * (i * i + j * j)) * length;
  }

  /** Likewise its position. Then the whole is put within the matrix of slot `parent`, if any. */
  private shift(slot: number, own: number, parent: number): void {
    const { x, y, z } = this.stores.Transform.component;
    const m = this.matrices;
    const at = MATRIX * slot;
    m[at + 9] = x[own] + (parent ? 0 : this.origin[0]);
    m[at + 10] = y[own];
    m[at + 11] = z[own] + (parent ? 0 : this.origin[1]);
    for (let column = 0; parent && column < MATRIX; column += 3) {
      const a = m[at + column],
        b = m[at + column + 1],
        c = m[at + column + 2];
      for (let axis = 0, p = MATRIX * parent; axis < 3; axis++, p++)
        m[at + column + axis] = a * m[p] + b * m[p + 3] + c * m[p + 6] + (column === 9 ? m[p + 9] : 0);
    }
  }
}
