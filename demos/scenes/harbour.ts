import { Shape, waterTypes, type Env } from 'tidelight';
import { loft } from './loft.ts';
import { blend, fractal, ramp, ridged, type Color } from './noise.ts';
import { facing, randomSequence, spawn, type DemoScene } from './scene.ts';
import { addLand } from './terrain.ts';
import { mottle, paint } from './textures.ts';
import { BAY, boatBuilder, houseBuilder } from './town.ts';

const LAMPS = 1000;
/** The quay is an arc of this radius around the origin, and stands this high. */
const [QUAY, QUAY_HEIGHT] = [130, 1.6];
const [SODIUM, WARM, COOL]: Color[] = [
  [1, 0.5, 0.14],
  [1, 0.72, 0.4],
  [0.85, 0.95, 1],
];

/** The (x, z) at a distance from the origin, along a bearing in degrees. */
const around = (radius: number, bearing: number): [number, number] => [
  radius * Math.sin((bearing * Math.PI) / 180),
  -radius * Math.cos((bearing * Math.PI) / 180),
];

function addHill(env: Env): (x: number, z: number) => number {
  return addLand(env, {
    reach: 1600,
    bedReach: 200,
    cells: 256,
    gullies: 420,
    height(x, z) {
      const inland = Math.hypot(x, z) - QUAY;
      const tall = ramp(520, -320, x) * ramp(150, -100, z);
      const hills =
        ramp(24, 220, inland) * 78 + ramp(150, 900, inland) * (130 + 90 * fractal(x / 500, z / 500, 4, ridged));
      return inland < 4 ? -6 : QUAY_HEIGHT - 0.3 + tall * hills - 9 * ramp(0.2, 0, tall);
    },
    color: (x, _, z) => blend([0.03, 0.045, 0.02], [0.1, 0.09, 0.06], -1, 1, fractal(x / 40, z / 40, 3)),
    scatters: [
      {
        kind: 'broadleaf',
        count: 2600,
        height: 11,
        colors: [
          [0.04, 0.08, 0.025],
          [0.14, 0.19, 0.05],
        ],
        spot: (a, b) => around(QUAY + 55 + 520 * a ** 0.6, 130 * b - 65),
        density: (_, y) => Number(y > 2),
      },
    ],
  });
}

export const harbour: DemoScene = {
  about: 'A harbour town at night, with 1,000 lamps',
  build(env) {
    const random = randomSequence(4);
    spawn(env, { Camera: { fovY: 42 }, Transform: { y: 4.5, z: 12, ...facing(4, 2) } });
    spawn(env, { Sun: { elevation: -8.3, azimuth: 115 } });
    spawn(env, { Wind: { speed: 1.6, heading: 200 } });
    spawn(env, { CloudLayer: { coverage: 0.16, type: 0.6, base: 1800 } });
    spawn(env, { Water: { ...waterTypes.oceanIII, depth: 6, fetch: 300 } });
    const heightAt = addHill(env);
    const [house, boat] = [houseBuilder(env, random), boatBuilder(env, random)];

    const bulb = env.addGeometry(
      loft(3, 5, (along, angle) => {
        const radius = 0.6 * Math.sin(Math.PI * along);
        return [radius * Math.cos(angle), radius * Math.sin(angle), along - 0.5];
      }),
    );
    // Damp air glows around a lamp.
    const halo = env.addTexture(
      paint(64, (u, v, out) => {
        const radius = 2 * Math.hypot(u - 0.5, v - 0.5);
        out.fill(255);
        out[3] = (255 * Math.max(1 - radius, 0)) / (1 + 110 * radius * radius);
      }),
    );
    let lamps = 0;
    /** A lamp in a glass of some size, whose luminance gives it that intensity. */
    function lamp(
      [x, z]: readonly number[],
      y: number,
      [r, g, b]: Color,
      intensity: number,
      range: number,
      size: number,
      shadow = 0,
    ): void {
      lamps++;
      const emission = intensity / (0.25 * Math.PI * size * size);
      spawn(env, {
        PointLight: { r, g, b, intensity, range, shadow },
        Mesh: { geometry: bulb, shadow: 0 },
        Material: { r, g, b, emission },
        Transform: { x, y, z, sx: size, sy: size, sz: size },
      });
      if (intensity < 25) return;
      const width = 0.5 * Math.sqrt(intensity);
      spawn(env, {
        Mesh: { geometry: Shape.quad, billboard: 1 },
        Material: { r, g, b, emission: 9, unlit: 1, blend: 1 },
        Textures: { color: halo },
        Transform: { x, y, z: z + 0.5, sx: width, sy: width },
      });
    }
    const post = ([x, z]: readonly number[], top: number, sy: number, sx = 0.12): number =>
      spawn(env, {
        Mesh: { shadow: 0 },
        Material: { r: 0.03, g: 0.03, b: 0.03 },
        Transform: { x, y: top - sy / 2, z, sx, sy, sz: sx },
      });
    const color = env.addTexture(mottle());
    const slab = ([x, z]: readonly number[], y: number, bearing: number, sx: number, sy: number, sz: number): number =>
      spawn(env, {
        Mesh: {},
        Material: { r: 0.3, g: 0.27, b: 0.23, roughness: 0.9 },
        Textures: { color },
        Transform: { x, y, z, sx, sy, sz, ...facing(bearing, 0) },
      });

    for (let bearing = -72; bearing <= 72; bearing += 3)
      slab(around(QUAY + 12, bearing), QUAY_HEIGHT - 4 + 0.01 * (bearing & 1), bearing, 8.2, 8, 24);
    for (let bearing = -66; bearing <= 66; bearing += 3.5 + 4 * random()) {
      lamp(
        around(QUAY + 2, bearing),
        QUAY_HEIGHT + 5,
        random() < 0.2 ? COOL : random() < 0.5 ? SODIUM : WARM,
        90 + 260 * random() ** 2,
        260,
        0.5,
      );
      post(around(QUAY + 2, bearing), QUAY_HEIGHT + 4.8, 4.8);
    }
    // Strings of bulbs, over the terraces of the cafés.
    for (let i = 0; i < 420; i++) {
      const bearing = -48 + 0.16 * i + 6 * Math.floor(i / 70);
      lamp(
        around(QUAY + 5, bearing),
        QUAY_HEIGHT + 3.6 - 0.6 * Math.sin((Math.PI * (i % 14)) / 14),
        WARM,
        2.5,
        60,
        0.14,
      );
    }

    const streets: [number, number][] = [];
    for (let radius = QUAY + 22, row = 0; row < 11; row++, radius += 19) {
      for (let bearing = -62; bearing < 62;) {
        const bays = 3 + Math.floor(3 * random());
        const half = (90 * (bays * BAY + (row ? 5 * random() : 0))) / (Math.PI * radius);
        const [x, z] = around(radius + (row ? 8 : 2) * (random() - 0.5), (bearing += half));
        if (heightAt(x, z) > 1 && random() > 0.05 * row) {
          house(
            x,
            heightAt(x, z),
            z,
            bearing + (row ? 30 : 4) * (random() - 0.5),
            bays,
            2 + Math.floor((row < 3 ? 3.5 : 2) * random() + (row ? 0 : 0.8)),
            row === 0,
          );
          streets.push(around(radius - 10.5, bearing + half * random()));
        }
        bearing += half;
      }
    }

    const boats: number[] = [];
    for (const [bearing, length] of [
      [-24, 88],
      [9, 42],
      [33, 78],
    ]) {
      slab(around(QUAY - length / 2, bearing), 0.45, bearing, 2.4, 0.4, length);
      for (let radius = QUAY - length + 1, berth = 0; radius < QUAY - 4; radius += 5.5, berth++) {
        if (berth % 3 === 0) {
          lamp(around(radius, bearing), 3.6, WARM, 30, 140, 0.25, Number(berth === 0));
          post(around(radius, bearing), 3.5, 3, 0.08);
        }
        for (const side of [-1, 1]) {
          const size = 7 + 5 * random();
          const aside = (metres: number): [number, number] =>
            around(Math.hypot(radius, metres), bearing + (side * 180 * Math.atan(metres / radius)) / Math.PI);
          if (berth % 2 === 0) post(aside(1.3), 1.5, 3, 0.25);
          if (random() < 0.6)
            boats.push(boat(...aside(1.8 + size / 2), bearing + 90 * side + 6 * (random() - 0.5), size));
        }
      }
    }
    for (let i = 0; lamps < LAMPS; i++) {
      const spot = streets[i % streets.length].map((value) => value + (i < streets.length ? 0 : 14 * (random() - 0.5)));
      lamp(
        spot,
        Math.max(heightAt(spot[0], spot[1]), QUAY_HEIGHT) + 3.5 + 2 * random(),
        random() < 0.1 ? COOL : SODIUM,
        12 + 220 * random() ** 4,
        40,
        0.25,
      );
    }

    const { x, y, z } = env.components.Transform;
    return () => {
      for (const entity of boats) y[entity] = env.water.sample(x[entity], z[entity])?.height ?? 0;
    };
  },
};
