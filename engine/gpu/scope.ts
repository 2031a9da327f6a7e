import { BufferUsage, TextureUsage } from './flags.ts';
import { words, type Struct, type Words } from './shader.ts';

export type Size = readonly [width: number, height: number, depth?: number];

export interface TextureOptions {
  readonly format?: GPUTextureFormat;
  /** Sampled and storage by default, and a plain image can be drawn into and copied too. */
  readonly usage?: number;
  readonly view?: '2d' | '2d-array' | '3d';
  readonly mips?: number;
}

export interface Texture {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
  readonly size: Size;
}

/** Each mip of an image, as an image of its own. */
export function mipsOf({ texture, size: [width, height] }: Texture): Texture[] {
  return Array.from({ length: texture.mipLevelCount }, (_, mip) => ({
    texture,
    view: texture.createView({ baseMipLevel: mip, mipLevelCount: 1 }),
    size: [Math.max(width >> mip, 1), Math.max(height >> mip, 1)],
  }));
}

export interface Uniform<Value> {
  readonly buffer: GPUBuffer;
  /** Uploads the value if it differs from the last one, and says whether it did. */
  write(value: Value): boolean;
}

function bytesPerTexel(format: GPUTextureFormat): number {
  const [, channels, bits] = /^(depth|[rgba]+)(\d+)/.exec(format)!;
  return ((channels === 'depth' ? 1 : channels.length) * Number(bits)) / 8;
}

const textures = new WeakMap<GPUTextureView, GPUTexture>();
const contents = new WeakMap<GPUBuffer, Uint32Array>();

/** A new view of an array of one layer, as a plain image. */
export function flat({ texture }: Texture): GPUTextureView {
  const view = texture.createView();
  textures.set(view, texture);
  return view;
}

/** For an engine that binds resources its own way: the texture behind a view, and what a uniform was last given. */
export const textureOf = (view: GPUTextureView): GPUTexture | undefined => textures.get(view);
export const contentsOf = (buffer: GPUBuffer): Uint32Array | undefined => contents.get(buffer);

/** Owns GPU objects of one lifetime: it counts their bytes and frees them together. */
export class Scope {
  private readonly owned = new Map<{ destroy(): void }, number>();
  private readonly kept = new Map<unknown, unknown>();

  constructor(readonly gpu: GPUDevice) {}

  get bytes(): number {
    return [...this.owned.values()].reduce((sum, bytes) => sum + bytes, 0);
  }

  /** A system's state: made by the first call with this function, and kept until the scope ends. */
  keep<State>(create: (scope: this) => State): State {
    if (!this.kept.has(create)) this.kept.set(create, create(this));
    return this.kept.get(create) as State;
  }

  own<Item extends { destroy(): void }>(item: Item, bytes: number): Item {
    this.owned.set(item, bytes);
    return item;
  }

  release(item: { destroy(): void }): void {
    if (this.owned.delete(item)) item.destroy();
  }

  buffer(label: string, size: number, usage: number = BufferUsage.storage | BufferUsage.copyDst): GPUBuffer {
    return this.own(this.gpu.createBuffer({ label, size, usage }), size);
  }

  /** The buffer if it has this many bytes, or else a blank one in its place, with room to spare. */
  fit(buffer: GPUBuffer | undefined, label: string, bytes: number, usage?: number): GPUBuffer {
    if (buffer && buffer.size >= bytes) return buffer;
    if (buffer) this.release(buffer);
    return this.buffer(label, 16 * Math.ceil((1.5 * bytes) / 16), usage);
  }

  /** A buffer that holds this data. */
  upload(
    label: string,
    data: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>,
    usage: number,
  ): GPUBuffer {
    const buffer = this.buffer(label, data.byteLength, usage | BufferUsage.copyDst);
    this.gpu.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }

  texture(label: string, size: Size, options: TextureOptions = {}): Texture {
    const {
      format = 'rgba16float',
      view = '2d',
      usage = TextureUsage.sampled |
        TextureUsage.storage |
        (view === '2d' ? TextureUsage.attachment | TextureUsage.copySrc | TextureUsage.copyDst : 0),
      mips = 1,
    } = options;
    const [width, height, depth = 1] = size;
    const dimension = view === '3d' ? '3d' : '2d';
    const texture = this.gpu.createTexture({
      label,
      size: [width, height, depth],
      format,
      usage,
      dimension,
      mipLevelCount: mips,
    });
    let texels = 0;
    for (let mip = 0; mip < mips; mip++) {
      texels +=
        Math.max(width >> mip, 1) * Math.max(height >> mip, 1) * (view === '3d' ? Math.max(depth >> mip, 1) : depth);
    }
    this.own(texture, texels * bytesPerTexel(format));
    const whole = texture.createView({ label, dimension: view });
    textures.set(whole, texture);
    return { texture, view: whole, size };
  }

  uniform<Value>(struct: Struct<Value>): Uniform<Value> {
    const buffer = this.buffer(struct.name, struct.size, BufferUsage.uniform | BufferUsage.copyDst);
    const next = words(struct.size);
    contents.set(buffer, next.u32);
    let last: Words | undefined;
    const write = (value: Value): boolean => {
      struct.write(next, 0, value);
      if (last && sameWords(last.u32, next.u32)) return false;
      (last ??= words(struct.size)).u32.set(next.u32);
      this.gpu.queue.writeBuffer(buffer, 0, next.u32);
      return true;
    };
    return { buffer, write };
  }

  destroy(): void {
    for (const item of this.owned.keys()) item.destroy();
    this.owned.clear();
    this.kept.clear();
  }
}

function sameWords(a: Uint32Array, b: Uint32Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
