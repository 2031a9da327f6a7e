import { Shape } from 'tidelight';
import { facing, randomSequence, spawn, stepBodies, type DemoScene } from './scene.ts';

/** A benchmark: crates and buoys adrift, one to every 16 m² of sea. */
export function floating(count: number): DemoScene {
  return {
    about: `${count} floating bodies`,
    build(env) {
      const random = randomSequence(4);
      const side = 4 * Math.sqrt(count);
      spawn(env, { Camera: {}, Transform: { y: 6, z: 10, ...facing(0, -15) } });
      spawn(env, { Sun: { elevation: 35, azimuth: 110 } });
      spawn(env, { Wind: { speed: 8 } });
      spawn(env, { Water: {} });
      for (let i = 0; i < count; i++) {
        const shape = i % 2 ? Shape.sphere : Shape.box;
        spawn(env, {
          Mesh: { geometry: shape },
          Material: i % 2 ? { r: 0.8, g: 0.1, b: 0.02 } : { r: 0.3, g: 0.17, b: 0.07 },
          Transform: { x: side * (random() - 0.5), z: -side * random(), sy: i % 2 ? 1 : 0.6 },
          Buoyant: { hull: shape, mass: 200 },
          Body: {},
        });
      }
      return stepBodies(env);
    },
  };
}
