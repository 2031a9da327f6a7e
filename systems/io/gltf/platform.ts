/** What the loader needs from a browser or from Node, and what it throws. */
import { TidelightError } from '../../../engine/errors.ts';
import type { TextureImage } from '../../../engine/physics/texture.ts';

/** A URL, a path under Node, or the bytes of a `.glb` or `.gltf`. */
export type GltfSource = string | URL | ArrayBuffer | ArrayBufferView;

export interface GltfOptions {
  /** What errors call the file. By default, its URL or path. */
  readonly name?: string;
  /** Supplies the files that the model names, in place of the disk or network. It is given each path, decoded. */
  readonly read?: (path: string) => Promise<ArrayBuffer | ArrayBufferView>;
  /** Under Node: lets the model name files outside its own folder. */
  readonly allowOutside?: boolean;
  /** Under Node: lets the model, or a file that it names, come from the network. */
  readonly allowNetwork?: boolean;
}

export interface Platform {
  /** Where a file lies that another one names, if that may be read. */
  locate(source: string | URL, uri: string, options: GltfOptions): Promise<string>;
  /** The bytes of the model itself, or with `uri`, of a file that it names. */
  read(source: string | URL, uri: string | undefined, options: GltfOptions): Promise<Uint8Array>;
  decodeImage(bytes: Uint8Array<ArrayBuffer>, type: 'image/png' | 'image/jpeg'): Promise<TextureImage>;
  createDraco(): Promise<unknown>;
}

/** A model could not be loaded, and the world is as it was. */
export class GltfError extends TidelightError {
  override name = 'GltfError';

  constructor(
    readonly file: string,
    cause: unknown,
  ) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const plain = cause instanceof TidelightError;
    super(`Cannot load ${file}: ${plain ? reason : `it is not valid glTF (${reason})`}`.replace(/\.?$/, '.'), {
      cause,
    });
  }
}

/** Ends a load. The reason follows "Cannot load <file>:". */
export function refuse(reason: string): never {
  throw new TidelightError(reason);
}

export const gltfLimits = {
  /** Of each file, of all the declared buffers, and of all the accessors once unpacked. */
  bytes: 2 ** 30,
  /** Of nodes, of accessors and so on, and of the entities of one placing. */
  items: 100_000,
  /** Of JSON values, and of nodes. */
  nesting: 200,
  /** Vertices and indices, over all primitives. */
  corners: 64_000_000,
  /** Over all images. */
  pixels: 2 ** 28,
} as const;

export function checkLimit(limit: keyof typeof gltfLimits, amount: number, what: string): void {
  if (!(amount <= gltfLimits[limit])) refuse(`it has ${amount} ${what}, but the limit is ${gltfLimits[limit]}`);
}

/** A URI as a path. Exporters write them with and without escapes, and with either slash. */
export function pathOf(uri: string): string {
  const path = uri.replaceAll('\\', '/');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export async function download(url: string | URL, called: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => refuse(`${called} could not be fetched`));
  if (!response.ok) refuse(`${called} could not be fetched (status ${response.status})`);
  let length = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      checkLimit('bytes', (length += chunk.length), 'bytes or more in one file');
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
}
