import { number, schema } from '../engine/ecs/schema.ts';
import { color, flag } from './fields.ts';

const lamp = {
  ...color(1, 'the light'),
  intensity: number(100, [0, 1e9], 'cd', 'Luminous intensity.'),
  range: number(20, [0.01, 1e5], 'm', 'The light fades to nothing at this distance.'),
  shadow: flag(0, '1 for meshes to cast shadows in it.'),
};

export const PointLight = schema({ doc: 'A lamp that shines every way.', placed: true, limit: 16_384, fields: lamp });

export const SpotLight = schema({
  doc: 'A lamp that shines along its −Z.',
  placed: true,
  limit: 16_384,
  fields: {
    ...lamp,
    innerAngle: number(0, [0, 90], '°', 'From the axis to where the light starts to fade.'),
    outerAngle: number(45, [0.1, 90], '°', 'From the axis to where it ends.'),
  },
  rule: {
    field: 'innerAngle',
    broken: ({ innerAngle, outerAngle }) =>
      innerAngle <= outerAngle ? undefined : `from 0 to ${outerAngle} °, within outerAngle`,
  },
});
