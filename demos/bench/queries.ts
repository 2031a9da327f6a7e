/** Times `env.water.sample` beside the plain way of doing the same. */
import type { Env } from 'tidelight';

export interface QueryTimes {
  /** Milliseconds for 1,000 queries. */
  readonly ours: number;
  /** `Math.sin` and `Math.cos`, with four fixed-point steps over the same waves. It finds only the height. */
  readonly plain: number;
}

function plainHeight({ waters: [{ waves }], time }: Env['scene'], x: number, z: number): number {
  let [restX, restZ, height] = [x, z, 0];
  for (let step = 0; step < 4; step++) {
    let [swayX, swayZ] = [0, 0];
    for (const { k, dx, dz, omega, phase, sway } of waves) {
      const moved = sway * Math.cos(k * (dx * restX + dz * restZ) - omega * time + phase);
      swayX += moved * dx;
      swayZ += moved * dz;
    }
    [restX, restZ] = [x - swayX, z - swayZ];
  }
  for (const { k, dx, dz, omega, phase, amplitude, harmonic, lift } of waves) {
    const sin = Math.sin(k * (dx * restX + dz * restZ) - omega * time + phase);
    height += amplitude * sin - harmonic * (1 - 2 * sin * sin) + lift;
  }
  return height;
}

/** The median of some rounds over a square kilometre, after as many to warm up. Nothing for a world with no water. */
export function timeQueries(env: Env): QueryTimes | undefined {
  if (env.scene.waters.length === 0) return undefined;
  const time = (query: (x: number, z: number) => unknown): number => {
    const rounds = Array.from({ length: 30 }, (_, round) => {
      const start = performance.now();
      for (let i = 0; i < 1000; i++) query(31.7 * (i % 32) - 500 + round, 31.3 * (i >> 5) - 500);
      return performance.now() - start;
    });
    return rounds.slice(15).sort((a, b) => a - b)[7];
  };
  return { ours: time((x, z) => env.water.sample(x, z)), plain: time((x, z) => plainHeight(env.scene, x, z)) };
}
