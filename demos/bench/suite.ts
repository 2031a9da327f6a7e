/** Measures some scenes at some tiers. The command line and the viewer both run this. */
import type { Quality } from 'tidelight';
import type { DemoScene } from '../scenes/scene.ts';
import { measure, type BenchSettings } from './measure.ts';
import { FORMAT, type Report } from './report.ts';

/** Hears of each measurement before it starts. */
export type Progress = (name: string, done: number, total: number) => void;
type Conditions = Pick<BenchSettings, 'width' | 'height' | 'frames'>;

/** A software adapter would take an hour over what a graphics card does in seconds. */
export const usualConditions = ({ adapterInfo }: GPUDevice): Conditions =>
  adapterInfo.isFallbackAdapter ? { width: 960, height: 540, frames: 12 } : { width: 1920, height: 1080, frames: 300 };

export function emptyReport({ adapterInfo }: GPUDevice, conditions: Conditions): Report {
  const adapter = `${adapterInfo.vendor} ${adapterInfo.device || adapterInfo.architecture}`.trim();
  return { format: FORMAT, adapter: adapter || 'An unnamed adapter', ...conditions, scenes: {}, calls: {} };
}

export async function benchScenes(
  device: GPUDevice,
  scenes: ReadonlyMap<string, DemoScene>,
  { qualities, ssim, ...conditions }: Conditions & { readonly qualities: readonly Quality[]; readonly ssim: boolean },
  progress: Progress,
): Promise<Report> {
  const report = emptyReport(device, conditions);
  for (const [name, scene] of scenes) {
    for (const quality of qualities) {
      const key = qualities.length > 1 ? `${name}/${quality}` : name;
      progress(key, Object.keys(report.scenes).length, scenes.size * qualities.length);
      report.scenes[key] = {
        scene: name,
        quality,
        ...(await measure(device, scene, { ...conditions, quality, ssim })),
      };
    }
  }
  return report;
}
