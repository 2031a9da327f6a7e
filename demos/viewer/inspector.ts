/** Shows a `read` view, each value squeezed into the range of a screen. */
import type { Pixels, ReadName } from 'tidelight';

const SQUEEZE: Partial<Record<ReadName, (value: number) => number>> = {
  radiance: (value) => Math.log10(1 + value) / 5,
  distance: (value) => 1 - Math.log10(1 + value) / 5,
  motion: (value) => 0.5 + 50 * value,
  normal: (value) => 0.5 + 0.5 * value,
};

export function showPixels(canvas: HTMLCanvasElement, name: ReadName, { width, height, channels, data }: Pixels): void {
  const image = new ImageData(width, height);
  const squeeze = SQUEEZE[name] ?? ((value) => value);
  image.data.fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let c = 0; c < 3; c++) image.data[4 * pixel + c] = 255 * squeeze(data[channels * pixel + (c % channels)]);
  }
  Object.assign(canvas, { width, height });
  canvas.getContext('2d')!.putImageData(image, 0, 0);
}
