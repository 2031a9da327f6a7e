import {
  EXTMeshGPUInstancing,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { getAllEntities, getComponent, setComponent } from 'bitecs';
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { worldPose } from 'tidelight';
import { findNode, loadGltf, loadModel, modelOf, placeModel, unloadModel } from 'tidelight/gltf';
import { expect, test } from 'vitest';
import { decodePng } from '../../../systems/io/gltf/png.ts';
import { view } from '../../support/gpu.ts';
import { compress, glb, SQUARE } from '../../support/models.ts';
import { gaps, most, pixel, range } from '../../support/numbers.ts';
import { spawn, worldOf } from '../../support/world.ts';

const EYE = { Camera: { fovY: 90 }, PointLight: { intensity: 1000 }, Transform: { z: 2 } };
const PLAIN = '..rrgg..';

/** The main colour of each pixel across the model, in a picture 4 m wide. */
async function stripe(change) {
  const world = worldOf(EYE);
  await loadGltf(world.env, await glb(change));
  world.env.update(0);
  const radiance = await (await view(world, 8, 8)).read('radiance');
  expect(world.errors).toEqual([]);
  return range(8, (x) => pixel(radiance, x, 3))
    .map((color) => (most(color) < 5 ? '.' : 'rgb'[color.indexOf(most(color))]))
    .join('');
}

const skinned = ({ document, accessor, primitive, sail, ship }) => {
  const joint = document.createNode().setTranslation([1.5, 0, 0]);
  const bind = accessor('MAT4', new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.5, 0, 0, 1]));
  ship.addChild(joint);
  sail.setTranslation([7, 0, 0]).setSkin(document.createSkin().addJoint(joint).setInverseBindMatrices(bind));
  primitive.setAttribute('JOINTS_0', accessor('VEC4', new Uint8Array(16)));
  primitive.setAttribute('WEIGHTS_0', accessor('VEC4', new Float32Array(range(16, (i) => +(i % 4 === 0)))));
};

test.each([
  ['interleaved data and no normals', () => {}, PLAIN],
  ['Draco', compress.draco, PLAIN],
  ['meshopt', compress.meshopt, PLAIN],
  ['sparse positions', ({ primitive }) => primitive.getAttribute('POSITION').setSparse(true), PLAIN],
  [
    'quantised positions',
    ({ document, primitive }) => {
      document.createExtension(KHRMeshQuantization).setRequired(true);
      primitive
        .getAttribute('POSITION')
        .setArray(new Int8Array(SQUARE.map((value) => 127 * value)))
        .setNormalized(true);
    },
    PLAIN,
  ],
  [
    'a strip',
    ({ primitive }) =>
      primitive
        .setMode(5)
        .getIndices()
        .setArray(new Uint8Array([3, 0, 2, 1])),
    PLAIN,
  ],
  ['a fan with no indices', ({ primitive }) => primitive.setMode(6).setIndices(null), PLAIN],
  ['a mirrored parent', ({ ship }) => ship.setScale([-1, 1, 1]), '..ggrr..'],
  [
    'a moved child of a scaled parent',
    ({ ship, sail }) => [ship.setScale([0.5, 1, 1]), sail.setTranslation([2, 0, 0])],
    '.....rg.',
  ],
  [
    'vertex colours',
    ({ accessor, primitive, material }) => {
      material.setBaseColorTexture(null);
      primitive.setAttribute(
        'COLOR_0',
        accessor('VEC4', new Uint8Array(range(4, () => [0, 0, 255, 255]).flat())).setNormalized(true),
      );
    },
    '..bbbb..',
  ],
  [
    'a JPEG that is called a PNG',
    ({ texture }) => texture.setImage(jpeg.encode({ width: 1, height: 1, data: Buffer.from([0, 0, 255, 255]) }).data),
    '..bbbb..',
  ],
  [
    'a turned and shifted texture',
    ({ document, material }) => {
      const transform = document.createExtension(KHRTextureTransform).createTransform();
      // This leaves u = 0.25 + v, and v is 0.375 in that row.
      material
        .getBaseColorTextureInfo()
        .setExtension('KHR_texture_transform', transform.setRotation(Math.PI / 2).setOffset([0.25, 0]));
    },
    '..gggg..',
  ],
  [
    'a morph target at its default weight',
    ({ document, accessor, primitive, sail }) => {
      const shift = accessor('VEC3', new Float32Array(range(12, (i) => (i % 3 ? 0 : -2))));
      primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', shift));
      sail.getMesh().setWeights([0.5]);
    },
    'rrgg....',
  ],
  ['a skin', skinned, '....rrgg'],
  [
    'instances',
    ({ document, accessor, sail }) => {
      const copies = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
      sail.setExtension(
        'EXT_mesh_gpu_instancing',
        copies.setAttribute('TRANSLATION', accessor('VEC3', new Float32Array([-1, 0, 0, 1, 0, 0]))),
      );
    },
    'rrggrrgg',
  ],
])('a model with %s is drawn as it should be', async (_, change, expected) => {
  expect(await stripe(change)).toBe(expected);
});

test('materials and lights become components, and the model says what it leaves out', async () => {
  const { env, Material, SpotLight } = worldOf();
  const root = await loadGltf(
    env,
    await glb((parts) => {
      const { document, material, ship, sail } = parts;
      const strength = document
        .createExtension(KHRMaterialsEmissiveStrength)
        .createEmissiveStrength()
        .setEmissiveStrength(4);
      material.setEmissiveFactor([1, 0.5, 0]).setExtension('KHR_materials_emissive_strength', strength);
      material.setAlphaMode('MASK').setAlphaCutoff(0.25).setDoubleSided(true).setRoughnessFactor(0.5);
      const lights = document.createExtension(KHRLightsPunctual);
      ship.setExtension(
        'KHR_lights_punctual',
        lights
          .createLight()
          .setType('spot')
          .setIntensity(25)
          .setOuterConeAngle(Math.PI / 6),
      );
      sail.setExtension('KHR_lights_punctual', lights.createLight().setType('directional'));
      skinned(parts);
    }),
  );
  const of = (name, component) => getComponent(env.world, findNode(env, root, name), component);
  expect(of('sail', Material)).toMatchObject({
    glowR: 4,
    glowG: 2,
    alphaCutoff: 0.25,
    twoSided: 1,
    roughness: 0.5,
    blend: 0,
  });
  expect(of('ship', SpotLight)).toMatchObject({ intensity: 25, range: 50, outerAngle: expect.closeTo(30) });
  expect(modelOf(env, root)).toMatchObject({
    restPose: true,
    notes: [expect.stringContaining('Directional'), expect.stringContaining('rest pose')],
    bounds: { min: [0, -1, 0], max: [2, 1, 0] },
  });
  const unlit = ({ document, material }) =>
    material
      .setAlphaMode('BLEND')
      .setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  const sail = findNode(env, await loadGltf(env, await glb(unlit)), 'sail');
  expect([Material.unlit[sail], Material.blend[sail]]).toEqual([1, 1]);
});

test('copies share one draw and move apart, and unloading leaves the world as it was', async () => {
  const world = worldOf(EYE, { Mesh: {}, Transform: { z: -9 } });
  const { env, Transform } = world;
  const renderer = await view(world, 8, 8);
  const before = getAllEntities(env.world).length;
  const model = await loadModel(env, await glb());
  const roots = range(3, () => placeModel(env, model));
  setComponent(env.world, roots[1], Transform, { x: 5 });
  setComponent(env.world, findNode(env, roots[1], 'ship'), Transform, { y: 2 });
  const places = roots.flatMap((root) => worldPose(env, findNode(env, root, 'sail')).position);
  expect([most(gaps(places, [0, 0, 0, 5, 2, 0, 0, 0, 0])), findNode(env, roots[0], 'mast')]).toEqual([0, undefined]);
  spawn(env, { PointLight: {}, Parent: { entity: findNode(env, roots[2], 'sail') } });
  renderer.draw();
  expect([env.scene.meshes.count, env.scene.meshes.kinds.length]).toEqual([4, 2]);

  unloadModel(env, model);
  renderer.draw();
  const bytes = renderer.memory();
  const again = await loadGltf(env, await glb());
  renderer.draw();
  expect(renderer.memory()).toBeGreaterThan(bytes);
  unloadModel(env, modelOf(env, again));
  renderer.draw();
  expect([getAllEntities(env.world).length, renderer.memory(), env.models.all.size, world.errors]).toEqual([
    before,
    bytes,
    1,
    [],
  ]);
  expect(() => placeModel(env, model)).toThrow('not loaded');
});

test.each([
  [{ channels: 1, depth: 1, data: new Uint8Array([0b01000000]) }, [0, 0, 0, 255, 255, 255, 255, 255]],
  [{ channels: 2, depth: 8, data: new Uint8Array([10, 20, 30, 40]) }, [10, 10, 10, 20, 30, 30, 30, 40]],
  [{ channels: 3, depth: 16, data: new Uint16Array([257, 514, 771, 65_535, 0, 0]) }, [1, 2, 3, 255, 255, 0, 0, 255]],
  [
    {
      channels: 1,
      depth: 8,
      data: new Uint8Array([1, 0]),
      palette: [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
      ],
    },
    [5, 6, 7, 8, 1, 2, 3, 4],
  ],
])('a PNG of any kind becomes four bytes a pixel (%#)', (image, expected) => {
  expect([...decodePng(encode({ width: 2, height: 1, ...image })).data]).toEqual(expected);
});
