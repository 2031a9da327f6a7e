import { asset, entity, integer, number, schema, type Field } from '../engine/ecs/schema.ts';
import { color, flag, share } from './fields.ts';

/** The built-in geometries, all of size 1. The plane faces +Y, and the quad +Z. */
export const Shape = { box: 0, plane: 1, sphere: 2, quad: 3 } as const;

export const Mesh = schema({
  doc: 'An object.',
  placed: true,
  limit: 500_000,
  fields: {
    geometry: asset('A `Shape`, or an id from `env.addGeometry`.'),
    shadow: flag(1, '0 to cast no shadow.'),
    billboard: flag(0, '1 to turn its +Z to the camera.'),
  },
});

const glow = (channel: string): Field =>
  number(0, [0, 1e4], '', `${channel} light given off. 1 is as bright as white.`);

export const Material = schema({
  doc: "A mesh's surface. These defaults apply without one.",
  fields: {
    ...color(0.5, 'the base colour'),
    roughness: share(0.6, '0 is a mirror and 1 is matte.'),
    metallic: share(0, '1 for a metal.'),
    emission: number(0, [0, 1e7], 'cd/m²', 'Light given off, tinted by the base colour.'),
    glowR: glow('Red'),
    glowG: glow('Green'),
    glowB: glow('Blue'),
    opacity: share(1, 'Below 1 it is blended, unless it has an `alphaCutoff`.'),
    blend: flag(0, '1 to blend by the alpha of its texture or vertices.'),
    alphaCutoff: share(0, 'Parts with less alpha are cut away.'),
    twoSided: flag(0, '1 to draw its back too.'),
    unlit: flag(0, '1 to show its base colour, whatever falls on it.'),
  },
});

export const Textures = schema({
  doc: 'Multiplies a `Material` by images. Each is an id from `env.addTexture`, or 0 for none.',
  fields: {
    color: asset('The base colour in sRGB, and alpha.', 'texture'),
    normal: asset('Normals in tangent space, with green up.', 'texture'),
    finish: asset('Roughness in green, and metallic in blue.', 'texture'),
    occlusion: asset('The share of sky light, in red.', 'texture'),
    glow: asset('The glow, in sRGB.', 'texture'),
    normalScale: number(1, [-100, 100], '', 'Scales the slopes of the normals.'),
    occlusionStrength: share(1, 'How much the occlusion counts.'),
  },
});

export const Model = schema({
  doc: 'The root of a placed glTF model.',
  managed: true,
  fields: { model: asset('The loaded model.') },
});

export const ModelNode = schema({
  doc: 'A part of a placed glTF model.',
  managed: true,
  fields: { root: entity('Its `Model`.'), index: integer(0, [0, 1e9], 'Which part.') },
});
