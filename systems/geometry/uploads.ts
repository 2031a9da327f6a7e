/** Geometries and images on the GPU. They last as long as some renderer of the device draws with them. */
import { BufferUsage, TextureUsage } from '../../engine/gpu/flags.ts';
import type { RasterState } from '../../engine/gpu/pipelines.ts';
import { mipsOf, Scope } from '../../engine/gpu/scope.ts';
import { VERTEX_FLOATS } from '../../engine/physics/geometry.ts';
import { WHITE, type MaterialTexture, type TextureImage } from '../../engine/physics/texture.ts';
import { Mapping, type Resources } from '../../shaders/generated/geometry/instance.ts';
import * as mip from '../../shaders/generated/geometry/mip.ts';
import type { Frame } from '../contracts/frame.ts';
import type { MeshKind } from '../contracts/meshes.ts';

/** All that one kind of mesh needs on the GPU. */
export interface KindUpload {
  readonly kind: MeshKind;
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
  readonly indexFormat: GPUIndexFormat;
  readonly mapped: boolean;
  readonly maps: Omit<Resources, 'instances'>;
  /** Lets go of it. What nothing else holds is freed by the next `sweep`. */
  destroy(): void;
}

/** By whether a map is sRGB. */
const HALVING = (['rgba8unorm', 'rgba8unorm-srgb'] as const).map((format): RasterState<mip.Resources> => ({
  shader: mip.shader,
  targets: [format],
  depthless: true,
}));

function uploadImage({ device, commands }: Frame, scope: Scope, image: TextureImage, srgb: number): GPUTextureView {
  const size = [image.width, image.height] as const;
  const mips = 32 - Math.clz32(Math.max(...size));
  const usage = TextureUsage.sampled | TextureUsage.attachment | TextureUsage.copyDst;
  const map = scope.texture('map', size, { format: HALVING[srgb].targets[0]!, usage, mips });
  const { texture, view } = map;
  const { queue } = device.gpu;
  if ('data' in image) queue.writeTexture({ texture }, image.data, { bytesPerRow: 4 * size[0] }, size);
  else queue.copyExternalImageToTexture({ source: image }, { texture }, size);
  const levels = mipsOf(map);
  for (let i = 1; i < mips; i++)
    commands.raster('mips', HALVING[srgb], { colors: [levels[i].view] }, { image: levels[i - 1].view }, (pass) =>
      pass.draw(3),
    );
  return view;
}

/** Of an even length, since writes are of whole words. */
function narrowed(indices: Uint32Array): Uint16Array<ArrayBuffer> {
  const shorts = new Uint16Array(indices.length + (indices.length % 2));
  shorts.set(indices);
  return shorts;
}

interface Entry {
  readonly value: unknown;
  readonly scope: Scope;
  users: number;
}

export class Uploads {
  /** Geometries, mappings and linear images; and sRGB images. */
  private readonly entries = [new Map<unknown, Entry>(), new Map<unknown, Entry>()];
  private readonly samplers = new Map<string, GPUSampler>();
  private released = false;

  claim(frame: Frame, kind: MeshKind): KindUpload {
    const held: Entry[] = [];
    const hold = <Value>(key: unknown, create: (scope: Scope) => Value, srgb = 0): Value => {
      let entry = this.entries[srgb].get(key);
      if (!entry) {
        const scope = new Scope(frame.device.gpu);
        this.entries[srgb].set(key, (entry = { value: create(scope), scope, users: 0 }));
        frame.device.own(scope, scope.bytes);
      }
      entry.users++;
      held.push(entry);
      return entry.value as Value;
    };
    const { geometry, textures } = kind;
    const short = geometry.vertices.length < 0xffff * VERTEX_FLOATS;
    const rows = textures.flatMap(({ transform, uvSet, image }) => [
      [...transform.slice(0, 3), uvSet],
      [...transform.slice(3), Number(image !== WHITE.image)],
    ]);
    const maps: Record<string, unknown> = {
      mapping: hold(rows.join(), (scope) => {
        const uniform = scope.uniform(Mapping);
        uniform.write({ rows });
        return uniform.buffer;
      }),
    };
    textures.forEach((texture, slot) => {
      // The first and last maps are colours.
      const srgb = Number(slot % 4 === 0);
      maps[`map${slot}`] = hold(texture.image, (scope) => uploadImage(frame, scope, texture.image, srgb), srgb);
      maps[`sampler${slot}`] = this.samplerFor(frame.device.gpu, texture, kind.masked && slot === 0);
    });
    return {
      kind,
      ...hold(geometry, (scope) => ({
        vertices: scope.upload('vertices', geometry.vertices, BufferUsage.vertex),
        indices: scope.upload('indices', short ? narrowed(geometry.indices) : geometry.indices, BufferUsage.index),
        indexFormat: short ? ('uint16' as const) : ('uint32' as const),
      })),
      mapped: textures.some((texture) => texture !== WHITE),
      maps: maps as KindUpload['maps'],
      destroy: () => {
        for (const entry of held) entry.users--;
        this.released = true;
      },
    };
  }

  /** Frees what nothing holds. Between a release and the claim that replaces it, that would upload the same again. */
  sweep(device: Scope): void {
    if (!this.released) return;
    this.released = false;
    for (const entries of this.entries)
      for (const [key, { users, scope }] of entries) if (users === 0 && entries.delete(key)) device.release(scope);
  }

  /** Adapters differ in how they filter anisotropically, so a map that `cuts` a mesh's outline is not filtered so. */
  private samplerFor(gpu: GPUDevice, { wrapU, wrapV, pixelated }: MaterialTexture, cuts: boolean): GPUSampler {
    const label = `${wrapU} ${wrapV} ${pixelated} ${cuts}`;
    if (!this.samplers.has(label)) {
      const filters = { minFilter: 'linear', mipmapFilter: 'linear' } as const;
      const near = pixelated ? {} : ({ magFilter: 'linear', maxAnisotropy: cuts ? 1 : 8 } as const);
      this.samplers.set(
        label,
        gpu.createSampler({ label, addressModeU: wrapU, addressModeV: wrapV, ...filters, ...near }),
      );
    }
    return this.samplers.get(label)!;
  }
}
