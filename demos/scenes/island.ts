import { waterTypes } from 'tidelight';
import { blend, fractal, noise, ramp, ridged } from './noise.ts';
import { JUNGLE } from './scatter.ts';
import { facing, spawn, type DemoScene } from './scene.ts';
import { addLand } from './terrain.ts';

/** Above 0 where forest grows. */
const forest = (x: number, y: number, z: number, slope: number): number =>
  0.55 * fractal(x / 170, z / 170, 4) + 1.2 - y / 300 - 0.55 * slope;

/** 1 where the shore is a cliff, and 0 where it is a beach. */
const rocky = (x: number, z: number): number => ramp(0, 0.5, noise(x / 210 + 3, z / 210));

export const island: DemoScene = {
  about: 'A high island in its lagoon at noon, under drifting cloud shadows',
  build(env) {
    spawn(env, { Camera: { fovY: 42, near: 1 }, Transform: { x: -330, y: 260, z: 1330, ...facing(14, -8) } });
    spawn(env, { Sun: { elevation: 55, azimuth: 245 } });
    spawn(env, { Atmosphere: { haze: 0.45 } });
    spawn(env, { Wind: { speed: 5, heading: 70 } });
    spawn(env, { Swell: { height: 0.5, period: 9, heading: 30 } });
    spawn(env, { CloudLayer: { coverage: 0.3, base: 850, top: 1900, featureSize: 450 } });
    spawn(env, { Water: { ...waterTypes.oceanI, attenuationB: 0.03, turbidity: 1.2 } });
    addLand(env, {
      reach: 1500,
      bedReach: 1300,
      cells: 704,
      crowding: 1.9,
      gullies: 240,
      grain: [150, 110, 2.2],
      height(x, z) {
        const shore = 500 - Math.hypot(0.7 * x, 1.05 * z);
        const inland = shore + 125 * fractal(x / 290 + 5, z / 290 + 2, 5);
        const peaks = ramp(15, 580, inland) ** 1.45 * (215 + 170 * fractal(x / 330 + 1, z / 330, 3, ridged));
        const cliffs = ramp(0, 14, inland) * rocky(x, z) * (17 + 9 * fractal(x / 25, z / 25, 3));
        const reef = shore + 250 + 70 * fractal(x / 380, z / 380 + 4, 6);
        const floor = -5.5 + 2.6 * fractal(x / 150, z / 150, 5) + 2.8 * ramp(70, 10, reef);
        const lagoon = Math.min(floor, -0.7) + 0.16 * Math.min(reef, 0);
        return Math.max((0.045 + 0.03 * noise(x / 130, z / 130)) * Math.min(inland, 90) + peaks + cliffs, lagoon, -110);
      },
      color(x, y, z, slope, crest) {
        const patches = fractal(x / 45, z / 45, 5) + 0.3 * noise(x / 3, z / 3);
        const coral = patches + 0.5 * noise(x / 190, z / 190) + 0.8 * ramp(660, 780, Math.hypot(0.7 * x, 1.05 * z));
        const bed = blend([0.55, 0.48, 0.35], [0.075, 0.07, 0.04], 0.45, 1.1, y < -0.6 ? coral : 3 * rocky(x, z));
        const grass = blend([0.03, 0.06, 0.016], [0.1, 0.105, 0.04], -1, 1.4, 0.7 * crest + 0.6 * patches);
        const green = blend(grass, [0.014, 0.028, 0.01], -0.1, 0.1, forest(x, y, z, slope) - 0.15 * crest);
        const rock = blend([0.04, 0.037, 0.032], [0.13, 0.11, 0.085], -1, 1, noise(y / 4, x / 90) + 0.5 * patches);
        return blend(
          bed,
          blend(green, rock, 1.3, 1.5, slope + 0.35 * patches + 0.15 * crest),
          0.9,
          1.3,
          y + 0.3 * patches,
        );
      },
      scatters: [
        {
          ...JUNGLE,
          count: 24_000,
          height: 8.5,
          spot: (a, b) => [1900 * (a - 0.5), 1300 * (b - 0.5)],
          density: (x, y, z, slope) => (y > 1.2 ? 0.02 + ramp(0, 0.2, forest(x, y, z, slope)) : 0),
        },
      ],
    });
  },
};
