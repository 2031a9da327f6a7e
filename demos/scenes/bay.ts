/** A tropical bay, from above the water and below it. */
import type { Env } from 'tidelight';
import { blend, fractal, noise, ramp, ridged, type Color } from './noise.ts';
import { facing, spawn, type DemoScene, type Parts } from './scene.ts';
import { addLand } from './terrain.ts';
import { sandRipples } from './textures.ts';

const SAND: Color = [0.56, 0.48, 0.35];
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

export const beach: DemoScene = {
  about: 'Swell running up a tropical beach',
  build(env) {
    spawn(env, { Camera: {}, Transform: { x: -4, y: 4, ...facing(14, -10) } });
    addBay(env, { attenuationR: 0.45, attenuationG: 0.075, attenuationB: 0.075, turbidity: 1.5 });
  },
};

export const underwater: DemoScene = {
  about: 'The same bay from below the surface',
  build(env) {
    spawn(env, { Camera: { fovY: 80, exposureBias: -0.3 }, Transform: { x: 42, y: -1.5, ...facing(170, 10) } });
    // A camera's red reaches down to 590 nm, which water lets much further than Jerlov's 650.
    addBay(env, { attenuationR: 0.2, attenuationG: 0.065, attenuationB: 0.045, turbidity: 2.5 });
  },
};
