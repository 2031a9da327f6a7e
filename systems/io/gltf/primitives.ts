/** Turns a glTF primitive into a geometry: floats, plain lists, and the rest pose of its morph targets and skin. */
import type { Accessor, Node, Primitive } from '@gltf-transform/core';
import { mat3, mat4, vec3 } from 'gl-matrix';
import type { GeometryInput } from '../../../engine/physics/geometry.ts';
import { refuse } from './platform.ts';

/** An accessor's elements, which must number `count` and be of one of these sizes. */
export function floatsOf(accessor: Accessor, what: string, count: number, ...sizes: number[]): Float32Array {
  const size = accessor.getElementSize();
  const array = accessor.getArray()!;
  if (!sizes.includes(size) || array.length !== count * size)
    refuse(`${what} has ${array.length / size} elements of ${size} numbers, but needs ${count} of ${sizes[0]}`);
  const values = new Float32Array(array);
  if (!accessor.getNormalized()) return values;
  const signed = array instanceof Int8Array || array instanceof Int16Array;
  const most = 2 ** (8 * array.BYTES_PER_ELEMENT - Number(signed)) - 1;
  return values.map((value) => Math.max(value / most, -1));
}

/** For each glTF mode: what it draws, how many of them a run of vertices makes, and each corner's place in the run. */
const MODES: [GeometryInput['topology'], (run: number) => number, (item: number, corner: number) => number][] = [
  ['points', (run) => run, (item) => item],
  ['lines', (run) => run >> 1, (item, corner) => 2 * item + corner],
  ['lines', (run) => run, (item, corner) => item + corner],
  ['lines', (run) => run - 1, (item, corner) => item + corner],
  ['triangles', (run) => Math.floor(run / 3), (item, corner) => 3 * item + corner],
  ['triangles', (run) => run - 2, (item, corner) => item + (item % 2 && corner ? 3 - corner : corner)],
  ['triangles', (run) => run - 2, (item, corner) => corner && item + corner],
];

type Attributes = Partial<Record<'positions' | 'normals' | 'tangents' | 'colors' | 'uvs' | 'uvs1', Float32Array>>;

/** Moves the vertices to where the joints now hold them, in the frame of the mesh's own node. */
function bakeSkin(node: Node, primitive: Primitive, { positions, normals, tangents }: Attributes): void {
  const skin = node.getSkin()!;
  const count = positions!.length / 3;
  const binds = skin.getInverseBindMatrices();
  const bound = binds && floatsOf(binds, 'a skin', Math.max(binds.getCount(), skin.listJoints().length), 16);
  const toNode = mat4.invert([], node.getWorldMatrix()) ?? mat4.create();
  const joints = skin.listJoints().map((joint, i) => {
    const matrix = mat4.multiply([], toNode, joint.getWorldMatrix());
    return bound ? mat4.multiply(matrix, matrix, bound.subarray(16 * i)) : matrix;
  });
  const sets = [0, 1].flatMap((set) => {
    const pair = [`JOINTS_${set}`, `WEIGHTS_${set}`].map((name) => primitive.getAttribute(name));
    return pair.includes(null) ? [] : [pair.map((accessor) => floatsOf(accessor!, 'a skin', count, 4))];
  });
  const [matrix, turn] = [new Float32Array(16), mat3.create()];
  for (let vertex = 0; vertex < count; vertex++) {
    matrix.fill(0);
    for (const [indices, weights] of sets) {
      for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
        if (weights[i] === 0) continue;
        const joint = joints[indices[i]] ?? refuse(`a vertex names joint ${indices[i]} of ${joints.length}`);
        mat4.multiplyScalarAndAdd(matrix, matrix, joint, weights[i]);
      }
    }
    if (matrix[15] === 0) continue;
    const [position, normal, tangent] = [
      positions!.subarray(3 * vertex),
      normals?.subarray(3 * vertex),
      tangents?.subarray(4 * vertex),
    ];
    vec3.transformMat4(position, position, matrix);
    if (normal && mat3.normalFromMat4(turn, matrix)) vec3.transformMat3(normal, normal, turn);
    if (tangent) vec3.normalize(tangent, vec3.transformMat3(tangent, tangent, mat3.fromMat4(turn, matrix)));
  }
}

/** `uvSets` are the two TEXCOORD sets that its material reads. Nothing if it has nothing to draw. */
export function geometryOf(node: Node, primitive: Primitive, uvSets: readonly number[]): GeometryInput | undefined {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const [topology, itemsIn, placeOf] =
    MODES[primitive.getMode()] ?? refuse(`a primitive has the mode ${primitive.getMode()}`);
  const run = primitive.getIndices()?.getArray();
  const [length, corners] = [run?.length ?? count, ['points', 'lines', 'triangles'].indexOf(topology!) + 1];
  if (count === 0 || length < corners) return undefined;
  const indices = new Uint32Array(corners * itemsIn(length)).map((_, i) => {
    const place = placeOf(Math.floor(i / corners), i % corners) % length;
    const index = run ? run[place] : place;
    return index >= 0 && index < count ? index : refuse(`a primitive names vertex ${index} of ${count}`);
  });

  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  const read = (semantic: string, size: number, ...others: number[]): Float32Array | undefined => {
    const accessor = primitive.getAttribute(semantic);
    const values = accessor ? floatsOf(accessor, semantic, count, size, ...others) : undefined;
    primitive.listTargets().forEach((target, i) => {
      const change = target.getAttribute(semantic);
      if (!values || !change || !weights[i]) return;
      const [own, stride] = [change.getElementSize(), values.length / count];
      floatsOf(change, `a morph target's ${semantic}`, count, Math.min(stride, 3), stride).forEach(
        (value, at) => (values[stride * Math.floor(at / own) + (at % own)] += weights[i] * value),
      );
    });
    return values;
  };
  const normals = read('NORMAL', 3);
  const attributes: Attributes = {
    positions: read('POSITION', 3),
    normals,
    tangents: normals && read('TANGENT', 4),
    colors: read('COLOR_0', 3, 4),
    uvs: read(`TEXCOORD_${uvSets[0]}`, 2),
    uvs1: read(`TEXCOORD_${uvSets[1]}`, 2),
  };
  if (node.getSkin()) bakeSkin(node, primitive, attributes);
  if (normals || corners < 3) return { ...attributes, topology, indices } as GeometryInput;

  // With no normals glTF asks for flat faces, so no vertex may be shared.
  const apart = Object.entries(attributes).map(([name, values]) => {
    const size = values ? values.length / count : 0;
    return [
      name,
      values &&
        new Float32Array(size * indices.length).map(
          (_, i) => values[size * indices[Math.floor(i / size)] + (i % size)],
        ),
    ];
  });
  return Object.fromEntries(apart) as GeometryInput;
}
