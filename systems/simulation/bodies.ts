/** Floats `Buoyant` entities: forces for a game's own physics, and an integrator for games with none. */
import { quat, vec3 } from 'gl-matrix';
import type { Assets } from '../../engine/ecs/assets.ts';
import { checkNumber, checkVector, TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import { Floater, WATER_DENSITY } from '../../engine/physics/buoyancy.ts';
import { DEGREE, GRAVITY } from '../../engine/physics/constants.ts';
import type { Hull } from '../../engine/physics/hull.ts';
import type { Vec3 } from '../../engine/physics/maths.ts';
import { BedPoint } from '../../engine/physics/shoal.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';
import { WaterProbe } from '../contracts/water-probe.ts';
import { parentOf } from './lineage.ts';
import { FARTHEST, type Present, type Queries, type WindOptions } from './queries.ts';
import type { Stores } from './stores.ts';

/** What is left out is the entity's own pose, or no motion. */
export interface BodyState {
  /** Of the entity's origin. */
  readonly position?: ArrayLike<number>;
  readonly rotation?: ArrayLike<number>;
  /** Of its centre of mass. */
  readonly velocity?: ArrayLike<number>;
  /** In the world's axes, and in radians a second, as physics engines give it. */
  readonly angularVelocity?: ArrayLike<number>;
}

export interface BuoyancyOptions extends WindOptions {
  /** The step that the forces will act for: 1/60 s by default. They are softened so that it cannot overshoot. */
  readonly dt?: number;
}

/** In the world's axes, without gravity. */
export interface Buoyancy {
  readonly force: Vec3;
  /** About the centre of mass. */
  readonly torque: Vec3;
  /** The share of the hull's volume that is under water. */
  readonly submerged: number;
}

/** Seconds: the longest part that a step is cut into, and the most of a step that is simulated. */
const [LONGEST_PART, LONGEST_STEP] = [1 / 30, 5];
/** The ground is a thick fluid, which bears a hull on this share of its volume. */
const GROUND = { share: 0.01, drag: [1, 1, 1], creep: 12 };
/** Metres under a lake's floor, within which a body that has plunged through it is still pushed back. */
const FLOOR_THICKNESS = 3;
/** Metres. A hull that is scaled to nothing still has an inertia. */
const LEAST_SCALE = 1e-4;

const [STILL, offset, drag] = [[0, 0, 0], new Float64Array(3), new Float64Array(3)];

export class Bodies {
  private readonly floater = new Floater();
  private readonly probe = new WaterProbe();
  private readonly ground = new BedPoint();
  /** The water that the last hull lay over. */
  private water: WaterSnapshot | undefined;

  /** How many steps in a row have been too long. */
  private overlong = 0;

  constructor(
    private readonly stores: Stores,
    private readonly hulls: Assets<Hull>,
    private readonly present: Present & { readonly report: ErrorHandler },
    private readonly queries: Queries,
  ) {}

  buoyancy(entity: number, state: BodyState = {}, { dt = 1 / 60, time }: BuoyancyOptions = {}): Buoyancy {
    const { floater } = this;
    const { Buoyant } = this.stores;
    if (!Buoyant.has(entity)) throw new TidelightError(`Entity ${entity} has no Buoyant.`);
    const { velocity = STILL, angularVelocity = STILL } = state;
    floater.velocity.set(checkVector('velocity', velocity, 3, 1e6));
    floater.spin.set(checkVector('angularVelocity', angularVelocity, 3, 1e6));
    checkNumber('dt', dt, 0, LONGEST_STEP);
    if (!Buoyant.check(entity) || !this.load(entity, state))
      return { force: [0, 0, 0], torque: [0, 0, 0], submerged: 0 };
    const submerged = this.float(this.queries.watersFor({ time }));
    if (dt > 0) floater.soften(dt);
    const outwards = (local: Float64Array): Vec3 => floater.outwards<[number, number, number]>([0, 0, 0], local);
    return { force: outwards(floater.force), torque: outwards(floater.torque), submerged };
  }

  /** Moves every `Body` from a time. Of a very long step, only the end is simulated. */
  step(from: number, dt: number): void {
    // One is a hitch, which must not take the game down.
    this.overlong = dt > 1.1 * LONGEST_STEP ? this.overlong + 1 : 0;
    if (this.overlong === 3)
      this.present.report(
        new TidelightError(`step is given ${dt} s, but simulates at most ${LONGEST_STEP}. Is that in milliseconds?`),
      );
    const { Body, Buoyant, Transform } = this.stores;
    const entities = Body.valid((entity) =>
      Buoyant.slotOrDefault(entity) && !parentOf(this.stores, entity)
        ? undefined
        : `The Body of entity ${entity} has no effect: it needs a Buoyant too, and no Parent.`,
    ).filter((entity) => Buoyant.check(entity));
    if (entities.length === 0) return;
    for (const entity of entities) if (Transform.slotOrDefault(entity) === 0) Transform.put(entity, {});
    const length = Math.min(dt, LONGEST_STEP);
    const parts = Math.ceil(length / LONGEST_PART - 1e-6);
    for (let part = parts; part > 0; part--) {
      const waters = this.queries.watersFor({ time: from + (dt - (part * length) / parts) });
      for (const entity of entities) if (this.load(entity, {})) this.move(entity, waters, length / parts);
    }
  }

  private move(entity: number, waters: readonly WaterSnapshot[], dt: number): void {
    const { floater, stores } = this;
    const { position, rotation, velocity, spin, force, torque } = floater;
    const body = stores.Body.component;
    const place = stores.Transform.component;
    const slot = stores.Body.slot(entity);
    vec3.set(velocity, body.velocityX[slot], body.velocityY[slot], body.velocityZ[slot]);
    vec3.set(spin, body.spinX[slot] * DEGREE, body.spinY[slot] * DEGREE, body.spinZ[slot] * DEGREE);
    this.float(waters);
    this.runAground(waters);
    vec3.add(force, force, vec3.set(offset, body.thrustX[slot], body.thrustY[slot], body.thrustZ[slot]));
    vec3.add(torque, torque, vec3.set(offset, body.torqueX[slot], body.torqueY[slot], body.torqueZ[slot]));
    floater.soften(dt);
    const { velocityX, spinX } = stores.Body.schema.fields;
    floater.advance(dt, velocityX.max, 0.999 * spinX.max * DEGREE);

    vec3.transformQuat(offset, floater.balance, rotation);
    place.x[slot] = position[0] - offset[0] - this.present.origin[0];
    place.y[slot] = position[1] - offset[1];
    place.z[slot] = position[2] - offset[2] - this.present.origin[1];
    place.qx[slot] = rotation[0];
    place.qy[slot] = rotation[1];
    place.qz[slot] = rotation[2];
    place.qw[slot] = rotation[3];
    body.velocityX[slot] = velocity[0];
    body.velocityY[slot] = velocity[1];
    body.velocityZ[slot] = velocity[2];
    body.spinX[slot] = spin[0] / DEGREE;
    body.spinY[slot] = spin[1] / DEGREE;
    body.spinZ[slot] = spin[2] / DEGREE;
  }

  /** Gives the floater an entity's hull and pose, unless that is faulty. */
  private load(entity: number, given: BodyState): boolean {
    const { Buoyant, Transform } = this.stores;
    const { floater } = this;
    const { position, rotation, scale, balance } = floater;
    const { x, y, z, qx, qy, qz, qw, sx, sy, sz } = Transform.component;
    const place = Transform.slotOrDefault(entity);
    if (place > 0 && !Transform.check(entity)) return false;
    if (given.position) position.set(checkVector('position', given.position, 3, FARTHEST));
    else vec3.set(position, x[place], y[place], z[place]);
    if (given.rotation) rotation.set(checkVector('rotation', given.rotation, 4, 2));
    else quat.set(rotation, qx[place], qy[place], qz[place], qw[place]);
    position[0] += this.present.origin[0];
    position[2] += this.present.origin[1];
    // A zeroed quaternion means no rotation.
    if (quat.squaredLength(rotation) > 1e-18) quat.normalize(rotation, rotation);
    else quat.identity(rotation);

    const own = Buoyant.component;
    const slot = Buoyant.slot(entity);
    floater.hull = this.hulls.all.get(own.hull[slot])!;
    floater.mass = own.mass[slot];
    scale[0] = own.width[slot] * sx[place] || LEAST_SCALE;
    scale[1] = own.height[slot] * sy[place] || LEAST_SCALE;
    scale[2] = own.length[slot] * sz[place] || LEAST_SCALE;
    vec3.set(balance, own.centreX[slot], own.centreY[slot], own.centreZ[slot]);
    vec3.set(drag, own.dragX[slot], own.dragY[slot], own.dragZ[slot]);
    vec3.add(position, position, vec3.transformQuat(offset, balance, rotation));
    return true;
  }

  private float(waters: readonly WaterSnapshot[]): number {
    const { floater, probe } = this;
    floater.begin();
    this.water = undefined;
    // A hull does not feel waves that are short beside it.
    probe.shortestWavelength = 2 * floater.spacing;
    for (let i = 0; i < floater.stationCount; i++) {
      const station = floater.stations[i];
      probe.x = station.x;
      probe.z = station.z;
      const water = probe.findHighest(waters, floater.position[1] + vec3.length(floater.size) + FLOOR_THICKNESS);
      station.height = -Infinity;
      station.slopeX = station.slopeZ = 0;
      if (!water) continue;
      this.water = water;
      // Waves die away with depth. A sea's are about 30 times as long as they are high.
      const under = Math.max(probe.height - floater.position[1] - vec3.length(floater.size), 0);
      const felt = Math.exp((-0.2 * under) / (water.waveHeight + 1e-3));
      const tilt = felt / Math.max(probe.ny, 0.5);
      station.height = probe.height;
      station.slopeX = -probe.nx * tilt;
      station.slopeZ = -probe.nz * tilt;
      const { flow } = water;
      station.velocity[0] = flow[0] + felt * (probe.vx - flow[0]);
      station.velocity[1] = felt * probe.vy;
      station.velocity[2] = flow[1] + felt * (probe.vz - flow[1]);
    }
    return floater.immerse(WATER_DENSITY, drag, 0.2 * Math.sqrt(GRAVITY * floater.size[1]));
  }

  /** Adds the push of the `Seabed`, or of the water's own floor. */
  private runAground(waters: readonly WaterSnapshot[]): void {
    const { floater, ground, water } = this;
    const bed = waters[0]?.bed;
    const lowest = floater.position[1] - vec3.length(floater.size) - vec3.length(floater.balance);
    let near = false;
    for (let i = 0; i < floater.stationCount; i++) {
      const station = floater.stations[i];
      ground.x = station.x;
      ground.z = station.z;
      const onBed = bed && ground.read(bed);
      station.height = onBed ? ground.node[0] : water ? water.level - water.depth : -Infinity;
      station.slopeX = onBed ? ground.node[1] : 0;
      station.slopeZ = onBed ? ground.node[2] : 0;
      vec3.zero(station.velocity);
      near ||= station.height > lowest;
    }
    if (near) floater.immerse(floater.mass / (GROUND.share * floater.volume), GROUND.drag, GROUND.creep);
  }
}
