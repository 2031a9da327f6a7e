/** Generates a `.glb` to load: one rippled sheet of about so many triangles, shown by so many nodes. */
import { Document, WebIO } from '@gltf-transform/core';

export function gridModel(triangles: number, nodes: number): Promise<Uint8Array> {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const side = cells + 1;
  const [positions, indices] = [new Float32Array(3 * side * side), new Uint32Array(6 * cells * cells)];
  for (let i = 0; i < side * side; i++) positions.set([i % side, Math.sin(i), Math.floor(i / side)], 3 * i);
  for (let i = 0; i < cells * cells; i++) {
    const corner = i + Math.floor(i / cells);
    indices.set([corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1], 6 * i);
  }
  const document = new Document();
  const buffer = document.createBuffer();
  const sheet = document
    .createPrimitive()
    .setAttribute('POSITION', document.createAccessor('', buffer).setType('VEC3').setArray(positions))
    .setIndices(document.createAccessor('', buffer).setArray(indices));
  const [mesh, scene] = [document.createMesh().addPrimitive(sheet), document.createScene()];
  for (let i = 0; i < nodes; i++) scene.addChild(document.createNode().setMesh(mesh).setTranslation([0, i, 0]));
  return new WebIO().writeBinary(document);
}
