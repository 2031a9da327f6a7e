import { spawn, type DemoScene } from './scene.ts';

export const ocean: DemoScene = {
  about: 'Open sea in a fresh breeze, under cumulus, against the sun',
  build(env) {
    spawn(env, { Camera: {}, Transform: { y: 10 } });
    spawn(env, { Sun: { elevation: 20, azimuth: 340 } });
    spawn(env, { Wind: { speed: 8 } });
    spawn(env, { CloudLayer: { coverage: 0.4 } });
    spawn(env, { Water: {} });
  },
};
