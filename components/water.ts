import { number, schema } from '../engine/ecs/schema.ts';
import { bearing, share } from './fields.ts';

export const Water = schema({
  doc: 'An endless sea. Its level is its `Transform.y`, or 0.',
  limit: 1,
  fields: {
    depth: number(1000, [0.05, 11_000], 'm', 'Shallow water slows the waves and sharpens their crests.'),
    windWaves: number(1, [0, 2], '', "Scales the wind's waves and ripples. 0 leaves only `Wave` entities."),
    rippleSlope: number(0.153, [0.01, 0.3], '', 'Rms slope of the generated normal map, before the wind scales it.'),
  },
});

export const Wave = schema({
  doc: 'One Gerstner wave on the sea.',
  limit: 256,
  fields: {
    wavelength: number(10, [0.05, 10_000], 'm', 'From crest to crest.'),
    amplitude: number(0.25, [0, 50], 'm', 'Half the height from trough to crest.'),
    pinch: share(1, 'Q: how far water gathers under the crest. All pinches shrink together if crests would loop.'),
    heading: bearing(0, 'Where it travels to, clockwise from north.'),
    phase: number(0, [-1e9, 1e9], '°', 'At the origin at time 0. A crest is at 90°.'),
  },
});
