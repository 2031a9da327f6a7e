/** What the hosts' tests share. */
import { expect, onTestFinished } from 'vitest';
import { globals } from 'webgpu';
import { device } from './gpu.ts';

Object.assign(globalThis, globals);

/** Fails the test if the GPU refuses any of its work. It returns a host's `onError`. */
export function watchErrors() {
  const errors = [];
  device.pushErrorScope('validation');
  onTestFinished(async () => expect([(await device.popErrorScope())?.message, ...errors]).toEqual([undefined]));
  return (error) => errors.push(error.message);
}
