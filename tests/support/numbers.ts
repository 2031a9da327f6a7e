import { expect } from 'vitest';

export const range = (length, at = (i) => i) => Array.from({ length }, (_, i) => at(i));
export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const rms = (values) => Math.sqrt(mean(Array.from(values, (value) => value * value)));
export const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const gaps = (a, b) => Array.from(a, (value, i) => Math.abs(value - b[i]));
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The actual value is within a share of the expected one. */
export function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThanOrEqual(share);
}

export function pixel({ width, channels, data }, x, y) {
  return Array.from(data.subarray((y * width + x) * channels, (y * width + x + 1) * channels));
}

export const centre = (image) => pixel(image, image.width >> 1, image.height >> 1);
export const luminance = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;
export const luminances = (image) => range(image.width * image.height, (i) => luminance(pixel(image, i, 0)));
