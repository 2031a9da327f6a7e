/** Turns a model's bytes, and the files that it names, into a glTF-Transform document. */
import { BufferUtils, GLB_BUFFER, Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { checkJson } from './check.ts';
import { checkLimit, pathOf, refuse, type GltfOptions, type GltfSource, type Platform } from './platform.ts';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
];
const SUPPORTED: readonly string[] = EXTENSIONS.map((extension) => extension.EXTENSION_NAME);
/** "glTF", and the type of the binary chunk. */
const [GLB_MAGIC, BINARY_CHUNK] = [0x46546c67, 0x004e4942];

type Bytes = Uint8Array<ArrayBuffer>;

/** A copy, which starts its own buffer, so that every offset in it is aligned. */
function bytesOf(data: ArrayBuffer | ArrayBufferView): Bytes {
  if (typeof data?.byteLength !== 'number') refuse('a model is given as a URL, a path or bytes');
  checkLimit('bytes', data.byteLength, 'bytes in one file');
  return (
    ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data)
  ).slice();
}

/** The JSON of a `.gltf` or `.glb`, and the latter's binary chunk. */
function unpack(bytes: Bytes): { json: GLTF.IGLTF; binary?: Bytes } {
  const view = new DataView(bytes.buffer);
  const need = (end: number): number =>
    end <= bytes.length ? end : refuse(`it is cut short, at ${bytes.length} of at least ${end} bytes`);
  const word = (at: number): number => view.getUint32(need(at + 4) - 4, true);
  let [text, binary]: [Bytes, Bytes?] = [bytes];
  if (word(0) === GLB_MAGIC) {
    if (word(4) !== 2) refuse(`it is glTF ${word(4)}, but only 2.0 is read`);
    need(word(8));
    const end = need(20 + word(12));
    text = bytes.subarray(20, end);
    if (end < word(8) && word(end + 4) === BINARY_CHUNK) binary = bytes.slice(end + 8, need(end + 8 + word(end)));
  }
  try {
    return { json: JSON.parse(new TextDecoder().decode(text)) as GLTF.IGLTF, binary };
  } catch (cause) {
    return refuse(
      `it is neither a .glb nor whole JSON in UTF-8 (${(cause as Error).message.replace(/\p{Cc}/gu, ' ')})`,
    );
  }
}

/** Reads the files that the JSON names, and points it at keys of our own, so that no name of its making is a key. */
async function gather(
  json: GLTF.IGLTF,
  binary: Bytes,
  fetchFile: (uri: string) => Promise<ArrayBuffer | ArrayBufferView>,
): Promise<Record<string, Bytes>> {
  let total = 0;
  const count = (bytes: number): void => checkLimit('bytes', (total += bytes), 'bytes or more in its files');
  const files = new Map<string, Promise<Bytes>>();
  const open = async (uri: string): Promise<Bytes> => {
    const data = uri.startsWith('data:') ? BufferUtils.createBufferFromDataURI(uri) : await fetchFile(uri);
    count(data.byteLength);
    return bytesOf(data);
  };
  const once = (uri: string): Promise<Bytes> => files.get(uri) ?? files.set(uri, open(uri)).get(uri)!;
  const called = (uri: string | undefined, place: string): string =>
    uri === undefined || uri.startsWith('data:') ? place : `"${uri}"`;
  const resources: Record<string, Bytes> = { [GLB_BUFFER]: binary };
  const pictured = new Set(json.textures?.map((texture) => texture.source));

  async function readBuffer(buffer: GLTF.IBuffer, i: number): Promise<void> {
    const { uri, byteLength, extensions } = buffer;
    delete buffer.uri;
    if ((extensions?.EXT_meshopt_compression as { fallback?: boolean })?.fallback) return;
    const data = uri === undefined ? binary : (resources[(buffer.uri = `buffer${i}`)] = await once(uri));
    if (data.length < byteLength)
      refuse(`${called(uri, `buffers[${i}]`)} is cut short, at ${data.length} of ${byteLength} bytes`);
  }

  async function readImage(image: GLTF.IImage, i: number): Promise<void> {
    const { uri, bufferView } = image;
    image.name = called(uri, `images[${i}]`);
    delete image.uri;
    if (bufferView === undefined && uri === undefined) refuse(`${image.name} has no data`);
    if (bufferView !== undefined && pictured.has(i)) return count(json.bufferViews![bufferView].byteLength);
    delete image.bufferView;
    resources[(image.uri = `image${i}`)] = pictured.has(i) ? await once(uri!) : new Uint8Array(0);
  }

  const jobs = [
    ...(json.buffers ?? []).map((buffer, i) => () => readBuffer(buffer, i)),
    ...(json.images ?? []).map((image, i) => () => readImage(image, i)),
  ];
  // A few at a time, so that a refusal comes before many files have been read.
  for (let i = 0; i < jobs.length; i += 8) await Promise.all(jobs.slice(i, i + 8).map((job) => job()));
  return resources;
}

export async function readDocument(
  platform: Platform,
  source: GltfSource,
  options: GltfOptions,
): Promise<{ document: Document; notes: string[] }> {
  const place = typeof source === 'string' || source instanceof URL ? source : undefined;
  const bytes = place === undefined ? (source as ArrayBuffer) : await platform.read(place, undefined, options);
  const { json, binary = new Uint8Array(0) } = unpack(bytesOf(bytes));
  checkJson(json, SUPPORTED);
  const resources = await gather(json, binary, async (uri) => {
    if (options.read) return options.read(pathOf(uri)).catch(() => refuse(`"${uri}" was not supplied`));
    if (place === undefined) refuse(`it names "${uri}", so load it by its URL or path, or pass \`read\``);
    return platform.read(place, uri, options);
  });

  const used = [...new Set([...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])])];
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  if (used.includes(KHRDracoMeshCompression.EXTENSION_NAME))
    io.registerDependencies({ 'draco3d.decoder': await platform.createDraco() });
  if (used.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  const notes = used.filter((name) => !SUPPORTED.includes(name)).map((name) => `The extension ${name} is ignored.`);
  if (json.animations?.length) notes.push('Animations are not played.');
  for (const node of json.nodes ?? []) delete node.camera;
  const ours = { ...json, asset: { version: '2.0' }, extensionsUsed: used, animations: [], cameras: [] };
  return { document: await io.readJSON({ json: ours, resources }), notes };
}
