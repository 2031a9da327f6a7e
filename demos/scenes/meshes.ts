import { Shape } from 'tidelight';
import { facing, randomSequence, spawn, type DemoScene } from './scene.ts';

/** A benchmark: the same square of ground, shared out among more or fewer boxes, all in view. */
export function meshes(count: number, moving: boolean): DemoScene {
  return {
    about: `${count} ${moving ? 'moving' : 'still'} boxes in the sun`,
    build(env) {
      const random = randomSequence(3);
      const size = 70 / Math.sqrt(count);
      spawn(env, { Camera: {}, Transform: { y: 110, z: 170, ...facing(0, -36) } });
      spawn(env, { Sun: { elevation: 40, azimuth: 120 } });
      spawn(env, {
        Mesh: { geometry: Shape.plane },
        Material: { r: 0.2, g: 0.2, b: 0.2 },
        Transform: { sx: 240, sz: 240 },
      });
      const boxes = Array.from({ length: count }, () =>
        spawn(env, {
          Mesh: {},
          Material: { r: random(), g: random(), b: random() },
          Transform: { x: 200 * random() - 100, y: size, z: 200 * random() - 100, sx: size, sy: size, sz: size },
        }),
      );
      const { y, qy, qw } = env.components.Transform;
      return (seconds) => {
        if (!moving) return;
        const [sine, cosine] = [Math.sin(seconds), Math.cos(seconds)];
        for (const box of boxes) {
          y[box] = size * (1 + 0.1 * (box % 5) * sine);
          qy[box] = sine;
          qw[box] = cosine;
        }
      };
    },
  };
}
