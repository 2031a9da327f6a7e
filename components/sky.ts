import { number, schema } from '../engine/ecs/schema.ts';
import { bearing } from './fields.ts';

export const Sun = schema({
  doc: 'The sun. With none, there is no sunlight.',
  limit: 1,
  fields: {
    elevation: number(45, [-90, 90], '°', 'Apparent height above the horizon.'),
    azimuth: bearing(180, 'Clockwise from north.'),
  },
});

export const Daytime = schema({
  doc: "A place and a date. On the sun's entity, `update` writes the sun's angles, and places the moon and stars.",
  limit: 1,
  fields: {
    latitude: number(45, [-90, 90], '°', 'North of the equator.'),
    longitude: number(0, [-180, 180], '°', 'East of Greenwich.'),
    utc: number(Date.UTC(2027, 5, 21, 12), [-1e13, 1e13], 'ms', 'The date at time 0, since 1970.'),
    rate: number(1, [-1e6, 1e6], '', 'Seconds of that date for each second of the game.'),
  },
});

export const Atmosphere = schema({
  doc: 'The air. These defaults apply without one.',
  limit: 1,
  fields: {
    haze: number(1, [0, 50], '', 'Aerosol: 0 is the cleanest air, 1 an ordinary clear day, 10 a murky one.'),
    fog: number(0, [0, 1], '1/m', 'Extinction of height fog at sea level. Visibility is about 3 m divided by it.'),
    fogHeight: number(100, [1, 5000], 'm', 'The rise over which fog thins by a factor of e.'),
  },
});
