/** Pictures of foliage, dabbed leaf by leaf from the back to the front. They are grey, for a tree's colour to tint. */
import type { TextureImage } from 'tidelight';
import { randomSequence } from './scene.ts';

type Stroke = (u: number, v: number, angle: number, length: number, width: number, light: number) => void;

/** `draw` is given a brush, whose strokes start at (u, v), turn clockwise from straight up, and taper to both ends. */
function sketch(side: number, draw: (stroke: Stroke, random: () => number) => void): TextureImage {
  // What is clear has the leaves' mean colour, or mips would darken their edges.
  const data = new Uint8ClampedArray(4 * side * side).map((_, i) => (i % 4 < 3 ? 175 : 0));
  const random = randomSequence(side);
  draw((u, v, angle, length, width, light) => {
    const [sine, cosine, warmth] = [Math.sin(angle), Math.cos(angle), 0.95 + 0.13 * random()];
    const texel = [warmth * light, light, light / warmth, 1].map((value) => 255 * value);
    for (let along = 0; along < length; along += 0.7 / side) {
      const half = 0.5 * width * Math.sqrt(Math.sin((Math.PI * along) / length));
      for (let across = -half; across <= half; across += 0.7 / side) {
        const column = Math.floor(side * (u + along * sine + across * cosine));
        const row = Math.floor(side * (v - along * cosine + across * sine));
        if (Math.min(column, row) > 0 && Math.max(column, row) < side - 1) data.set(texel, 4 * (row * side + column));
      }
    }
  }, random);
  return { width: side, height: side, data };
}

/** Sprays of leaves, each lit from above. From afar it passes for a whole crown. */
export const leaves = (): TextureImage =>
  sketch(256, (stroke, random) => {
    for (let spray = 0; spray < 46; spray++) {
      const out = 0.39 * Math.sqrt(1 - spray / 46) * (0.7 + 0.3 * random());
      const [u, v] = [0.5 + out * Math.cos(2.4 * spray), 0.5 + out * Math.sin(2.4 * spray)];
      const [size, light] = [0.05 + 0.05 * random(), 0.5 + 0.28 * random()];
      for (let leaf = 0; leaf < 9000 * size * size; leaf++) {
        const [angle, radius] = [2 * Math.PI * random(), Math.sqrt(random())];
        const [x, y] = [radius * Math.sin(angle), radius * Math.cos(angle)];
        stroke(
          u + size * x,
          v - 0.7 * size * y,
          angle + 2 * random() - 1,
          0.026,
          0.012,
          light + 0.32 * y + 0.4 * (random() - 0.5),
        );
      }
    }
  });

/** A spruce, which fills the triangle from the bottom corners to the top. It passes for one of its own boughs too. */
export const needles = (): TextureImage =>
  sketch(512, (stroke, random) => {
    stroke(0.5, 1.5, 0, 1.48, 0.022, 0.4);
    for (let bough = 0; bough < 90; bough++) {
      const down = 0.04 + 0.86 * (1 - bough / 90) ** 1.15;
      const reach = 0.5 * down * Math.sin(2.4 * bough) * (0.6 + 0.4 * random());
      const [droop, light] = [down * (0.02 + 0.07 * random()), 0.7 + 0.3 * random()];
      for (let tuft = 0; tuft < 7 + 170 * Math.abs(reach); tuft++) {
        const along = Math.sqrt(random());
        const [u, v] = [0.5 + reach * along, down + droop * (Math.sin(2.1 * along) + 0.5 * random() ** 2)];
        const [size, lit] = [
          (0.008 + 0.026 * down * random()) * (1.3 - 0.6 * along),
          light * (0.3 + 0.4 * along + 0.45 * random()),
        ];
        for (let twig = 0; twig < 4; twig++)
          stroke(u, v, Math.PI - Math.sign(reach) * along + 2.2 * random() - 1.1, size, 0.003, lit);
      }
    }
  });

/** A palm's frond, with its tip at the top. */
export const frond = (): TextureImage =>
  sketch(256, (stroke, random) => {
    for (let leaflet = 0; leaflet < 76; leaflet++) {
      const along = leaflet / 76;
      const angle = (leaflet % 2 ? 1 : -1) * (1.4 - 0.35 * along + 0.12 * random());
      stroke(0.5, 0.88 - 0.8 * along, angle, 0.5 * Math.sin(0.7 + 2.1 * along), 0.015, 0.65 + 0.3 * random());
    }
    stroke(0.5, 1.4, 0, 1.36, 0.035, 1);
  });

/** A tuft of grass. */
export const blades = (): TextureImage =>
  sketch(128, (stroke, random) => {
    for (let blade = 0; blade < 90; blade++) {
      const across = random() + random() - 1;
      const length = (0.4 + 0.75 * random()) * (1 - 0.5 * Math.abs(across));
      stroke(0.5 + 0.33 * across, 1.15, 0.3 * across + 0.5 * random() - 0.25, length, 0.016, 0.6 + 0.4 * random());
    }
  });
