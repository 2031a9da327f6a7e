import { Shape } from 'tidelight';
import { facing, spawn, type DemoScene, type Parts } from './scene.ts';

/** The classic four Gerstner waves. They stay free of loops up to a steepness of 0.385. */
export function classicWaveSet(steepness = 0.3): NonNullable<Parts['Wave']>[] {
  const waves = [
    { wavelength: 8, share: 1, x: 1, z: 0 },
    { wavelength: 12, share: 0.8, x: 0.7, z: 0.7 },
    { wavelength: 5, share: 0.5, x: -0.3, z: 0.9 },
    { wavelength: 3, share: 0.3, x: 0.2, z: -0.8 },
  ];
  return waves.map(({ wavelength, share, x, z }) => ({
    wavelength,
    amplitude: (steepness * share * wavelength) / (2 * Math.PI),
    heading: (Math.atan2(x, -z) * 180) / Math.PI,
  }));
}

export const classicWaves: DemoScene = {
  about: 'Four authored waves, with buoys that ride them by env.water.sample',
  build(env) {
    spawn(env, { Camera: {}, Transform: { y: 4, ...facing(0, -12) } });
    spawn(env, { Sun: { elevation: 35, azimuth: 60 } });
    spawn(env, { Wind: { speed: 4 } });
    spawn(env, { CloudLayer: { coverage: 0.3 } });
    spawn(env, { Water: {} });
    for (const Wave of classicWaveSet()) spawn(env, { Wave });
    const buoys = [
      [-3, -9],
      [4, -13],
      [-8, -20],
      [1, -28],
    ].map(([x, z]) =>
      spawn(env, {
        Mesh: { geometry: Shape.sphere },
        Material: { r: 0.8, g: 0.1, b: 0.02, roughness: 0.35 },
        Transform: { x, z },
      }),
    );
    const { x, y, z } = env.components.Transform;
    return (seconds) => {
      env.update(seconds);
      for (const buoy of buoys) y[buoy] = 0.1 + (env.water.sample(x[buoy], z[buoy])?.height ?? 0);
    };
  },
};
