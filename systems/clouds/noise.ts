/** The clouds' noise and weather textures, generated once for each device, when the first cloud needs them. */
import type { Scope, Texture } from '../../engine/gpu/scope.ts';
import * as detailNoise from '../../shaders/generated/clouds/detail_noise.ts';
import * as shapeNoise from '../../shaders/generated/clouds/shape_noise.ts';
import * as weatherMap from '../../shaders/generated/clouds/weather_map.ts';
import type { Frame } from '../contracts/frame.ts';

export type CloudNoise = Readonly<Record<'shape' | 'detail' | 'weather', Texture>>;

function create(device: Scope): CloudNoise & { drawn: boolean } {
  const format = 'rgba8unorm';
  return {
    shape: device.texture('cloud shape noise', [128, 128, 128], { format, view: '3d' }),
    detail: device.texture('cloud detail noise', [64, 64, 64], { format, view: '3d' }),
    weather: device.texture('weather map', [512, 512], { format }),
    drawn: false,
  };
}

export function cloudNoise({ device, commands }: Frame): CloudNoise {
  const noise = device.keep(create);
  if (!noise.drawn) {
    noise.drawn = true;
    commands.dispatch('cloud noise', shapeNoise.shader, noise.shape.size, { output: noise.shape.view });
    commands.dispatch('cloud noise', detailNoise.shader, noise.detail.size, { output: noise.detail.view });
    commands.dispatch('cloud noise', weatherMap.shader, noise.weather.size, { output: noise.weather.view });
  }
  return noise;
}
