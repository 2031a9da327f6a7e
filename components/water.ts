import { asset, entity, number, schema, type Field } from '../engine/ecs/schema.ts';
import { bearing, share, state } from './fields.ts';

const attenuation = (initial: number, band: string): Field =>
  number(initial, [0.005, 20], '1/m', `How fast ${band} daylight fades with depth.`);

/** Jerlov's kinds of sea water, as values for `Water`. */
export const waterTypes = {
  oceanI: { attenuationR: 0.36, attenuationG: 0.063, attenuationB: 0.019, turbidity: 0.3 },
  oceanIII: { attenuationR: 0.445, attenuationG: 0.12, attenuationB: 0.135, turbidity: 5 },
  coastal5: { attenuationR: 0.54, attenuationG: 0.3, attenuationB: 0.56, turbidity: 25 },
} as const;

export const Water = schema({
  doc: 'A sea, lake or river. Its level is its `Transform.y`, or 0. It is endless unless given a width and length.',
  placed: true,
  limit: 64,
  unique: { what: 'endless Water', is: ({ width }) => width === 0 },
  rule: {
    field: 'length',
    broken: ({ width, length }) => (width > 0 === length > 0 ? undefined : 'above 0 if width is, and 0 if not'),
  },
  fields: {
    depth: number(1000, [0.05, 11_000], 'm', 'Shallow water slows the waves and sharpens their crests.'),
    width: number(0, [0, 1e5], 'm', 'Along its own X, around its `Transform`, which may turn it about Y.'),
    length: number(0, [0, 1e5], 'm', 'Along its own Z.'),
    fetch: number(0, [0, 5e6], 'm', "0 takes the wind's on the endless water, and its own size on a bounded one."),
    flowSpeed: number(0, [0, 20], 'm/s', 'A current, which carries waves, ripples and foam.'),
    flowHeading: bearing(0, 'Where the current runs to, clockwise from north.'),
    windWaves: number(1, [0, 2], '', "Scales the wind's waves and ripples. 0 leaves only `Wave` and `Swell` entities."),
    attenuationR: attenuation(0.36, 'red'),
    attenuationG: attenuation(0.07, 'green'),
    attenuationB: attenuation(0.04, 'blue'),
    turbidity: number(2, [0, 200], '', 'How much silt and plankton scatter: 0 is pure water, 2 open sea, 30 a coast.'),
    rippleSlope: number(0.153, [0.01, 0.3], '', 'Rms slope of the generated normal map, before the wind scales it.'),
  },
});

export const WaterDrift = schema({
  doc: "How far a water's current has carried its surface, in closed form.",
  managed: true,
  fields: {
    x: state('m', 'Eastward drift that the present current does not account for.'),
    z: state('m', 'Southward drift, likewise.'),
    flowX: state('m/s', 'The eastward current.'),
    flowZ: state('m/s', 'The southward current.'),
  },
});

export const Seabed = schema({
  doc: 'The ground under the waters, around its `Transform`, unrotated. It shapes the waves, and is not itself drawn.',
  placed: true,
  limit: 1,
  fields: {
    heightField: asset('An id from `env.addHeightField` or `env.bakeHeightField`. 0 is level.'),
    width: number(100, [1, 1e6], 'm', 'From its first column in the west to its last.'),
    length: number(100, [1, 1e6], 'm', 'From its first row in the north to its last.'),
  },
});

export const Swell = schema({
  doc: 'Long, even waves from a distant storm, on the endless water.',
  limit: 4,
  fields: {
    height: number(1.5, [0, 20], 'm', 'Significant height: four times the rms.'),
    period: number(10, [2, 30], 's', 'From crest to crest.'),
    heading: bearing(0, 'Where it travels to, clockwise from north.'),
    spread: number(10, [0, 60], '°', 'How far its waves stray from that heading.'),
  },
});

export const Wave = schema({
  doc: 'One Gerstner wave.',
  limit: 256,
  fields: {
    water: entity('The `Water` that it lies on. 0 is the endless one.'),
    wavelength: number(10, [0.05, 10_000], 'm', 'From crest to crest.'),
    amplitude: number(0.25, [0, 50], 'm', 'Half the height from trough to crest.'),
    pinch: share(1, 'Q: how far water gathers under the crest. All pinches shrink together if crests would loop.'),
    heading: bearing(0, 'Where it travels to, clockwise from north.'),
    phase: number(0, [-1e9, 1e9], '°', 'At the origin at time 0. A crest is at 90°.'),
  },
});
