/** `tidelight/node`: a GPU for programs with no browser. */
import { TidelightError } from './errors.ts';
import { openDevice } from './gpu/device.ts';

/** Dawn's instance must outlive its devices, and must be let go afterwards, or Node never exits. */
const instances = new Set<GPU>();

/** A Dawn device for headless use. Destroy it when done, so that Node can exit. */
export async function requestDevice(): Promise<GPUDevice> {
  const dawn = await import('webgpu').catch((cause: unknown) => {
    throw new TidelightError('Drawing under Node needs the "webgpu" package: run "npm install webgpu".', { cause });
  });
  const gpu = dawn.create(['disable-dawn-features=timestamp_quantization']);
  const device = await openDevice(gpu, 'install a graphics driver, or a software one such as lavapipe 26');
  instances.add(gpu);
  void device.lost.then(() => instances.delete(gpu));
  return device;
}
