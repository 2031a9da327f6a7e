import { Shape } from 'tidelight';
import { facing, randomSequence, spawn, type DemoScene } from './scene.ts';

const CROPS = [
  { r: 0.09, g: 0.14, b: 0.04 },
  { r: 0.13, g: 0.17, b: 0.05 },
  { r: 0.3, g: 0.24, b: 0.1 },
  { r: 0.16, g: 0.12, b: 0.07 },
  { r: 0.06, g: 0.1, b: 0.035 },
];

export const cloudShadows: DemoScene = {
  about: 'Cloud shadows crossing fields and farms, from above',
  build(env) {
    const random = randomSequence(1);
    spawn(env, { Camera: { near: 1 }, Transform: { y: 700, z: 1500, ...facing(0, -14) } });
    spawn(env, { Sun: { elevation: 50, azimuth: 250 } });
    spawn(env, { Wind: { speed: 12, heading: 100 } });
    spawn(env, { CloudLayer: { coverage: 0.35, base: 1300, top: 2900, featureSize: 800 } });
    spawn(env, {
      Mesh: { geometry: Shape.plane },
      Material: { r: 0.13, g: 0.15, b: 0.06, roughness: 1 },
      // Well under the fields: SwiftShader misplaces the depth of so large a plane by metres.
      Transform: { y: -30, sx: 2e5, sz: 2e5 },
    });
    for (let z = -14_000; z < 2000; z += 250) {
      for (let x = -12_000, sx = 0; x < 12_000; x += sx) {
        sx = 150 + 400 * random();
        const crop = CROPS[Math.floor(random() * CROPS.length)];
        spawn(env, {
          Mesh: { geometry: Shape.plane },
          Material: { ...crop, roughness: 1 },
          Transform: { x: x + sx / 2, y: 0.5, z, sx: sx - 8, sz: 242 },
        });
        if (Math.hypot(x, z) > 4000 || random() > 0.3) continue;
        const barn = { x, y: 6, z: z + 100, sx: 20 + 30 * random(), sy: 12, sz: 18 };
        spawn(env, { Mesh: { geometry: Shape.box }, Material: { r: 0.7, g: 0.65, b: 0.6 }, Transform: barn });
        const silo = { x: x - 45, y: 8, z: z + 100, sx: 22, sy: 22, sz: 22 };
        spawn(env, {
          Mesh: { geometry: Shape.sphere },
          Material: { r: 0.8, g: 0.8, b: 0.8, metallic: 1, roughness: 0.4 },
          Transform: silo,
        });
      }
    }
  },
};
