import { number, schema, type Field } from '../engine/ecs/schema.ts';
import { bearing, share } from './fields.ts';

const attenuation = (initial: number, band: string): Field =>
  number(initial, [0.005, 20], '1/m', `How fast ${band} daylight fades with depth.`);

/** Jerlov's kinds of sea water, as values for `Water`. */
export const waterTypes = {
  oceanI: { attenuationR: 0.36, attenuationG: 0.063, attenuationB: 0.019, turbidity: 0.3 },
  oceanIII: { attenuationR: 0.445, attenuationG: 0.12, attenuationB: 0.135, turbidity: 5 },
  coastal5: { attenuationR: 0.54, attenuationG: 0.3, attenuationB: 0.56, turbidity: 25 },
} as const;

export const Water = schema({
  doc: 'An endless sea. Its level is its `Transform.y`, or 0.',
  limit: 1,
  fields: {
    depth: number(1000, [0.05, 11_000], 'm', 'Shallow water slows the waves and sharpens their crests.'),
    windWaves: number(1, [0, 2], '', "Scales the wind's waves and ripples. 0 leaves only `Wave` and `Swell` entities."),
    attenuationR: attenuation(0.36, 'red'),
    attenuationG: attenuation(0.07, 'green'),
    attenuationB: attenuation(0.04, 'blue'),
    turbidity: number(2, [0, 200], '', 'How much silt and plankton scatter: 0 is pure water, 2 open sea, 30 a coast.'),
    rippleSlope: number(0.153, [0.01, 0.3], '', 'Rms slope of the generated normal map, before the wind scales it.'),
  },
});

export const Swell = schema({
  doc: 'Long, even waves from a distant storm, whatever the wind does here.',
  limit: 4,
  fields: {
    height: number(1.5, [0, 20], 'm', 'Significant height: four times the rms.'),
    period: number(10, [2, 30], 's', 'From crest to crest.'),
    heading: bearing(0, 'Where it travels to, clockwise from north.'),
    spread: number(10, [0, 60], '°', 'How far its waves stray from that heading.'),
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
