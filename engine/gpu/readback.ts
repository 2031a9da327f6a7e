import { GpuError } from '../errors.ts';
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
    await staging.mapAsync(MAP_READ).catch(() => {
      throw new GpuError('lost', 'it or its renderer went during a read');
    });
    return staging.getMappedRange().slice(0);
  } finally {
    scope.release(staging);
  }
}

/** Reads that may be on their way at once. A GPU that falls further behind has some frames' reads dropped. */
const MOST_IN_FLIGHT = 4;

/** Staging buffers for a read that is made every frame, and that nothing waits for. */
export class ReadbackPool {
  private readonly free: GPUBuffer[] = [];
  private inFlight = 0;

  constructor(private readonly scope: Scope) {}

  /** Encodes a copy of a buffer's first bytes. Call the result after submitting, with the function to get them. */
  request(
    encoder: GPUCommandEncoder,
    source: GPUBuffer,
    bytes: number,
  ): ((receive: (bytes: ArrayBuffer) => void) => void) | undefined {
    if (this.inFlight === MOST_IN_FLIGHT) return undefined;
    let staging = this.free.pop();
    if (!staging || staging.size < bytes) {
      if (staging) this.scope.release(staging);
      staging = this.scope.buffer('read-back', source.size, BufferUsage.mapRead | BufferUsage.copyDst);
    }
    encoder.copyBufferToBuffer(source, 0, staging, 0, bytes);
    this.inFlight++;
    return (receive) => {
      const arrived = (): void => {
        if (staging.mapState !== 'mapped') return;
        receive(staging.getMappedRange(0, bytes));
        staging.unmap();
        this.free.push(staging);
        this.inFlight--;
      };
      // Mapping fails only when the scope or the device has gone, and then nobody wants the bytes.
      staging.mapAsync(MAP_READ).then(arrived, () => {});
    };
  }
}
