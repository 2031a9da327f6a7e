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
