/** Generated glTF files. */
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { encode } from 'fast-png';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

await MeshoptEncoder.ready;
export const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });

export const SQUARE = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];

/** A square of side 2 that faces +Z, red on its left and green on its right, on the node "sail" under "ship". */
export function signboard() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const data = new Uint8Array([255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255, 0]);
  const texture = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(encode({ width: 4, height: 1, channels: 3, data }));
  const material = document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(SQUARE)))
    .setAttribute('TEXCOORD_0', accessor('VEC2', new Float32Array([0, 1, 1, 1, 1, 0, 0, 0])))
    .setIndices(accessor('SCALAR', new Uint16Array([0, 1, 2, 0, 2, 3])))
    .setMaterial(material);
  const sail = document.createNode('sail').setMesh(document.createMesh().addPrimitive(primitive));
  const ship = document.createNode('ship').addChild(sail);
  document.createScene().addChild(ship);
  return { document, buffer, accessor, texture, material, primitive, sail, ship };
}

export const compress = {
  draco: ({ document }) => document.createExtension(KHRDracoMeshCompression).setRequired(true),
  meshopt: ({ document }) => document.createExtension(EXTMeshoptCompression).setRequired(true),
};

/** The bytes of the signboard as a .glb, after a change. */
export function glb(change = (_parts) => {}) {
  const parts = signboard();
  change(parts);
  return io.writeBinary(parts.document);
}

/** The JSON of the same, with its files embedded. */
export async function embedded(change = (_parts) => {}) {
  const parts = signboard();
  change(parts);
  const { json, resources } = await io.writeJSON(parts.document);
  for (const item of [...json.buffers, ...json.images])
    if (item.uri)
      item.uri = `data:application/octet-stream;base64,${Buffer.from(resources[item.uri]).toString('base64')}`;
  return JSON.parse(JSON.stringify(json));
}

export const bytesOf = (json) => Buffer.from(JSON.stringify(json));
