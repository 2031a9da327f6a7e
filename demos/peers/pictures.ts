/** Brings every renderer's picture to one form: sRGB, from 0 to 1. */
import { DataUtils } from 'three/webgpu';
import type { Pixels } from 'tidelight';

/** Reads an `rgba8unorm` or `rgba16float` texture. */
export async function readTexture(device: GPUDevice, texture: GPUTexture): Promise<Pixels> {
  const { width, height } = texture;
  const half = texture.format === 'rgba16float';
  const stride = 256 * Math.ceil(width / 64);
  const bytesPerRow = half ? 2 * stride : stride;
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const raw = new (half ? Uint16Array : Uint8Array)(buffer.getMappedRange());
  const data = new Float32Array(4 * width * height).map((_, i) => {
    const value = raw[stride * Math.floor(i / (4 * width)) + (i % (4 * width))];
    return half ? DataUtils.fromHalfFloat(value) : value / 255;
  });
  buffer.destroy();
  return { width, height, channels: 4, data };
}

/** Linear light as a peer shows it with no tone curve: scaled, clipped and encoded. */
export function exposed(linear: Pixels, exposure: number): Pixels {
  const data = linear.data.map((value) => {
    const level = Math.min(1, value * exposure);
    return level < 0.0031308 ? 12.92 * level : 1.055 * level ** (1 / 2.4) - 0.055;
  });
  return { ...linear, data };
}

export function rgbBytes({ width, height, channels, data }: Pixels): Uint8ClampedArray {
  return new Uint8ClampedArray(3 * width * height).map((_, i) => 255 * data[channels * Math.floor(i / 3) + (i % 3)]);
}
