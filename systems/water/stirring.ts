/** Watches the hulls and splashes near the camera from frame to frame, and says what water each has pushed aside. */
import { mat3, vec3 } from 'gl-matrix';
import { clamp, smoothstep, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import { FAR_TILE } from '../../shaders/generated/water/wake.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Stir } from '../contracts/outputs.ts';
import { HullRow, type Scene, type Splash, type WaterSnapshot } from '../contracts/scene.ts';
import { WaterProbe } from '../contracts/water-probe.ts';

/** Of the hulls in reach, this many that look largest make wakes. */
const MOST_HULLS = 48;
/** m/s. A hull that has moved faster than this has been put somewhere else. */
const FASTEST = 120;

/** A stretch of a hull, as it lay in one frame. */
interface Part {
  readonly x: number;
  readonly z: number;
  readonly volume: number;
}

const probe = new WaterProbe();

function nearest({ rows, count }: Scene['disturbances']['hulls'], eye: Vec3): Float64Array[] {
  const found: { row: number; rank: number }[] = [];
  for (let row = 0; row < count * HullRow.length; row += HullRow.length) {
    const squared = (rows[row + HullRow.position] - eye[0]) ** 2 + (rows[row + HullRow.position + 2] - eye[2]) ** 2;
    if (squared < (0.5 * FAR_TILE) ** 2)
      found.push({
        row,
        rank:
          squared /
          (rows.subarray(row + HullRow.sides, row + HullRow.fills).reduce((sum, part) => sum + part * part, 0) + 1e-9),
      });
  }
  return found
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_HULLS)
    .map(({ row }) => rows.subarray(row, row + HullRow.length));
}

export class Stirring {
  private parts = new Map<number, Part[]>();
  private splashed = 0;

  /** `elapsed` is 0 for a frame that does not follow from the last. */
  watch({ camera }: Frame, { waters, disturbances }: Pick<Scene, 'waters' | 'disturbances'>, elapsed: number): Stir[] {
    const last = this.parts;
    const stirs: Stir[] = [];
    this.parts = new Map();
    for (const hull of nearest(disturbances.hulls, camera.position)) {
      const entity = hull[HullRow.entity];
      this.parts.set(entity, stirByHull(stirs, hull, elapsed === 0 ? undefined : last.get(entity), waters, elapsed));
    }
    for (const splash of disturbances.splashes) if (splash.serial > this.splashed) stirBySplash(stirs, splash, waters);
    this.splashed = disturbances.splashes.at(-1)?.serial ?? this.splashed;
    return stirs.map((stir) => ({
      ...stir,
      centre: [stir.centre[0] - camera.position[0], stir.centre[1] - camera.position[2]],
    }));
  }
}

function stirByHull(
  stirs: Stir[],
  hull: Float64Array,
  before: Part[] | undefined,
  waters: readonly WaterSnapshot[],
  elapsed: number,
): Part[] {
  const [centre, axes] = [hull.subarray(HullRow.position), hull.subarray(HullRow.sides)];
  const size = [0, 3, 6].map((at) => vec3.length(axes.subarray(at)));
  const volume = Math.abs(mat3.determinant(axes)) * hull[HullRow.fills];
  /** The length of the even bar that has the hull's spread along a direction. */
  const extent = (direction: Vec3): number =>
    Math.hypot(...[0, 1, 2].map((i) => vec3.dot(axes.subarray(3 * i), direction))) + 1e-6;
  const longest = size[0] > size[2] ? 0 : 6;
  const flat = Math.hypot(axes[longest], axes[longest + 2]);
  const axis: Vec2 = flat > 0.1 * size[longest / 3] ? [axes[longest] / flat, axes[longest + 2] / flat] : [1, 0];
  const [length, beam, tall] = [extent([axis[0], 0, axis[1]]), extent([-axis[1], 0, axis[0]]), extent([0, 1, 0])];
  const count = Math.max(size[0], size[2]) > 1.7 * Math.min(size[0], size[2]) ? 3 : 1;
  const depthOfSide = size[1] + (tall - size[1]) / count + 1e-6;
  probe.shortestWavelength = length / count;

  return Array.from({ length: count }, (_, i) => {
    const along = (i + 0.5) / count - 0.5;
    const [x, y, z] = vec3.scaleAndAdd([0, 0, 0], centre, axes.subarray(longest), along);
    [probe.x, probe.z] = [x, z];
    if (!probe.findHighest(waters)) return { x, z, volume: 0 };
    const sunk = (probe.height - y) / depthOfSide + 0.5;
    // What has gone under stirs the surface less and less.
    const near = Math.exp((-Math.max(sunk - 1, 0) * depthOfSide * 4) / length);
    const part = { x, z, volume: (clamp(sunk, 0, 1) * near * volume) / count };
    const was = before?.[i];
    if (!was) return part;
    // Only motion through the water counts, and not what the waves and the current lend it.
    const velocity: Vec2 = [(x - was.x) / elapsed - probe.vx, (z - was.z) / elapsed - probe.vz];
    const plunge = ((part.volume - was.volume) * count) / (elapsed * length * beam);
    const speed = Math.hypot(...velocity);
    if (speed > FASTEST || part.volume + was.volume === 0 || speed + Math.abs(plunge) < 0.02) return part;
    stirs.push({
      centre: [x, z],
      moved: [velocity[0] * elapsed, velocity[1] * elapsed],
      axis,
      radii: [length / count / 2.6, beam / 3.5],
      volumes: [part.volume, was.volume],
      foam: smoothstep(0.7, 9, speed + 2 * Math.max(plunge, 0)) ** 0.7 * Number(sunk > 0 && sunk < 1.3),
      height: probe.height,
      velocity,
      plunge,
      leads: count === 1 || along * (velocity[0] * axis[0] + velocity[1] * axis[1]) > 0,
    });
    return part;
  });
}

function stirBySplash(stirs: Stir[], { x, z, radius, speed }: Splash, waters: readonly WaterSnapshot[]): void {
  Object.assign(probe, { x, z, shortestWavelength: 0 });
  if (!probe.findHighest(waters)) return;
  // The cavity is about as deep as the speed would carry a thing against gravity, up to twice its width.
  const cavity = Math.PI * radius * radius * Math.min(0.02 * speed * speed, 2 * radius);
  const still: Vec2 = [0, 0];
  const foam = smoothstep(0.5, 5, speed);
  stirs.push({
    centre: [x, z],
    moved: still,
    axis: [1, 0],
    radii: [0.8 * radius, 0.8 * radius],
    volumes: [0, cavity],
    foam,
    height: probe.height,
    velocity: still,
    plunge: speed,
    leads: false,
  });
}
