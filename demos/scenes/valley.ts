/** Bounded waters among mountains. */
import { waterTypes, type Env } from 'tidelight';
import { blend, fractal, noise, ramp, ridged } from './noise.ts';
import type { Scatter } from './scatter.ts';
import { facing, spawn, type DemoScene } from './scene.ts';
import { addLand, type Land } from './terrain.ts';

const spruces = (more: Pick<Scatter, 'count' | 'spot' | 'near'>): Scatter => ({
  kind: 'conifer',
  height: 24,
  colors: [
    [0.04, 0.07, 0.028],
    [0.15, 0.2, 0.055],
  ],
  density: (x, y, z, slope) =>
    ramp(1.5, 2.5, y) * ramp(330, 60, y) * ramp(1.3, 0.8, slope) * ramp(-0.6, 0.1, fractal(x / 120, z / 120, 3)),
  ...more,
});

const BEECHES = {
  kind: 'broadleaf',
  colors: [
    [0.06, 0.105, 0.03],
    [0.19, 0.24, 0.06],
  ],
} as const;

/** Mountains around a hollow whose floor is `basin` metres from its shore, and at sea level. */
function addValley(env: Env, basin: (x: number, z: number) => number, more: Partial<Land>): void {
  addLand(env, {
    reach: 5000,
    bedReach: 1000,
    gullies: 600,
    ...more,
    height(x, z) {
      const inland = basin(x, z);
      const mountains = ramp(20, 1720, inland) ** 1.2 * (560 + 380 * fractal(x / 1300, z / 1300, 4, ridged));
      return Math.max(0.1 * Math.min(inland, 25), -20) + 0.25 * fractal(x / 6, z / 6, 3) + mountains;
    },
    color(x, y, z, slope, crest) {
      const patches = fractal(x / 120, z / 120, 5) + 0.5 * noise(x / 3, z / 3);
      const meadow = blend([0.05, 0.075, 0.02], [0.1, 0.1, 0.04], -1, 1, noise(x / 9, z / 9) + y / 400);
      const bank = blend([0.13, 0.11, 0.075], meadow, 0.3, 0.6, y);
      const green = blend(
        bank,
        [0.018, 0.035, 0.014],
        -0.1,
        0.3,
        patches + Math.min(y, 60) / 70 - 0.3 - 0.5 * crest - y / 900,
      );
      const rock = blend(
        [0.07, 0.068, 0.065],
        [0.17, 0.155, 0.135],
        -1,
        1,
        noise((y + 0.2 * x) / 16, x / 400) + 0.4 * crest,
      );
      const bare = blend(green, rock, 1.15, 1.45, slope + y / 1100 + 0.15 * patches);
      return blend(bare, [0.55, 0.55, 0.55], 620, 660, y + 60 * patches - 90 * slope - 70 * crest);
    },
  });
  spawn(env, { Atmosphere: { haze: 0.4 } });
  spawn(env, { CloudLayer: { coverage: 0.2, base: 1500 } });
}

const lakeShore = (x: number, z: number): number =>
  Math.hypot(1.3 * x, z + 380) - 440 + 70 * fractal(x / 260, z / 260, 3);

function addLakeside(env: Env): void {
  const spot: Scatter['spot'] = (a, b) => [2200 * (a - 0.5) * (0.3 + b), -330 - 1500 * b];
  addValley(env, lakeShore, {
    grain: [330, 190, 1.6],
    scatters: [
      { ...spruces({ count: 15_000, spot }), height: 19 },
      {
        ...BEECHES,
        count: 1500,
        height: 15,
        spot,
        density: (x, y, z) => ramp(1, 2, y) * ramp(90, 5, y) * (0.4 + noise(x / 60, z / 60)),
      },
    ],
  });
}

function addBanks(env: Env): void {
  const middle = (z: number): number => 22 * Math.sin(z / 110);
  /** Places beside the river, up to some metres from its middle and upstream, and crowded towards the camera. */
  const along =
    (wide: number, far: number): Scatter['spot'] =>
    (a, b) => [middle(-far * b * b) + wide * (2 * a - 1), -6 - far * b * b];
  addValley(env, (x, z) => Math.abs(x - middle(z)) - 16 + 3 * noise(x / 20, z / 20), {
    cells: 448,
    crowding: 4,
    grain: [14, 9, 1.2],
    scatters: [
      spruces({ count: 7000, near: 130, spot: (a, b) => [2400 * (a - 0.5) * (0.07 + b), -40 - 1500 * b] }),
      { ...BEECHES, count: 260, height: 8, near: 110, spot: along(48, 700), density: (_, y) => ramp(1.2, 2, y) },
      {
        ...BEECHES,
        count: 200,
        height: 2.4,
        near: 50,
        spot: along(40, 300),
        density: (x, y, z) => ramp(0.5, 1, y) * (0.3 + noise(x / 9, z / 9)),
      },
      {
        kind: 'grass',
        count: 3500,
        height: 0.7,
        colors: [
          [0.08, 0.13, 0.03],
          [0.3, 0.28, 0.1],
        ],
        spot: along(42, 110),
        density: (_, y) => ramp(0.25, 0.5, y),
      },
      {
        kind: 'stone',
        count: 1300,
        height: 0.5,
        near: 26,
        colors: [
          [0.1, 0.09, 0.07],
          [0.36, 0.32, 0.26],
        ],
        spot: along(24, 140),
        density: (x, y, z) => ramp(0.9, 0, Math.abs(y)) ** 2 * (0.6 + noise(x / 5, z / 5)),
      },
    ],
  });
}

export const lake: DemoScene = {
  about: 'A bounded, sheltered water among mountains',
  build(env) {
    spawn(env, { Camera: { exposureBias: -0.5 }, Transform: { y: 3, ...facing(0, 3) } });
    addLakeside(env);
    spawn(env, { Sun: { elevation: 31, azimuth: 105 } });
    spawn(env, { Wind: { speed: 0.6 } });
    spawn(env, {
      Water: { ...waterTypes.oceanIII, turbidity: 1, width: 1200, length: 1400, depth: 20 },
      Transform: { z: -380 },
    });
  },
};

export const river: DemoScene = {
  about: 'A current that carries its ripples downstream',
  build(env) {
    spawn(env, { Camera: { exposureBias: -0.4 }, Transform: { y: 4, ...facing(2, -5) } });
    addBanks(env);
    spawn(env, { Sun: { elevation: 38, azimuth: 235 } });
    spawn(env, { Wind: { speed: 1.5 } });
    spawn(env, {
      Water: {
        ...waterTypes.coastal5,
        width: 120,
        length: 9000,
        depth: 2,
        fetch: 40,
        flowSpeed: 1.4,
        flowHeading: 180,
      },
    });
  },
};
