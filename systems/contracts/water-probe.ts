/** Finds the waters' surface on the CPU, from the same snapshots that are drawn. */
import { BedPoint } from '../../engine/physics/shoal.ts';
import { SurfacePoint, WaveSum } from '../../engine/physics/wave-sum.ts';
import { withinBounds, type WaterSnapshot } from './scene.ts';

/** Made by a snapshot's first query, and dropped with it. */
const sums = new WeakMap<WaterSnapshot, WaveSum>();

function sumOf(water: WaterSnapshot): WaveSum {
  const { waves, time, carried, bed, level, waveHeight } = water;
  const sum = new WaveSum(waves, time, carried, bed && { bed, level, waveHeight, time });
  sums.set(water, sum);
  return sum;
}

export class WaterProbe extends SurfacePoint {
  private readonly ground = new BedPoint();

  /** Finds one water over this x and z, and says whether it is there. */
  findOn(water: WaterSnapshot): boolean {
    const { bed, bounds, level, flow } = water;
    const { ground } = this;
    if (bounds && !withinBounds(bounds, this.x, this.z)) return false;
    (sums.get(water) ?? sumOf(water)).find(this);
    ground.x = this.x;
    ground.z = this.z;
    const depth = bed && ground.read(bed) ? level - ground.node[0] : water.depth;
    if (bed && this.height < -depth && depth < 0.5 * water.waveHeight) return false;
    this.height += level;
    this.vx += flow[0];
    this.vz += flow[1];
    this.depth = Math.max(depth, 0);
    return true;
  }

  /** Finds the highest of them, and returns it. A lake whose bottom is above `ceiling` does not count. */
  findHighest(waters: readonly WaterSnapshot[], ceiling = Infinity): WaterSnapshot | undefined {
    let best = -1;
    let last = -1;
    let height = -Infinity;
    for (let i = 0; i < waters.length; i++) {
      const { bounds, level, depth, bed } = waters[i];
      if (bounds && (!withinBounds(bounds, this.x, this.z) || (!bed && level - depth > ceiling))) continue;
      last = i;
      if (this.findOn(waters[i]) && this.height > height) {
        best = i;
        height = this.height;
      }
    }
    if (best < 0) return undefined;
    if (best !== last) this.findOn(waters[best]);
    return waters[best];
  }
}

/** The most that a water's surface strays from its level. */
export function mostMotion({ waves, waveHeight, chopHeight, bed }: WaterSnapshot): number {
  const highest = waves.reduce((sum, wave) => sum + wave.amplitude + Math.abs(wave.harmonic) + wave.lift, 0);
  return Math.min(highest, 1.5 * waveHeight) + (bed ? 0.25 * waveHeight : 0) + 4 * chopHeight;
}
