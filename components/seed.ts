import { integer, schema } from '../engine/ecs/schema.ts';

export const Seed = schema({
  doc: 'Fixes the waves and the clouds. `install` makes one entity that carries it.',
  limit: 1,
  fields: { value: integer(0, [0, 2 ** 32 - 1], 'Worlds with the same seed have the same sea and sky.') },
});
