/**
 * The forces of a fluid on a hull. Each cell is lifted by what it displaces (Archimedes), along the surface's normal,
 * and dragged along each of the hull's axes. The surface is known as tangent planes, at a few stations under the hull.
 * Everything is filled in place, and angles are in radians.
 */
import { mat3, quat, vec3 } from 'gl-matrix';
import { GRAVITY } from './constants.ts';
import type { Hull } from './hull.ts';
import { clamp } from './maths.ts';

/** kg/m³. */
export const WATER_DENSITY = 1025;
/** Metres between stations, until a side has the most. */
const [STATION_SPACING, MOST_STATIONS] = [2, 4];
/** The drag coefficient that the water's friction gives even a perfect keel. */
const SKIN_DRAG = 0.01;

/** The surface at one place. A height of −Infinity means that there is none. */
class Station {
  x = NaN;
  z = NaN;
  height = NaN;
  slopeX = NaN;
  slopeZ = NaN;
  readonly velocity = new Float64Array(3);
}

const vector = (): Float64Array => new Float64Array(3);
const [arm, motion, push, turn] = [vector(), vector(), vector(), vector()];
const turned = new Float64Array(4);

export class Floater {
  hull!: Hull;
  mass = NaN;
  /** In its own axes: what stretches the hull, and its centre of mass, in metres. */
  readonly scale = vector();
  readonly balance = vector();
  /** In the world's axes. `position` and `velocity` are those of the centre of mass. */
  readonly position = vector();
  readonly rotation = new Float64Array(4);
  readonly velocity = vector();
  readonly spin = vector();

  readonly stations = Array.from({ length: MOST_STATIONS ** 2 }, () => new Station());
  /** How many are in use, and the metres between them. */
  stationCount = 0;
  spacing = NaN;
  /** The sums so far, in its own axes, with the torque about its centre of mass. */
  readonly force = vector();
  readonly torque = vector();
  readonly inertia = vector();
  readonly size = vector();
  volume = NaN;
  /** The world's up, in its own axes. */
  readonly up = vector();

  private readonly toWorld = new Float64Array(9);
  private readonly toLocal = new Float64Array(9);
  private columns = 0;
  private rows = 0;
  /** For each axis, then about it: how the load resists speed, and how it resists a move. */
  private readonly damping = new Float64Array(6);
  private readonly stiffness = new Float64Array(6);
  private displaced = NaN;

  /** Clears the sums, and places the stations for the present pose. */
  begin(): void {
    const { hull, scale, size, inertia, toWorld, mass, damping, stiffness } = this;
    mat3.transpose(this.toLocal, mat3.fromQuat(toWorld, this.rotation));
    vec3.set(this.up, toWorld[1], toWorld[4], toWorld[7]);
    for (let i = 0; i < 3; i++) {
      const j = (i + 1) % 3;
      const k = (i + 2) % 3;
      size[i] = hull.size[i] * Math.abs(scale[i]);
      inertia[i] = mass * (hull.spread[j] * scale[j] ** 2 + hull.spread[k] * scale[k] ** 2);
      this.force[i] = this.torque[i] = damping[i] = damping[i + 3] = stiffness[i] = stiffness[i + 3] = 0;
    }
    this.volume = hull.volume * Math.abs(scale[0] * scale[1] * scale[2]);
    this.displaced = 0;

    const columns = (this.columns = hull.round ? 1 : Math.min(Math.ceil(size[0] / STATION_SPACING), MOST_STATIONS));
    const rows = (this.rows = hull.round ? 1 : Math.min(Math.ceil(size[2] / STATION_SPACING), MOST_STATIONS));
    this.spacing = Math.max(size[0] / columns, size[2] / rows);
    this.stationCount = columns * rows;
    for (let i = 0; i < columns * rows; i++) {
      arm[0] = hull.centre[0] + hull.size[0] * (((i % columns) + 0.5) / columns - 0.5);
      arm[1] = hull.centre[1];
      arm[2] = hull.centre[2] + hull.size[2] * ((Math.floor(i / columns) + 0.5) / rows - 0.5);
      vec3.transformMat3(arm, vec3.subtract(arm, vec3.multiply(arm, arm, scale), this.balance), toWorld);
      this.stations[i].x = this.position[0] + arm[0];
      this.stations[i].z = this.position[2] + arm[2];
    }
  }

  /**
   * Adds the load of a fluid whose surface the stations hold, and returns the share of the hull that is in it.
   * `creep` is the speed under which drag is linear: it stands for the waves that a bobbing hull sends out.
   */
  immerse(density: number, drag: ArrayLike<number>, creep: number): number {
    const { hull, scale, balance, size, position, up, toWorld: m, toLocal, force, torque, damping, stiffness } = this;
    const { points, round } = hull;
    const cells = points.length / 3;
    const cellMass = (density * this.volume) / cells;
    // A tilted cell counts as an upright one with the same spread of heights. Its wet part leans this way.
    const sideX = hull.cell[0] * scale[0];
    const sideY = hull.cell[1] * scale[1];
    const sideZ = hull.cell[2] * scale[2];
    const tall = Math.sqrt((up[0] * sideX) ** 2 + (up[1] * sideY) ** 2 + (up[2] * sideZ) ** 2);
    const leanX = (-0.5 * up[0] * sideX * sideX) / tall;
    const leanY = (-0.5 * up[1] * sideY * sideY) / tall;
    const leanZ = (-0.5 * up[2] * sideZ * sideZ) / tall;
    const resistX = (0.5 * (drag[0] + SKIN_DRAG)) / size[0];
    const resistY = (0.5 * (drag[1] + SKIN_DRAG)) / size[1];
    const resistZ = (0.5 * (drag[2] + SKIN_DRAG)) / size[2];
    vec3.transformMat3(turn, this.spin, toLocal);

    let wet = 0;
    let current = -1;
    for (let at = 0; at < points.length; at += 3) {
      const column = Math.floor(this.columns * ((points[at] - hull.centre[0]) / hull.size[0] + 0.5));
      const index =
        column + this.columns * Math.floor(this.rows * ((points[at + 2] - hull.centre[2]) / hull.size[2] + 0.5));
      const station = this.stations[index];
      let x = points[at] * scale[0] - balance[0];
      let y = points[at + 1] * scale[1] - balance[1];
      let z = points[at + 2] * scale[2] - balance[2];
      const east = position[0] + m[0] * x + m[3] * y + m[6] * z - station.x;
      const south = position[2] + m[2] * x + m[5] * y + m[8] * z - station.z;
      const depth =
        station.height +
        station.slopeX * east +
        station.slopeZ * south -
        position[1] -
        up[0] * x -
        up[1] * y -
        up[2] * z;
      const level = Math.min(depth / tall + 0.5, 1);
      if (level <= 0) continue;
      if (index !== current) {
        current = index;
        vec3.transformMat3(motion, vec3.subtract(motion, this.velocity, station.velocity), toLocal);
        vec3.transformMat3(push, vec3.set(push, -station.slopeX, 1, -station.slopeZ), toLocal);
      }

      // A spherical cap's volume and centroid, or a slab's.
      const share = round ? level * level * (3 - 2 * level) : level;
      const sunk = round ? (3 * (1 - level) ** 2) / (3 - 2 * level) : 1 - level;
      x += sunk * leanX;
      y += sunk * leanY;
      z += sunk * leanZ;
      const mass = share * cellMass;
      const vx = motion[0] + turn[1] * z - turn[2] * y;
      const vy = motion[1] + turn[2] * x - turn[0] * z;
      const vz = motion[2] + turn[0] * y - turn[1] * x;
      // Drag along each axis grows with the whole speed, which is what lets a keel hold a course.
      const flow = mass * (Math.sqrt(vx * vx + vy * vy + vz * vz) + creep);
      const cx = flow * resistX;
      const cy = flow * resistY;
      const cz = flow * resistZ;
      const fx = GRAVITY * mass * push[0] - cx * vx;
      const fy = GRAVITY * mass * push[1] - cy * vy;
      const fz = GRAVITY * mass * push[2] - cz * vz;
      force[0] += fx;
      force[1] += fy;
      force[2] += fz;
      torque[0] += y * fz - z * fy;
      torque[1] += z * fx - x * fz;
      torque[2] += x * fy - y * fx;
      damping[0] += cx;
      damping[1] += cy;
      damping[2] += cz;
      damping[3] += cy * z * z + cz * y * y;
      damping[4] += cz * x * x + cx * z * z;
      damping[5] += cx * y * y + cy * x * x;
      wet += share / cells;
      if (level === 1) continue;
      const spring = ((GRAVITY * cellMass) / tall) * (round ? 6 * level * (1 - level) : 1);
      for (let axis = 0; axis < 3; axis++) stiffness[axis] += spring * up[axis] * up[axis];
      stiffness[3] += spring * (y * up[2] - z * up[1]) ** 2;
      stiffness[4] += spring * (z * up[0] - x * up[2]) ** 2;
      stiffness[5] += spring * (x * up[1] - y * up[0]) ** 2;
    }

    // Each cell also resists turning about its own centre. That is all that stops a ball's spin.
    const ownTurn = 0.02 * wet * cells * cellMass * tall * (creep + tall * vec3.length(turn));
    for (let axis = 0; axis < 3; axis++) {
      torque[axis] -= ownTurn * turn[axis];
      damping[3 + axis] += ownTurn;
    }
    this.displaced += wet * this.volume;
    return wet;
  }

  /**
   * Softens the sums so that an explicit step of `dt` cannot overshoot, however light the hull. It is one step of a
   * linearly implicit method, and leaves every balance of forces where it was.
   */
  soften(dt: number): void {
    const { force, torque, mass, inertia, up, damping, stiffness } = this;
    // A cork that is held under must move the water around it too.
    const laden = Math.max(1, (0.5 * WATER_DENSITY * this.displaced) / mass);
    for (let axis = 0; axis < 3; axis++) {
      const weight = mass * GRAVITY * up[axis];
      force[axis] =
        weight + (force[axis] - weight) / (laden + (dt * (2 * damping[axis] + dt * stiffness[axis])) / mass);
      torque[axis] /= laden + (dt * (2 * damping[3 + axis] + dt * stiffness[3 + axis])) / inertia[axis];
    }
  }

  /** Takes a vector in its own axes to the world's. */
  outwards<Out extends vec3>(out: Out, local: Float64Array): Out {
    return vec3.transformMat3(out, local, this.toWorld) as Out;
  }

  /** A semi-implicit Euler step under the sums and gravity, held to these speeds. It leaves out gyroscopic torque. */
  advance(dt: number, fastest: number, fastestSpin: number): void {
    const { position, velocity, spin, rotation } = this;
    this.outwards(push, this.force)[1] -= this.mass * GRAVITY;
    this.outwards(turn, vec3.divide(turn, this.torque, this.inertia) as Float64Array);
    for (let axis = 0; axis < 3; axis++) {
      velocity[axis] = clamp(velocity[axis] + (dt * push[axis]) / this.mass, -fastest, fastest);
      spin[axis] = clamp(spin[axis] + dt * turn[axis], -fastestSpin, fastestSpin);
      position[axis] += dt * velocity[axis];
    }
    const rate = vec3.length(spin);
    if (rate > 0)
      quat.multiply(rotation, quat.setAxisAngle(turned, vec3.scale(turn, spin, 1 / rate), rate * dt), rotation);
    quat.normalize(rotation, rotation);
  }
}
