import { TidelightError } from 'tidelight';
import { requestDevice } from 'tidelight/node';

/** Dawn polls without a pause while it waits, which would take a core from a software adapter. */
const nap = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);

/** Lends a device for some work, which fails if the GPU rejects any of it. */
export async function withDevice<Result>(work: (device: GPUDevice) => Promise<Result>): Promise<Result> {
  const device = await requestDevice();
  const naps = device.adapterInfo.isFallbackAdapter ? setInterval(nap) : undefined;
  try {
    device.pushErrorScope('out-of-memory');
    device.pushErrorScope('validation');
    const result = await work(device);
    const [invalid, exhausted] = [await device.popErrorScope(), await device.popErrorScope()];
    const error = exhausted ?? invalid;
    if (error) throw new TidelightError(`The GPU refused the work: ${error.message}`);
    return result;
  } finally {
    clearInterval(naps);
    device.destroy();
  }
}
