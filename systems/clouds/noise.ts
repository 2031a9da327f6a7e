/** The clouds' noise and weather textures, generated once for each device, when the first cloud needs them. */
import { BufferUsage, TextureUsage } from '../../engine/gpu/flags.ts';
import type { Scope, Texture } from '../../engine/gpu/scope.ts';
import * as detailNoise from '../../shaders/generated/clouds/detail_noise.ts';
import * as shapeNoise from '../../shaders/generated/clouds/shape_noise.ts';
import * as weatherMap from '../../shaders/generated/clouds/weather_map.ts';
import type { Frame } from '../contracts/frame.ts';

export type CloudNoise = Readonly<Record<'shape' | 'detail' | 'weather' | 'strands', Texture>>;

const { SHAPE_TEXELS, ROW_BYTES } = shapeNoise;

function create(device: Scope): CloudNoise & { bytes: GPUBuffer; drawn: boolean } {
  const format = 'rgba8unorm';
  return {
    bytes: device.buffer('cloud shape noise', ROW_BYTES * SHAPE_TEXELS ** 2, BufferUsage.storage | BufferUsage.copySrc),
    shape: device.texture('cloud shape noise', [SHAPE_TEXELS, SHAPE_TEXELS, SHAPE_TEXELS], {
      format: 'r8unorm',
      usage: TextureUsage.sampled | TextureUsage.copyDst,
      view: '3d',
    }),
    detail: device.texture('cloud detail noise', [64, 64, 64], { format, view: '3d' }),
    weather: device.texture('weather map', [512, 512], { format }),
    strands: device.texture('cirrus strands', [512, 512], { format }),
    drawn: false,
  };
}

export function cloudNoise({ device, commands }: Frame): CloudNoise {
  const noise = device.keep(create);
  if (!noise.drawn) {
    noise.drawn = true;
    const { bytes, shape, detail, weather, strands } = noise;
    commands.dispatch('cloud noise', shapeNoise.shader, [SHAPE_TEXELS / 4, SHAPE_TEXELS, SHAPE_TEXELS], {
      output: bytes,
    });
    commands.dispatch('cloud noise', detailNoise.shader, detail.size, { output: detail.view });
    commands.dispatch('cloud noise', weatherMap.shader, weather.size, { output: weather.view, strands: strands.view });
    commands.encoder.copyBufferToTexture(
      { buffer: bytes, bytesPerRow: ROW_BYTES, rowsPerImage: SHAPE_TEXELS },
      { texture: shape.texture },
      [SHAPE_TEXELS, SHAPE_TEXELS, SHAPE_TEXELS],
    );
  }
  return noise;
}
