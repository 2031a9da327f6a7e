import { integer, number, schema } from '../engine/ecs/schema.ts';
import { bearing, state } from './fields.ts';

export const Wind = schema({
  doc: 'Raises the sea and carries the clouds. Calm without one. Both start in step with it, then follow it smoothly.',
  limit: 1,
  fields: {
    speed: number(6, [0, 60], 'm/s', 'At 10 m above the sea.'),
    heading: bearing(150, 'Where it blows to, clockwise from north.'),
    fetch: number(350_000, [10, 5e6], 'm', 'The length of open water upwind.'),
  },
});

export const WindState = schema({
  doc: 'The wind as sea and clouds feel it: on its way from one value to the next.',
  limit: 1,
  managed: true,
  fields: {
    blowing: integer(0, [0, 1], 'Whether the world has a Wind.'),
    start: state('s', 'When the last change began.'),
    timeConstant: number(4, [1e-6, 1e9], 's', 'A change is 96% done after five of these.'),
    fromX: state('m/s', 'Eastward wind at the start.'),
    fromZ: state('m/s', 'Southward wind at the start.'),
    fromFetch: state('ln m', 'Fetch at the start.'),
    rateX: state('m/s²', 'Its rate of change then.'),
    rateZ: state('m/s²', 'Its rate of change then.'),
    rateFetch: state('1/s', 'Its rate of change then.'),
    toX: state('m/s', 'Eastward wind aimed at.'),
    toZ: state('m/s', 'Southward wind aimed at.'),
    toFetch: state('ln m', 'Fetch aimed at.'),
    runX: state('m', 'How far the air had moved east by the start.'),
    runZ: state('m', 'How far the air had moved south by the start.'),
  },
});
