import { TidelightError } from '../errors.ts';

/** A device with WebGPU's default limits, and timestamp queries where the adapter has them. */
export async function openDevice(gpu: GPU | undefined, advice: string): Promise<GPUDevice> {
  if (!gpu) {
    throw new TidelightError(
      'WebGPU is not available here: use a browser that has it, on a page served from https or localhost.',
    );
  }
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new TidelightError(`WebGPU found no graphics adapter: ${advice}.`);
  const requiredFeatures = (['timestamp-query'] as const).filter((feature) => adapter.features.has(feature));
  return adapter.requestDevice({ label: 'tidelight', requiredFeatures });
}

/** For each device, who wants to hear that it has gone. A promise alone would hold on to every listener that it ever had. */
const mourners = new WeakMap<GPUDevice, Set<(info: GPUDeviceLostInfo) => void>>();

/** Returns the function that ends the watch. */
export function watchLoss(gpu: GPUDevice, listener: (info: GPUDeviceLostInfo) => void): () => void {
  const listeners = mourners.get(gpu) ?? new Set();
  if (!mourners.has(gpu)) {
    mourners.set(gpu, listeners);
    void gpu.lost.then((info) => mourners.delete(gpu) && listeners.forEach((hear) => hear(info)));
  }
  listeners.add(listener);
  return () => listeners.delete(listener);
}
