import { entity, number, schema, type Field } from '../engine/ecs/schema.ts';

const position = (doc: string): Field => number(0, [-1e9, 1e9], 'm', doc);
const rotation = (initial: number): Field => number(initial, [-2, 2], '', 'Rotation quaternion, normalised on use.');
const scale = (axis: string): Field => number(1, [-1e7, 1e7], '', `Scale along the local ${axis} axis.`);

export const Transform = schema({
  doc: 'Where an entity is. One without it is at the origin, unrotated.',
  fields: {
    x: position('East.'),
    y: position('Up, from sea level.'),
    z: position('South.'),
    qx: rotation(0),
    qy: rotation(0),
    qz: rotation(0),
    qw: rotation(1),
    sx: scale('X'),
    sy: scale('Y'),
    sz: scale('Z'),
  },
});

export const Parent = schema({
  doc: 'Makes its `Transform` relative to another entity.',
  fields: { entity: entity('The parent, or 0 for none.') },
});

export const Hidden = schema({ doc: 'Hides a mesh or lamp, and those under it.', fields: {} });
