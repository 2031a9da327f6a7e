/** The clouds' noise and weather textures, generated once for each device, when the first cloud needs them. */
import { BufferUsage, TextureUsage } from '../../engine/gpu/flags.ts';
import { Scope, type Texture } from '../../engine/gpu/scope.ts';
import * as detailNoise from '../../shaders/generated/clouds/detail_noise.ts';
import * as shapeNoise from '../../shaders/generated/clouds/shape_noise.ts';
import * as weatherMap from '../../shaders/generated/clouds/weather_map.ts';
import type { Frame } from '../contracts/frame.ts';

export type CloudNoise = Readonly<Record<'shape' | 'detail' | 'weather' | 'strands', Texture>>;

const { SHAPE_TEXELS, ROW_BYTES } = shapeNoise;

const create = (): { noise?: CloudNoise; scope?: Scope; recoveries?: number } => ({});

function generate({ commands }: Frame, scope: Scope): CloudNoise {
  const format = 'rgba8unorm';
  const size = [SHAPE_TEXELS, SHAPE_TEXELS, SHAPE_TEXELS] as const;
  const bytes = scope.buffer(
    'cloud shape noise',
    ROW_BYTES * SHAPE_TEXELS ** 2,
    BufferUsage.storage | BufferUsage.copySrc,
  );
  const shape = scope.texture('cloud shape noise', size, {
    format: 'r8unorm',
    usage: TextureUsage.sampled | TextureUsage.copyDst,
    view: '3d',
  });
  const detail = scope.texture('cloud detail noise', [64, 64, 64], { format, view: '3d' });
  const weather = scope.texture('weather map', [512, 512], { format });
  const strands = scope.texture('cirrus strands', [512, 512], { format });
  commands.dispatch('cloud noise', shapeNoise.shader, [SHAPE_TEXELS / 4, SHAPE_TEXELS, SHAPE_TEXELS], {
    output: bytes,
  });
  commands.dispatch('cloud noise', detailNoise.shader, detail.size, { output: detail.view });
  commands.dispatch('cloud noise', weatherMap.shader, weather.size, { output: weather.view, strands: strands.view });
  commands.encoder.copyBufferToTexture(
    { buffer: bytes, bytesPerRow: ROW_BYTES, rowsPerImage: SHAPE_TEXELS },
    { texture: shape.texture },
    size,
  );
  return { shape, detail, weather, strands };
}

export function cloudNoise(frame: Frame): CloudNoise {
  const { device } = frame;
  const state = device.keep(create);
  if (state.recoveries !== device.recoveries) {
    if (state.scope) device.release(state.scope);
    const scope = new Scope(device.gpu);
    Object.assign(state, { noise: generate(frame, scope), scope, recoveries: device.recoveries });
    device.own(scope, scope.bytes);
  }
  return state.noise!;
}
