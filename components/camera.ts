import { number, schema } from '../engine/ecs/schema.ts';

export const Camera = schema({
  doc: 'A perspective camera that looks along its −Z. It has no far plane.',
  placed: true,
  fields: {
    fovY: number(55, [0.1, 170], '°', 'Vertical field of view.'),
    near: number(0.1, [0.001, 1000], 'm', 'Distance to the near plane.'),
    exposure: number(0, [0, 1e7], 'cd/m²', 'The luminance shown as middle grey, or 0 for automatic.'),
    exposureBias: number(0, [-10, 10], 'stops', 'Added to the exposure.'),
  },
});
