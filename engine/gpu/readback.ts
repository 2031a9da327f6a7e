import { BufferUsage, MAP_READ } from './flags.ts';
import type { Scope } from './scope.ts';

/** Submits the encoder with a copy of a buffer's first bytes, and resolves to them. */
export async function submitAndRead(
  scope: Scope,
  encoder: GPUCommandEncoder,
  source: GPUBuffer,
  bytes: number,
): Promise<ArrayBuffer> {
  const staging = scope.buffer('read-back', bytes, BufferUsage.mapRead | BufferUsage.copyDst);
  try {
    encoder.copyBufferToBuffer(source, 0, staging, 0, bytes);
    scope.gpu.queue.submit([encoder.finish()]);
    await staging.mapAsync(MAP_READ);
    return staging.getMappedRange().slice(0);
  } finally {
    scope.release(staging);
  }
}
