import { asset, number, schema } from '../engine/ecs/schema.ts';
import { color, share } from './fields.ts';

/** The built-in geometries, all of size 1. The plane faces +Y. */
export const Shape = { box: 0, plane: 1, sphere: 2 } as const;

export const Mesh = schema({
  doc: 'An opaque object.',
  fields: { geometry: asset('`Shape.box`, `Shape.plane`, `Shape.sphere`, or an id from `env.addGeometry`.') },
});

export const Material = schema({
  doc: "A mesh's surface. These defaults apply without one.",
  fields: {
    ...color(0.5, 'the base colour'),
    roughness: share(0.6, '0 is a mirror and 1 is matte.'),
    metallic: share(0, '1 for a metal.'),
    emission: number(0, [0, 1e7], 'cd/m²', 'Light given off, tinted by the base colour.'),
  },
});
