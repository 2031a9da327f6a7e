/** Water that meets land. */
import { beaufort, waterTypes, type Env } from 'tidelight';
import { blend, fractal, noise, ramp, ridged, type Color } from './noise.ts';
import { facing, spawn, type DemoScene } from './scene.ts';
import { addLand, type Land } from './terrain.ts';

const SAND: Color = [0.58, 0.5, 0.37];
const SCRUB: Color = [0.018, 0.035, 0.014];
const GRASS: Color = [0.075, 0.1, 0.03];
const ROCK: Color = [0.13, 0.12, 0.11];

function addBay(env: Env): void {
  addLand(env, {
    reach: 1500,
    bedReach: 400,
    gullies: 130,
    grain: [13, 5, 0.6],
    woods: {
      kind: 'broadleaf',
      count: 5000,
      height: 7,
      colors: [
        [0.04, 0.09, 0.025],
        [0.2, 0.27, 0.05],
      ],
      spot: (a, b) => [900 * (a - 0.3) * (0.15 + b), 60 - 900 * b ** 1.4],
      density: (_, y, __, slope) => ramp(1.7, 2, y) * ramp(1.2, 0.8, slope),
    },
    height(x, z) {
      const inland = -x + 0.0012 * Math.min(z, 0) ** 2 * Math.exp(z / 1500) + 9 * noise(z / 70, 0.5) - 6;
      const hills = Math.min(Math.max(inland - 30, 0) / 260, 1) * (70 + 45 * fractal(x / 220, z / 220, 4, ridged));
      return Math.max(0.045 * Math.min(inland, 40) + 0.12 * fractal(x / 9, z / 9, 4), -40) + hills;
    },
    color(x, y, z, slope) {
      const patches = fractal(x / 14, z / 14, 4) + 0.4 * noise(x, z);
      const bed = blend(SAND, [0.07, 0.08, 0.04], 0.5, 0.7, y < -1.5 ? patches : 0);
      return blend(
        blend(bed, blend(SCRUB, GRASS, -0.6, 0.8, patches), 1.7, 2.4, y + 0.4 * patches),
        ROCK,
        0.8,
        1.2,
        slope,
      );
    },
  });
  spawn(env, { Sun: { elevation: 52, azimuth: 105 } });
  spawn(env, { Wind: { speed: 4, heading: 270 } });
  spawn(env, { Swell: { height: 0.45, period: 7, heading: 275 } });
  spawn(env, { CloudLayer: { coverage: 0.14 } });
  spawn(env, { Water: { ...waterTypes.oceanI, attenuationB: 0.035, turbidity: 1.5 } });
}

/** Mountains around a hollow whose floor is `basin` metres from its shore, and at sea level. */
function addValley(env: Env, grain: Land['grain'], basin: (x: number, z: number) => number): void {
  addLand(env, {
    reach: 5000,
    bedReach: 1000,
    gullies: 600,
    grain,
    woods: {
      kind: 'conifer',
      count: 7000,
      height: 22,
      colors: [
        [0.03, 0.06, 0.025],
        [0.1, 0.16, 0.05],
      ],
      spot: (a, b) => [2400 * (a - 0.5) * (0.1 + b), -60 - 1400 * b],
      density: (x, y, z) => ramp(1.5, 2.5, y) * ramp(130, 40, y) * ramp(-0.5, 0.1, fractal(x / 120, z / 120, 2)),
    },
    height(x, z) {
      const inland = basin(x, z);
      const mountains =
        Math.min(Math.max(inland - 20, 0) / 1700, 1) ** 1.2 * (560 + 380 * fractal(x / 1300, z / 1300, 4, ridged));
      return Math.max(0.1 * Math.min(inland, 25), -20) + 0.25 * fractal(x / 6, z / 6, 3) + mountains;
    },
    color(x, y, z, slope, crest) {
      const patches = fractal(x / 120, z / 120, 5) + 0.5 * noise(x / 3, z / 3);
      const green = blend(
        blend([0.2, 0.17, 0.12], GRASS, 0.3, 0.8, y),
        SCRUB,
        0,
        0.3,
        patches + Math.min(y, 60) / 100 - 0.5 * crest - y / 900,
      );
      return blend(
        blend(green, ROCK, 1.05, 1.4, slope + y / 1100 + 0.15 * patches),
        [0.6, 0.6, 0.6],
        620,
        660,
        y + 60 * patches - 90 * slope - 70 * crest,
      );
    },
  });
  spawn(env, { Sun: { elevation: 32, azimuth: 115 } });
  spawn(env, { CloudLayer: { coverage: 0.2, base: 1500 } });
}

export const shores: Readonly<Record<string, DemoScene>> = {
  beach: {
    about: 'Swell running up a tropical beach',
    build(env) {
      spawn(env, { Camera: {}, Transform: { x: -4, y: 4, ...facing(18, -12) } });
      addBay(env);
    },
  },
  underwater: {
    about: 'The same bay from below the surface',
    build(env) {
      spawn(env, { Camera: { fovY: 75 }, Transform: { x: 90, y: -2.2, ...facing(215, 12) } });
      addBay(env);
    },
  },
  lake: {
    about: 'A bounded, sheltered water among mountains',
    build(env) {
      spawn(env, { Camera: {}, Transform: { y: 3, ...facing(0, 3) } });
      addValley(env, [330, 190, 1.6], (x, z) => Math.hypot(1.3 * x, z + 380) - 440 + 70 * fractal(x / 260, z / 260, 3));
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
      spawn(env, { Camera: {}, Transform: { y: 4, ...facing(5, -6) } });
      addValley(env, [14, 9, 1.2], (x, z) => Math.abs(x - 22 * Math.sin(z / 110)) - 16 + 3 * noise(x / 20, z / 20));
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
      spawn(env, { Camera: {}, Transform: { y: 4, ...facing(0, -10) } });
      spawn(env, { Sun: { elevation: 33, azimuth: 8 } });
      spawn(env, { Wind: { speed: beaufort(4), heading: 150 } });
      spawn(env, { CloudLayer: { coverage: 0.08 } });
      spawn(env, { Water: {} });
    },
  },
  gale: {
    about: 'Force 9, with whitecaps and the foam that they leave',
    build(env) {
      spawn(env, { Camera: {}, Transform: { y: 12, ...facing(0, -8) } });
      spawn(env, { Sun: { elevation: 28, azimuth: 70 } });
      spawn(env, { Wind: { speed: beaufort(9), heading: 200 } });
      spawn(env, { CloudLayer: { coverage: 0.55, type: 0.7 } });
      spawn(env, { Water: {} });
    },
  },
};
