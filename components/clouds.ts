import { integer, number, schema } from '../engine/ecs/schema.ts';
import { bearing, flag, share, state } from './fields.ts';

export const CloudLayer = schema({
  doc: 'A layer of volumetric cloud around the Earth.',
  limit: 4,
  fields: {
    coverage: share(0.4, 'The share of vertical columns with an optical depth above 1.'),
    type: share(1, '0 is stratus, 0.5 stratocumulus and 1 cumulus.'),
    base: number(1100, [0, 20_000], 'm', 'Altitude of the bottom.'),
    top: number(3200, [1, 21_000], 'm', 'Altitude that the tallest cumulus reaches. Flatter types stay lower.'),
    density: number(0.06, [0.0001, 0.3], '1/m', 'Extinction in the heart of a cloud.'),
    featureSize: number(1000, [100, 10_000], 'm', 'The width of a typical cloud.'),
    fibre: share(0, 'Draws the cloud out into east–west streaks. Cirrus is 1, in thin, high stratus.'),
    precipitation: share(0, 'How much of the deep cloud rains. Rain darkens bases and hangs from them in shafts.'),
    windShare: number(1.5, [0, 10], '', "The layer's speed as a multiple of the world's `Wind`."),
    windSpeed: number(0, [0, 150], 'm/s', "A wind of the layer's own, added to that."),
    windHeading: bearing(90, 'Where that wind blows to, clockwise from north.'),
  },
  rule: {
    field: 'top',
    broken: ({ base, top }) => (top >= base + 1 ? undefined : `from ${base + 1} to 21000 m, above base`),
  },
});

export const CloudDrift = schema({
  doc: "A layer's drift in closed form, so that a change of wind never makes its clouds jump.",
  managed: true,
  fields: {
    variant: integer(0, [0, 3], 'Gives each layer clouds of its own.'),
    x: state('m', 'Eastward drift that the present winds do not account for.'),
    z: state('m', 'Southward drift, likewise.'),
    windShare: state('', "The layer's share of the world's wind."),
    windX: state('m/s', "The layer's own eastward wind."),
    windZ: state('m/s', "The layer's own southward wind."),
  },
});

export const Storm = schema({
  doc: 'A towering, raining cloud around its `Transform`. It grows out of the lowest layer, or out of a clear sky.',
  placed: true,
  limit: 8,
  fields: {
    radius: number(5000, [100, 1e6], 'm', 'It is whole within about half of this.'),
    strength: share(1, '0 leaves the sky as it was.'),
    top: number(8000, [1000, 20_000], 'm', 'The altitude that it towers to.'),
  },
});

export const Clearing = schema({
  doc: 'A hole in every cloud layer, around its `Transform`.',
  placed: true,
  limit: 8,
  fields: {
    radius: number(5000, [100, 1e6], 'm', 'It is whole within about half of this.'),
    strength: share(1, '0 leaves the sky as it was.'),
  },
});

export const SkyProbe = schema({
  doc: 'The sky at its `Transform`. A renderer fills it, up to three frames after each one that it draws.',
  placed: true,
  limit: 65_536,
  managed: true,
  fields: {
    valid: flag(0, '0 until the first reading arrives.'),
    density: number(0, [0, 10], '1/m', 'Extinction of the cloud here.'),
    sunVisibility: share(1, 'The share of direct sunlight that clouds let through. 0 while the sun is down.'),
    rain: share(0, '1 is a downpour.'),
  },
});

export const CloudShadow = schema({
  doc: 'How clouds shade the world. These defaults apply without one.',
  limit: 1,
  fields: {
    enabled: flag(1, '0 lets the sun through every cloud.'),
    floor: share(0.3, 'Matte ground keeps at least this share of the light that a clear sky would give it.'),
  },
});
