import { asset, number, schema, type Field } from '../engine/ecs/schema.ts';

function axes<Name extends string>(
  name: Name,
  field: (axis: string) => Field,
): Record<`${Name}${'X' | 'Y' | 'Z'}`, Field> {
  return Object.fromEntries(['X', 'Y', 'Z'].map((axis) => [name + axis, field(axis)])) as never;
}

const side = (axis: string): Field =>
  number(1, [0.001, 1e4], 'm', `Along its own ${axis}, times the scale of its \`Transform\`.`);
const size = { width: side('X'), height: side('Y'), length: side('Z') };

export const Buoyant = schema({
  doc: 'Floats, and makes a wake. A `Body` moves it, or the game does, by the forces of `env.water.buoyancy`.',
  placed: true,
  limit: 262_144,
  fields: {
    mass: number(500, [1e-4, 1e10], 'kg', 'Water weighs 1,025 kg/m³.'),
    hull: asset('`Shape.box`, `Shape.sphere`, or an id from `env.addHull`, whose points the sizes multiply.'),
    ...size,
    ...axes('centre', (axis) => number(0, [-1e4, 1e4], 'm', `The centre of mass, along its own ${axis}.`)),
    ...axes('drag', (axis) => number(1, [0, 100], '', `The drag coefficient along its own ${axis}.`)),
  },
});

export const Body = schema({
  doc: 'Has `env.step` move a `Buoyant` entity. Its `Transform` is in the world, and has no parent.',
  fields: {
    ...axes('velocity', (axis) => number(0, [-500, 500], 'm/s', `Of its centre of mass, along the world's ${axis}.`)),
    ...axes('spin', (axis) => number(0, [-3600, 3600], '°/s', `About the world's ${axis}.`)),
    ...axes('thrust', (axis) => number(0, [-1e12, 1e12], 'N', `A steady push along its own ${axis}.`)),
    ...axes('torque', (axis) => number(0, [-1e15, 1e15], 'N m', `A steady twist about its own ${axis}.`)),
  },
});

export const WaterExclusion = schema({
  doc: 'A box that no water is drawn in, such as a cockpit. A renderer takes the 16 that look largest.',
  placed: true,
  limit: 4096,
  fields: {
    ...size,
    ...axes('centre', (axis) => number(0, [-1e4, 1e4], 'm', `Its centre along its own ${axis}, likewise scaled.`)),
  },
});
