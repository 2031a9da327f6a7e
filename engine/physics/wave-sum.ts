/** Finds the surface of a sum of Gerstner waves above a point. `shaders/water/waves.wesl` is the same sum on the GPU. */
import { TAU } from './constants.ts';
import type { GerstnerWave } from './gerstner.ts';
import { fract, INDEX, type Vec2 } from './maths.ts';
import { Shoal, shoalGain, type Shallows } from './shoal.ts';

/** A question about the surface, and its answer. It is filled in place, so that queries allocate nothing. */
export class SurfacePoint {
  x = NaN;
  z = NaN;
  /** Waves shorter than this are left out. */
  shortestWavelength = 0;
  height = NaN;
  nx = NaN;
  ny = NaN;
  nz = NaN;
  /** Of the water at the surface, in m/s. */
  vx = NaN;
  vy = NaN;
  vz = NaN;
  /** From the mean level down to the bed. */
  depth = NaN;
}

/** Sines come from a table of this many angles and one term of Taylor's series, and are right to 1.2 × 10⁻⁶. */
const ANGLES = 2048;
const RADIANS = TAU / ANGLES;
/** Metres of Newton's step under which the last one is taken along the tangent, without summing again. */
const TOLERANCE = 0.008;
const MOST_STEPS = 40;
/** Metres. Only longer waves carry water far enough to matter to the first guess. */
const FIRST_GUESS_WAVELENGTH = 12;
/** Guesses go on until one moves by less than this many metres, which leaves the next within the tolerance. */
const [CLOSE_GUESS, MOST_GUESSES] = [0.04, 4];
const STRIDE = 11;

let sines: Float32Array | undefined;

/** The waves at one time, laid out for many queries. */
export class WaveSum {
  private readonly sines = (sines ??= Float32Array.from({ length: 2 * ANGLES }, (_, i) =>
    Math.sin(TAU * ((i >> 1) / ANGLES + (i & 1) / 4)),
  ));
  private readonly table: Float64Array;
  private readonly longWaves: number;
  private readonly shoal = new Shoal();
  /** Where the particle that is being tried rests. */
  private restX = NaN;
  private restZ = NaN;
  /** What the last sum found: its sway and height, its tangents (xx, slopeX, xz) and (xz, slopeZ, zz), and its velocity. */
  // prettier-ignore
  private readonly found = { x: NaN, y: NaN, z: NaN, xx: NaN, xz: NaN, zz: NaN, slopeX: NaN, slopeZ: NaN, vx: NaN, vy: NaN, vz: NaN };

  /** The waves come longest first. They ride on a current that has `carried` them, and the bed stays where it is. */
  constructor(
    waves: readonly GerstnerWave[],
    time: number,
    carried: Vec2,
    private readonly shallows?: Shallows,
  ) {
    this.table = new Float64Array(STRIDE * waves.length);
    this.longWaves = waves.filter((wave) => wave.k * FIRST_GUESS_WAVELENGTH < TAU).length;
    waves.forEach(({ k, dx, dz, omega, phase, amplitude, growth, sway, harmonic, lift }, i) => {
      const turns = fract((phase - omega * time - k * (dx * carried[0] + dz * carried[1])) / TAU);
      const scale = (ANGLES * k) / TAU;
      // prettier-ignore
      this.table.set([scale * dx, scale * dz, ANGLES * turns, k, sway * dx, sway * dz, omega, amplitude, growth, harmonic, lift], STRIDE * i);
    });
  }

  /** Finds the particle that the waves have carried to the point: by cheap guesses, then by Newton's method. */
  find(point: SurfacePoint): void {
    const { found, table } = this;
    let count = table.length / STRIDE;
    while (count > 0 && table[STRIDE * count - STRIDE + 3] * point.shortestWavelength > TAU) count--;
    this.restX = point.x;
    this.restZ = point.z;
    this.guess(point, Math.min(this.longWaves, count));
    for (let i = 0; i < MOST_GUESSES && !this.guess(point, count); i++);

    let stepX = 0;
    let stepZ = 0;
    let best = Infinity;
    for (let step = 1; ; step++) {
      this.sum(count);
      const { xx, xz, zz, slopeX, slopeZ } = found;
      const missX = this.restX + found.x - point.x;
      const missZ = this.restZ + found.z - point.z;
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
        point.height = found.y + (length < TOLERANCE ? slopeX * nextX + slopeZ * nextZ : 0);
        point.nx = nx * scale;
        point.ny = jacobian * scale;
        point.nz = nz * scale;
        point.vx = found.vx;
        point.vy = found.vy;
        point.vz = found.vz;
        return;
      }
      if (miss < best) {
        best = miss;
        // Beside a sharp crest a full step overshoots by far, so it is held to a multiple of the miss.
        const limit = Math.min(1, (30 * miss) / length);
        this.restX += stepX = nextX * limit;
        this.restZ += stepZ = nextZ * limit;
      } else {
        this.restX -= stepX /= 2;
        this.restZ -= stepZ /= 2;
      }
    }
  }

  private shoalAtRest(): Shoal | undefined {
    const { shoal, shallows } = this;
    if (!shallows) return undefined;
    shoal.x = this.restX;
    shoal.z = this.restZ;
    return shoal.feel(shallows) ? shoal : undefined;
  }

  /** One fixed-point step, by the sway alone. It says whether the step was small. */
  private guess(point: SurfacePoint, count: number): boolean {
    const { table, sines: circle, restX, restZ } = this;
    const shoal = this.shoalAtRest();
    let { x, z } = point;
    for (let at = 0, end = (STRIDE * count) & INDEX; at < end; at += STRIDE) {
      const entry = 2 * ((table[at] * restX + table[at + 1] * restZ + table[at + 2]) & (ANGLES - 1));
      let cos = circle[entry + 1];
      if (shoal && table[at + 3] < shoal.highestK) {
        const gain = shoalGain(shoal, table[at + 3]);
        cos *= gain * (2 - gain);
      }
      x -= cos * table[at + 4];
      z -= cos * table[at + 5];
    }
    this.restX = x;
    this.restZ = z;
    return (x - restX) ** 2 + (z - restZ) ** 2 < CLOSE_GUESS ** 2;
  }

  private sum(count: number): void {
    const { table, sines: circle, found, restX, restZ } = this;
    const shoal = this.shoalAtRest();
    shoal?.runUp(this.shallows!);
    let y = shoal ? shoal.surf[0] : 0;
    let vy = shoal ? shoal.surf[1] : 0;
    // Slopes are summed by the table's wavenumbers, which are in angles a metre.
    // prettier-ignore
    let x = 0, z = 0, xx = 0, xz = 0, zz = 0, vx = 0, vz = 0, slopeX = 0, slopeZ = 0;
    for (let at = 0, end = (STRIDE * count) & INDEX; at < end; at += STRIDE) {
      // prettier-ignore
      const kx = table[at], kz = table[at + 1], omega = table[at + 6], growth = table[at + 8];
      const angle = kx * restX + kz * restZ + table[at + 2];
      const nearest = Math.floor(angle + 0.5);
      const rest = (angle - nearest) * RADIANS;
      const entry = 2 * (nearest & (ANGLES - 1));
      const sin = circle[entry] + rest * circle[entry + 1];
      const cos = circle[entry + 1] - rest * circle[entry];

      // prettier-ignore
      let swayX = table[at + 4], swayZ = table[at + 5], amplitude = table[at + 7], harmonic = table[at + 9], lift = table[at + 10];
      if (shoal && table[at + 3] < shoal.highestK) {
        // Over a shoal a wave loses less of its sway than of its height, and so steepens.
        const gain = shoalGain(shoal, table[at + 3]);
        const pull = gain * (2 - gain);
        swayX *= pull;
        swayZ *= pull;
        amplitude *= gain;
        harmonic *= gain * pull;
        lift *= gain * pull;
      }
      const bend = 2 * harmonic * sin;
      const second = lift - harmonic + bend * sin;
      const height = amplitude * sin + second;
      const rise = (amplitude + 2 * bend) * cos;
      const drift = omega * sin + growth * cos;
      const squeeze = kx * sin;
      x += swayX * cos;
      z += swayZ * cos;
      y += height;
      xx += squeeze * swayX;
      xz += squeeze * swayZ;
      zz += kz * sin * swayZ;
      slopeX += kx * rise;
      slopeZ += kz * rise;
      vx += drift * swayX;
      vz += drift * swayZ;
      vy += growth * (height + second) - omega * rise;
    }
    found.x = x;
    found.y = y;
    found.z = z;
    found.xx = 1 - RADIANS * xx;
    found.xz = -RADIANS * xz;
    found.zz = 1 - RADIANS * zz;
    found.slopeX = RADIANS * slopeX + (shoal ? shoal.surf[2] : 0);
    found.slopeZ = RADIANS * slopeZ + (shoal ? shoal.surf[3] : 0);
    found.vx = vx;
    found.vy = vy;
    found.vz = vz;
  }
}
