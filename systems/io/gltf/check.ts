/** Checks a model's JSON before anything is allocated for it: its references, its sizes and its nesting. */
import { Accessor, type GLTF } from '@gltf-transform/core';
import { checkLimit, refuse } from './platform.ts';

/** What each path of the JSON is an index into. A `*` stands for every member. */
const REFERENCES = {
  buffers: ['bufferViews.*.buffer', 'bufferViews.*.extensions.EXT_meshopt_compression.buffer'],
  bufferViews: [
    'accessors.*.bufferView',
    'accessors.*.sparse.*.bufferView',
    'images.*.bufferView',
    'meshes.*.primitives.*.extensions.KHR_draco_mesh_compression.bufferView',
  ],
  accessors: [
    'meshes.*.primitives.*.attributes.*',
    'meshes.*.primitives.*.indices',
    'meshes.*.primitives.*.targets.*.*',
    'skins.*.inverseBindMatrices',
    'nodes.*.extensions.EXT_mesh_gpu_instancing.attributes.*',
  ],
  materials: ['meshes.*.primitives.*.material'],
  textures: ['materials.*.*.index', 'materials.*.pbrMetallicRoughness.*.index'],
  images: ['textures.*.source'],
  samplers: ['textures.*.sampler'],
  meshes: ['nodes.*.mesh'],
  skins: ['nodes.*.skin'],
  nodes: ['nodes.*.children.*', 'scenes.*.nodes.*', 'skins.*.joints.*'],
  scenes: ['scene'],
};

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function visit(
  value: unknown,
  [step, ...rest]: string[],
  place: string,
  see: (value: unknown, place: string) => void,
): void {
  if (step === undefined) return see(value, place);
  if (!isObject(value)) return;
  for (const key of step === '*' ? Object.keys(value) : Object.hasOwn(value, step) ? [step] : [])
    visit(value[key], rest, Array.isArray(value) ? `${place}[${key}]` : place ? `${place}.${key}` : key, see);
}

/** Drops what we never read, and any key that could reach a prototype. */
function prune(value: unknown, depth: number): void {
  if (!isObject(value)) return;
  checkLimit('nesting', depth, 'or more levels of JSON');
  for (const key of Object.keys(value)) {
    if (key === 'extras' || key in Object.prototype) delete value[key];
    else prune(value[key], depth + 1);
  }
}

function size(value: unknown, place: string): number {
  if (!Number.isSafeInteger(value) || (value as number) < 0)
    refuse(`${place} is ${JSON.stringify(value)}, but must be a whole number`);
  return value as number;
}

interface Span {
  readonly byteOffset?: number;
  readonly byteLength: number;
}

function checkSpan({ byteOffset = 0, byteLength }: Span, place: string, room: number): void {
  if (size(byteOffset, `${place}.byteOffset`) + size(byteLength, `${place}.byteLength`) > room)
    refuse(`${place} runs past the end of its data`);
}

function checkSizes({ buffers = [], bufferViews = [], accessors = [] }: GLTF.IGLTF): void {
  const declared = buffers.reduce((sum, { byteLength }, i) => sum + size(byteLength, `buffers[${i}].byteLength`), 0);
  checkLimit('bytes', declared, 'bytes of buffers');
  let unpacked = 0;
  bufferViews.forEach((view, i) => {
    const place = `bufferViews[${i}]`;
    checkSpan(view, place, buffers[size(view.buffer, `${place}.buffer`)].byteLength);
    const packed = view.extensions?.EXT_meshopt_compression as (Span & Record<string, number>) | undefined;
    if (!packed) return;
    checkSpan(packed, place, buffers[size(packed.buffer, `${place}.buffer`)].byteLength);
    const bytes = size(packed.count, `${place}.count`) * size(packed.byteStride, `${place}.byteStride`);
    if (bytes !== view.byteLength) refuse(`${place} unpacks to ${bytes} bytes, but declares ${view.byteLength}`);
    unpacked += bytes;
  });
  accessors.forEach((accessor, i) => {
    const place = `accessors[${i}]`;
    const element = Accessor.getElementSize(accessor.type) * Accessor.getComponentSize(accessor.componentType);
    const within = (part: { bufferView?: number; byteOffset?: number }, count: number, bytes: number): void => {
      if (part.bufferView === undefined) return;
      const { byteLength, byteStride = bytes } = bufferViews[part.bufferView];
      const length = count && (count - 1) * Math.max(size(byteStride, `${place}'s byteStride`), bytes) + bytes;
      checkSpan({ byteOffset: part.byteOffset, byteLength: length }, place, byteLength);
    };
    unpacked += size(accessor.count, `${place}.count`) * element;
    within(accessor, accessor.count, element);
    if (!accessor.sparse) return;
    const { count, indices, values } = accessor.sparse;
    if (size(count, `${place}.sparse.count`) > accessor.count) refuse(`${place} has more sparse values than elements`);
    within(indices, count, Accessor.getComponentSize(indices.componentType as GLTF.AccessorComponentType));
    within(values, count, element);
  });
  checkLimit('bytes', unpacked, 'bytes of unpacked data');
}

function checkTree({ nodes = [] }: GLTF.IGLTF): void {
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if (parents.has(child)) refuse(`nodes[${child}] has two parents`);
      parents.set(child, parent);
    }
  });
  for (const node of parents.keys()) {
    for (let link = parents.get(node), depth = 2; link !== undefined; link = parents.get(link)) {
      if (link === node) refuse(`nodes[${node}] is its own ancestor`);
      checkLimit('nesting', depth++, 'or more levels of nodes');
    }
  }
}

export function checkJson(json: GLTF.IGLTF, supported: readonly string[]): void {
  prune(json, 1);
  const version = json?.asset?.version;
  if (typeof version !== 'string') refuse('it is not glTF, for it has no asset.version');
  if (!version.startsWith('2.')) refuse(`it is glTF ${version}, but only 2.0 is read`);
  const lacking = json.extensionsRequired?.filter((name) => !supported.includes(name)) ?? [];
  if (lacking.length > 0) refuse(`it requires ${lacking.join(' and ')}, which tidelight does not support`);
  for (const [name, paths] of Object.entries(REFERENCES)) {
    const items: unknown = json[name as 'nodes'] ?? [];
    if (!Array.isArray(items) || !items.every(isObject)) refuse(`its ${name} must be a list of objects`);
    checkLimit('items', items.length, name);
    for (const path of paths) {
      visit(json, path.split('.'), '', (index, place) => {
        if (size(index, place) >= items.length)
          refuse(`${place} is ${index as number}, but it has ${items.length} ${name}`);
      });
    }
  }
  checkLimit('items', json.meshes?.reduce((sum, mesh) => sum + (mesh.primitives?.length ?? 0), 0) ?? 0, 'primitives');
  checkSizes(json);
  checkTree(json);
}
