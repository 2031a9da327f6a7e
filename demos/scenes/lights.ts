import { Shape } from 'tidelight';
import { facing, randomSequence, spawn, type DemoScene } from './scene.ts';

export function lights(count: number): DemoScene {
  return {
    about: `${count} moving lamps among 1,000 boxes`,
    options: { antialias: false, effects: false },
    build(env) {
      const random = randomSequence(2);
      const spot = (): { x: number; z: number } => ({ x: 160 * random() - 80, z: 160 * random() - 100 });
      const Material = { roughness: 0.5 };
      spawn(env, { Camera: {}, Transform: { y: 30, z: 70, ...facing(0, (-Math.atan(0.5) * 180) / Math.PI) } });
      spawn(env, { Mesh: { geometry: Shape.plane }, Material, Transform: { sx: 400, sz: 400 } });
      for (let i = 0; i < 1000; i++)
        spawn(env, { Mesh: {}, Material, Transform: { ...spot(), y: 2, sx: 2, sy: 4, sz: 2 } });
      const lamps = Array.from({ length: count }, () => {
        const [home, hue] = [spot(), random()];
        const [r, g, b] = [0, 1, 2].map((third) => 0.55 + 0.45 * Math.cos(2 * Math.PI * (hue - third / 3)));
        const entity = spawn(env, {
          PointLight: { r, g, b, intensity: 100, range: 6 },
          Transform: { ...home, y: 1 + 3 * random() },
        });
        const phase = 2 * Math.PI * random();
        return { entity, x: home.x, z: home.z, east: 2 * Math.cos(phase), south: 2 * Math.sin(phase) };
      });
      const { x, z } = env.components.Transform;
      return (seconds) => {
        const [cos, sin] = [Math.cos(seconds), Math.sin(seconds)];
        for (const lamp of lamps) {
          x[lamp.entity] = lamp.x + cos * lamp.east - sin * lamp.south;
          z[lamp.entity] = lamp.z + sin * lamp.east + cos * lamp.south;
        }
      };
    },
  };
}
