/** Finds the surface of a sum of Gerstner waves above a point. `shaders/water/waves.wesl` is the same sum on the GPU. */
import { TAU } from './constants.ts';
import type { GerstnerWave } from './gerstner.ts';
import { fract, type Vec3 } from './maths.ts';
import { shoalGain, type Shoal } from './shoal.ts';

export interface SurfacePoint {
  readonly height: number;
  readonly normal: Vec3;
  /** Of the water at the surface, in m/s. */
  readonly velocity: Vec3;
}

/** Sines come from a table of this many angles and one term of Taylor's series, and are right to 3 × 10⁻⁷. */
const ANGLES = 4096;
/** Metres of Newton's step under which the last one is taken along the tangent, without summing again. */
const TOLERANCE = 0.004;
const MOST_STEPS = 40;
/** Only waves longer than 10 m carry water far enough to matter to the first guess. */
const FIRST_GUESS_K = TAU / 10;
const STRIDE = 12;

let sines: Float64Array | undefined;

/** The waves at one time, laid out for many queries. */
export class WaveSum {
  private readonly sines = (sines ??= Float64Array.from({ length: 2 * ANGLES }, (_, i) =>
    Math.sin(TAU * ((i >> 1) / ANGLES + (i & 1) / 4)),
  ));
  private readonly table: Float64Array;
  private readonly longWaves: number;
  /** What the last sum found: the particle's sway and height, its tangents (xx, slopeX, xz) and (xz, slopeZ, zz), and its velocity. */
  private readonly found = {
    x: 0.5,
    y: 0.5,
    z: 0.5,
    xx: 0.5,
    xz: 0.5,
    zz: 0.5,
    slopeX: 0.5,
    slopeZ: 0.5,
    vx: 0.5,
    vy: 0.5,
    vz: 0.5,
  };

  /** The waves come longest first. `shoalAt` gives the bed's effect where a particle rests. */
  constructor(
    waves: readonly GerstnerWave[],
    time: number,
    private readonly shoalAt?: (x: number, z: number) => Shoal | undefined,
  ) {
    this.table = new Float64Array(STRIDE * waves.length);
    this.longWaves = waves.filter((wave) => wave.k < FIRST_GUESS_K).length;
    waves.forEach(({ k, dx, dz, omega, phase, amplitude, growth, sway, harmonic, lift }, i) => {
      const turns = fract((phase - omega * time) / TAU);
      this.table.set(
        [(k * dx) / TAU, (k * dz) / TAU, turns, k, dx, dz, omega, amplitude, growth, sway, harmonic, lift],
        STRIDE * i,
      );
    });
  }

  /** Newton's method finds the particle that the waves have carried to (x, z). */
  surfaceAt(x: number, z: number): SurfacePoint {
    const { found } = this;
    this.sum(x, z, this.longWaves);
    let restX = x - found.x;
    let restZ = z - found.z;
    let stepX = 0;
    let stepZ = 0;
    let best = Infinity;
    for (let step = 1; ; step++) {
      this.sum(restX, restZ, this.table.length / STRIDE);
      const { xx, xz, zz, slopeX, slopeZ } = found;
      const missX = restX + found.x - x;
      const missZ = restZ + found.z - z;
      const miss = Math.sqrt(missX * missX + missZ * missZ);
      // At a cusp the Jacobian is zero: the floor keeps the step finite and the normal upright.
      const jacobian = Math.max(xx * zz - xz * xz, 1e-4);
      const nextX = (xz * missZ - zz * missX) / jacobian;
      const nextZ = (xz * missX - xx * missZ) / jacobian;
      const length = Math.sqrt(nextX * nextX + nextZ * nextZ);
      if (length < TOLERANCE || step === MOST_STEPS) {
        const nx = xz * slopeZ - zz * slopeX;
        const nz = xz * slopeX - xx * slopeZ;
        const scale = 1 / Math.sqrt(nx * nx + jacobian * jacobian + nz * nz);
        const height = found.y + (length < TOLERANCE ? slopeX * nextX + slopeZ * nextZ : 0);
        return { height, normal: [nx * scale, jacobian * scale, nz * scale], velocity: [found.vx, found.vy, found.vz] };
      }
      if (miss < best) {
        best = miss;
        // Beside a sharp crest a full step overshoots by far, so it is held to a multiple of the miss.
        const limit = Math.min(1, (30 * miss) / length);
        restX += stepX = nextX * limit;
        restZ += stepZ = nextZ * limit;
      } else {
        restX -= stepX /= 2;
        restZ -= stepZ /= 2;
      }
    }
  }

  private sum(restX: number, restZ: number, count: number): void {
    const { table, sines: circle, found } = this;
    const shoal = this.shoalAt?.(restX, restZ);
    let y = shoal ? shoal.surf[0] : 0;
    let vy = shoal ? shoal.surf[1] : 0;
    let slopeX = shoal ? shoal.surf[2] : 0;
    let slopeZ = shoal ? shoal.surf[3] : 0;
    // prettier-ignore
    let x = 0, z = 0, xx = 1, xz = 0, zz = 1, vx = 0, vz = 0;
    for (let at = 0; at < STRIDE * count; at += STRIDE) {
      const angle = ANGLES * (table[at] * restX + table[at + 1] * restZ + table[at + 2]);
      const nearest = Math.floor(angle + 0.5);
      const rest = (angle - nearest) * (TAU / ANGLES);
      const entry = 2 * (nearest & (ANGLES - 1));
      const sin = circle[entry] + rest * circle[entry + 1];
      const cos = circle[entry + 1] - rest * circle[entry];

      // prettier-ignore
      const k = table[at + 3], dx = table[at + 4], dz = table[at + 5], omega = table[at + 6], growth = table[at + 8];
      // Over a shoal a wave loses less of its sway than of its height, and so steepens.
      const gain = shoal ? shoalGain(shoal, k) : 1;
      const pull = gain * (2 - gain);
      const amplitude = table[at + 7] * gain;
      const sway = table[at + 9] * pull;
      const harmonic = table[at + 10] * gain * pull;
      const second = table[at + 11] * gain * pull - harmonic * (1 - 2 * sin * sin);
      const rise = (amplitude + 4 * harmonic * sin) * cos;
      const squeeze = k * sway * sin;
      const drift = sway * (omega * sin + growth * cos);
      x += sway * cos * dx;
      z += sway * cos * dz;
      y += amplitude * sin + second;
      xx -= squeeze * dx * dx;
      xz -= squeeze * dx * dz;
      zz -= squeeze * dz * dz;
      slopeX += k * rise * dx;
      slopeZ += k * rise * dz;
      vx += drift * dx;
      vz += drift * dz;
      vy += growth * (amplitude * sin + 2 * second) - omega * rise;
    }
    found.x = x;
    found.y = y;
    found.z = z;
    found.xx = xx;
    found.xz = xz;
    found.zz = zz;
    found.slopeX = slopeX;
    found.slopeZ = slopeZ;
    found.vx = vx;
    found.vy = vy;
    found.vz = vz;
  }
}
