import { number, schema, type Field } from '../engine/ecs/schema.ts';
import { bearing, flag, state } from './fields.ts';

export const Wind = schema({
  doc: 'Raises the sea and carries the clouds. Calm without one. Both start in step with it, then follow it smoothly.',
  limit: 1,
  fields: {
    speed: number(6, [0, 60], 'm/s', 'At 10 m above the sea.'),
    heading: bearing(150, 'Where it blows to, clockwise from north.'),
    fetch: number(350_000, [10, 5e6], 'm', 'The length of open water upwind.'),
  },
});

function approach<Name extends string>(
  name: Name,
  unit: string,
  what: string,
): Record<`${'from' | 'rate' | 'to'}${Name}`, Field> {
  return {
    [`from${name}`]: state(unit, `${what}, at the start.`),
    [`rate${name}`]: state(`${unit}/s`, 'Its rate of change then.'),
    [`to${name}`]: state(unit, 'What it is heading for.'),
  } as never;
}

export const WindState = schema({
  doc: 'The wind as sea and clouds feel it: on its way from one value to the next.',
  limit: 1,
  managed: true,
  fields: {
    blowing: flag(0, 'Whether the world has a Wind.'),
    start: state('s', 'When the last change began.'),
    timeConstant: number(4, [1e-6, 1e9], 's', 'A change is 96% done after five of these.'),
    ...approach('X', 'm/s', 'The eastward wind that moves the air'),
    ...approach('Z', 'm/s', 'The southward wind that moves the air'),
    ...approach('Speed', 'm/s', 'The speed that the sea feels'),
    ...approach('Heading', '°', 'The heading that the sea feels'),
    ...approach('Fetch', 'ln m', 'The fetch'),
    runX: state('m', 'How far the air had moved east by the start.'),
    runZ: state('m', 'How far the air had moved south by the start.'),
  },
});
