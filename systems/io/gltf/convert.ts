/** Turns a document into a model: its geometries and textures go into the world, and its nodes into a list of parts. */
import type { Document, Material, Node, Primitive, Texture } from '@gltf-transform/core';
import type { InstancedMesh, Light, Visibility } from '@gltf-transform/extensions';
import { mat4, vec3 } from 'gl-matrix';
import { schemas } from '../../../components/index.ts';
import { allows, describeRange, type Schema } from '../../../engine/ecs/schema.ts';
import type { TextureImage } from '../../../engine/physics/texture.ts';
import type { Env } from '../../simulation/env.ts';
import { lampOf, slotsOf, surfaceOf } from './materials.ts';
import type { ModelData, Part, Parts } from './model.ts';
import { checkLimit, refuse } from './platform.ts';
import { floatsOf, geometryOf } from './primitives.ts';

/** The nodes of the scene to show, parents first. */
export function nodesOf(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes = new Set(scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode()));
  for (const node of nodes) for (const child of node.listChildren()) nodes.add(child);
  return [...nodes];
}

export function texturesOf(nodes: readonly Node[]): Texture[] {
  const meshes = new Set(nodes.flatMap((node) => node.getMesh() ?? []));
  const materials = new Set(
    [...meshes].flatMap((mesh) => mesh.listPrimitives().flatMap((each) => each.getMaterial() ?? [])),
  );
  return [...materials].flatMap((material) => slotsOf(material).slots.map(({ texture }) => texture));
}

type Numbers = ArrayLike<number> & Iterable<number>;

function transformOf([x, y, z]: Numbers, rotation: Numbers, [sx, sy, sz]: Numbers): Required<Parts>['Transform'] {
  // A matrix that is flat has no rotation to find.
  const [qx, qy, qz, qw] = sx * sy * sz === 0 && Array.from(rotation).some(Number.isNaN) ? [0, 0, 0, 1] : rotation;
  return { x, y, z, qx, qy, qz, qw, sx, sy, sz };
}

/** One Transform for each copy that EXT_mesh_gpu_instancing asks for. */
function copiesOf(node: Node): Parts['Transform'][] | undefined {
  const copies = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!copies) return undefined;
  const length = copies.listAttributes()[0]?.getCount() ?? 0;
  checkLimit('items', length, 'instances');
  const [translation, rotation, scale] = Object.entries({
    TRANSLATION: [0, 0, 0],
    ROTATION: [0, 0, 0, 1],
    SCALE: [1, 1, 1],
  }).map(([name, usual]) => {
    const accessor = copies.getAttribute(name);
    const values = accessor && floatsOf(accessor, name, length, usual.length);
    return (i: number): Numbers => values?.subarray(usual.length * i, usual.length * (i + 1)) ?? usual;
  });
  return Array.from({ length }, (_, i) => transformOf(translation(i), rotation(i), scale(i)));
}

function checkValues(owner: string, components: Parts): void {
  for (const [component, values] of Object.entries(components)) {
    for (const [name, value] of Object.entries(values)) {
      const field = (schemas[component as keyof Parts] as Schema).fields[name];
      if (!allows(field, value))
        refuse(
          `node "${owner}" gives ${component}.${name} the value ${String(value)}, but it must be ${describeRange(field)}`,
        );
    }
  }
}

/** Whatever it adds to the world is listed in `owned` at once, so that a failure can be undone. */
export function convert(
  env: Env,
  document: Document,
  images: ReadonlyMap<Texture, TextureImage>,
  owned: ModelData['owned'],
): Pick<ModelData, 'parts' | 'bounds' | 'restPose' | 'notes'> {
  const parts: Part[] = [];
  const matrices: mat4[] = [];
  const notes = new Set<string>();
  const [min, max] = [Infinity, -Infinity].map((far): [number, number, number] => [far, far, far]);
  const plain = document.createMaterial();
  const uploaded = new Map<Texture, number>();
  const looks = new Map<Material, { components: Parts; uvSets: number[] }>();
  const shapes = new Map<Primitive, Shape | undefined>();
  let [corners, restPose] = [0, false];

  function lookOf(material: Material): { components: Parts; uvSets: number[] } {
    if (looks.has(material)) return looks.get(material)!;
    const { slots, uvSets } = slotsOf(material);
    if (uvSets.length > 2) notes.add('Maps on a third set of texture coordinates are left out.');
    const Textures: Parts['Textures'] = {
      normalScale: material.getNormalScale(),
      occlusionStrength: material.getOcclusionStrength(),
    };
    for (const { name, texture, options } of slots) {
      const id = env.addTexture(uploaded.get(texture) ?? images.get(texture)!, options);
      owned.textures.push((Textures[name] = id));
      uploaded.set(texture, id);
    }
    const components = { Material: surfaceOf(material), ...(slots.length > 0 && { Textures }) };
    return looks.set(material, { components, uvSets }).get(material)!;
  }

  function shapeOf(node: Node, primitive: Primitive): Shape | undefined {
    const shared = !node.getSkin() && node.getWeights().length === 0;
    if (shared && shapes.has(primitive)) return shapes.get(primitive);
    const targets = primitive.listTargets().length;
    restPose ||= targets > 0 || node.getSkin() !== null;
    const vertices = primitive.getAttribute('POSITION')?.getCount() ?? 0;
    checkLimit(
      'corners',
      (corners += vertices + (primitive.getIndices()?.getCount() ?? 0)),
      'or more vertices and indices',
    );
    const { components, uvSets } = lookOf(primitive.getMaterial() ?? plain);
    const input = geometryOf(node, primitive, uvSets);
    let shape: Shape | undefined;
    if (input) {
      const geometry = env.addGeometry(input);
      owned.geometries.push(geometry);
      // glTF leaves lines and points with no normals unlit.
      const unlit = input.topology && !input.normals && { Material: { ...components.Material, unlit: 1 } };
      shape = { components: { Mesh: { geometry }, ...components, ...unlit }, box: boxOf(input.positions) };
    }
    if (shared) shapes.set(primitive, shape);
    return shape;
  }

  function add(name: string, parent: number, components: Parts, shape?: Shape): number {
    checkLimit('items', parts.length + 1, 'or more parts');
    const all = { ...components, ...shape?.components };
    checkValues(name || (parts[parent]?.name ?? ''), all);
    const { x = 0, y = 0, z = 0, qx = 0, qy = 0, qz = 0, qw = 1, sx = 1, sy = 1, sz = 1 } = components.Transform ?? {};
    const matrix = mat4.fromRotationTranslationScale([], [qx, qy, qz, qw], [x, y, z], [sx, sy, sz]);
    matrices.push(parent < 0 ? matrix : mat4.multiply(matrix, matrices[parent], matrix));
    for (const corner of shape?.box ?? []) {
      const point = vec3.transformMat4([0, 0, 0], corner, matrix);
      vec3.min(min, min, point);
      vec3.max(max, max, point);
    }
    return parts.push({ name, parent, components: all }) - 1;
  }

  const indices = new Map<Node | null, number>();
  for (const node of nodesOf(document)) {
    const light = node.getExtension<Light>('KHR_lights_punctual');
    const distant = light?.getType() === 'directional';
    if (distant) notes.add('Directional lights are left out: the sun and moon light the model.');
    const own: Parts = {
      Transform: transformOf(node.getTranslation(), node.getRotation(), node.getScale()),
      ...(light && !distant && lampOf(light)),
      ...(node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false && { Hidden: {} }),
    };
    const drawn = (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => shapeOf(node, primitive) ?? []);
    const copies = copiesOf(node);
    const alone = drawn.length === 1 && !copies;
    const index = add(
      String(node.getName()),
      indices.get(node.getParentNode()) ?? -1,
      own,
      alone ? drawn[0] : undefined,
    );
    indices.set(node, index);
    if (!alone) for (const shape of drawn) for (const Transform of copies ?? [{}]) add('', index, { Transform }, shape);
  }
  if (restPose) notes.add('Skins and morph targets stand in their rest pose.');
  const bounds = min[0] <= max[0] ? { min, max } : ({ min: [0, 0, 0], max: [0, 0, 0] } as const);
  return { parts, bounds, restPose, notes: [...notes] };
}

/** A primitive's components, and the corners of its box. */
interface Shape {
  readonly components: Parts;
  readonly box: readonly vec3[];
}

function boxOf(positions: ArrayLike<number>): vec3[] {
  const ends = [0, 1, 2].map(() => [Infinity, -Infinity]);
  for (let i = 0; i < positions.length; i++) {
    const end = ends[i % 3];
    end[0] = Math.min(end[0], positions[i]);
    end[1] = Math.max(end[1], positions[i]);
  }
  return Array.from({ length: 8 }, (_, corner) => ends.map((end, axis) => end[(corner >> axis) & 1]));
}
