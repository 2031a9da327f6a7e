/** Water that meets land. */
import { beaufort, waterTypes, type Env } from 'tidelight';
import { blend, fractal, noise, ramp, ridged, type Color } from './noise.ts';
import type { Scatter } from './scatter.ts';
import { facing, spawn, type DemoScene, type Parts } from './scene.ts';
import { addLand, type Land } from './terrain.ts';
import { sandRipples } from './textures.ts';

const SAND: Color = [0.56, 0.48, 0.35];
const SCRUB: Color = [0.018, 0.035, 0.014];
const GRASS: Color = [0.075, 0.1, 0.03];
const ROCK: Color = [0.13, 0.12, 0.11];

function addBay(env: Env, water: Parts['Water']): void {
  const shore = (z: number): number => 0.0012 * Math.min(z, 0) ** 2 * Math.exp(z / 1500) + 9 * noise(z / 70, 0.5) - 6;
  /** Above 0 where the bed is rock. */
  const reef = (x: number, z: number): number => fractal(x / 11, z / 11, 3) - 0.45;
  addLand(env, {
    reach: 1500,
    bedReach: 400,
    cells: 448,
    crowding: 4.6,
    gullies: 130,
    grain: [9, 4, 0.7],
    relief: sandRipples,
    scatters: [
      {
        kind: 'broadleaf',
        count: 7000,
        height: 8.5,
        near: 75,
        colors: [
          [0.045, 0.09, 0.025],
          [0.22, 0.27, 0.05],
        ],
        spot: (a, b) => [shore(30 - 1300 * b ** 1.7) - 20 - 260 * a ** 1.5, 30 - 1300 * b ** 1.7],
        density: (_, y, __, slope) => ramp(1.9, 2.2, y) * ramp(2.4, 1.4, slope),
      },
      {
        kind: 'palm',
        count: 28,
        height: 14,
        colors: [
          [0.13, 0.2, 0.035],
          [0.32, 0.34, 0.07],
        ],
        spot: (a, b) => [shore(-30 - 220 * b ** 1.5) - 17 - 14 * a, -30 - 220 * b ** 1.5],
        density: () => 1,
      },
      {
        kind: 'stone',
        count: 250,
        height: 0.5,
        near: 60,
        colors: [
          [0.26, 0.22, 0.12],
          [0.7, 0.55, 0.36],
        ],
        spot: (a, b) => [30 + 24 * a, 20 * b - 2],
        density: (x, _, z) => 0.03 + ramp(-0.1, 0.3, reef(x, z)),
      },
    ],
    height(x, z) {
      const inland = shore(z) - x;
      const hills = ramp(30, 290, inland) * (70 + 45 * fractal(x / 220, z / 220, 4, ridged));
      // A steep beach face with a terrace at the waterline, and then a shelf.
      const slope =
        0.02 * Math.min(inland, 40) +
        1.9 * Math.tanh(inland / 20) -
        0.3 * Math.tanh(inland / 4.5) +
        0.04 * Math.min(inland + 150, 0);
      return Math.max(slope + 0.1 * fractal(x / 9, z / 5, 4), -40) + hills;
    },
    color(x, y, z, slope) {
      const patches = fractal(x / 14, z / 14, 4) + 0.4 * noise(x, z);
      const sand = blend([0.5, 0.39, 0.25], SAND, 0, 0.9, Math.abs(y) + 0.15 * patches);
      const bed = blend(sand, [0.13, 0.12, 0.06], 0, 0.5, reef(x, z) - ramp(-1.6, -1, y));
      const land = blend(bed, blend([0.012, 0.022, 0.008], GRASS, 0.2, 3, patches), 1.9, 2.3, y + 0.2 * patches);
      return blend(land, ROCK, 1.6, 2.2, slope);
    },
  });
  spawn(env, { Sun: { elevation: 52, azimuth: 135 } });
  spawn(env, { Atmosphere: { haze: 0.5 } });
  spawn(env, { Wind: { speed: 3.5, heading: 270 } });
  spawn(env, { Swell: { height: 0.35, period: 7, heading: 275 } });
  spawn(env, { CloudLayer: { coverage: 0.14 } });
  spawn(env, { Water: water });
}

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
      const green = blend(bank, SCRUB, -0.1, 0.3, patches + Math.min(y, 60) / 70 - 0.3 - 0.5 * crest - y / 900);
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
    cells: 384,
    crowding: 5,
    grain: [14, 9, 1.2],
    scatters: [
      spruces({ count: 7000, near: 130, spot: (a, b) => [2400 * (a - 0.5) * (0.07 + b), -40 - 1500 * b] }),
      { ...BEECHES, count: 260, height: 10, near: 110, spot: along(48, 700), density: (_, y) => ramp(1.2, 2, y) },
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

export const shores: Readonly<Record<string, DemoScene>> = {
  beach: {
    about: 'Swell running up a tropical beach',
    build(env) {
      spawn(env, { Camera: {}, Transform: { x: -4, y: 4, ...facing(14, -10) } });
      addBay(env, { attenuationR: 0.45, attenuationG: 0.075, attenuationB: 0.075, turbidity: 1.5 });
    },
  },
  underwater: {
    about: 'The same bay from below the surface',
    build(env) {
      spawn(env, { Camera: { fovY: 75 }, Transform: { x: 42, y: -1.1, ...facing(185, 6) } });
      // A camera's red reaches down to 590 nm, which water lets much further than Jerlov's 650.
      addBay(env, { attenuationR: 0.2, attenuationG: 0.065, attenuationB: 0.045, turbidity: 2.5 });
    },
  },
  lake: {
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
  },
  river: {
    about: 'A current that carries its ripples downstream',
    build(env) {
      spawn(env, { Camera: { exposureBias: -0.4 }, Transform: { y: 4, ...facing(5, -6) } });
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
  },
  glitter: {
    about: "Force 4, into the sun's glitter",
    build(env) {
      spawn(env, { Camera: {}, Transform: { y: 4, ...facing(0, -13) } });
      spawn(env, { Sun: { elevation: 31, azimuth: 8 } });
      spawn(env, { Wind: { speed: beaufort(4), heading: 150 } });
      spawn(env, { CloudLayer: { coverage: 0.08 } });
      spawn(env, { Water: {} });
    },
  },
  gale: {
    about: 'Force 9, with whitecaps and the foam that they leave',
    build(env) {
      spawn(env, { Camera: {}, Transform: { y: 9, ...facing(0, -7) } });
      spawn(env, { Atmosphere: { haze: 2 } });
      spawn(env, { Sun: { elevation: 28, azimuth: 70 } });
      spawn(env, { Wind: { speed: beaufort(9), heading: 200 } });
      spawn(env, { CloudLayer: { coverage: 0.55, type: 0.7 } });
      spawn(env, { Water: {} });
    },
  },
};
