/** Times a scene with its camera, sun and wind all moving, so that nothing is cached that a game would not cache. */
import { query } from 'bitecs';
import { quat } from 'gl-matrix';
import { createRenderer, type Env, type Quality } from 'tidelight';
import { openScene, type DemoScene } from '../scenes/scene.ts';
import { strictly, type OnError } from './failures.ts';
import { timeQueries, type QueryTimes } from './queries.ts';
import { likeness, type Likeness } from './similarity.ts';

export interface BenchSettings {
  readonly width: number;
  readonly height: number;
  readonly quality: Quality;
  readonly frames: number;
  /** Whether to compare the picture with the `reference` tier's. */
  readonly ssim: boolean;
}

/** Milliseconds. A frame in which a pass does not run counts as 0, so the mean shows amortised work. */
export interface Spread {
  readonly mean: number;
  readonly median: number;
  readonly p99: number;
}

export interface Measurement {
  /** Wall time of frames submitted back to back, over their number. */
  readonly frame: number;
  /** From `createRenderer` until the GPU has finished the first frame. */
  readonly startup: number;
  readonly update: Spread;
  readonly cpu: Spread;
  /** Nothing, and no passes, without timestamp queries. */
  readonly gpu?: Spread;
  readonly passes: Record<string, Spread>;
  readonly memoryBytes: number;
  readonly queries?: QueryTimes;
  /** Of the last moving frame, and after the scene has then stood still. */
  readonly likeness?: { readonly moving: Likeness; readonly still: Likeness };
}

export function spread(samples: readonly number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  return { mean: samples.reduce((a, b) => a + b, 0) / samples.length, median: at(0.5), p99: at(0.99) };
}

/** Each call moves the camera at 5 m/s and sways it, turns the sun by 0.25° a second, and varies the wind. */
export function stir({ world, components: { Camera, Sun, Transform, Wind } }: Env): (seconds: number) => void {
  const [[camera], [sun], [wind]] = [Camera, Sun, Wind].map((component) => query(world, [component]));
  const { x, qx, qy, qz, qw } = Transform;
  const start = { x: x[camera], azimuth: Sun.azimuth[sun], speed: Wind.speed[wind] };
  const rotation: quat = [qx[camera], qy[camera], qz[camera], qw[camera]];
  return (seconds) => {
    const turn = quat.setAxisAngle([0, 0, 0, 1], [0, 1, 0], 0.1 * Math.sin(seconds));
    [qx[camera], qy[camera], qz[camera], qw[camera]] = quat.multiply(turn, turn, rotation);
    x[camera] = start.x + 15 * Math.sin(seconds / 3);
    if (sun) Sun.azimuth[sun] = start.azimuth + 0.25 * seconds;
    if (wind) Wind.speed[wind] = start.speed * (1 + 0.1 * Math.sin(seconds));
  };
}

export const measure = (device: GPUDevice, scene: DemoScene, settings: BenchSettings): Promise<Measurement> =>
  strictly(device, (onError) => timeScene(device, scene, settings, onError));

async function timeScene(
  device: GPUDevice,
  scene: DemoScene,
  { frames, ssim, ...settings }: BenchSettings,
  onError: OnError,
): Promise<Measurement> {
  const open = openScene(scene, { onError });
  const move = stir(open.env);
  const began = performance.now();
  const renderer = await createRenderer(open.env, { device, ...scene.options, ...settings });
  let count = 0;
  /** Draws the next frame, and returns the times of its update and render. */
  const step = (): [number, number] => {
    move(count / 60);
    const before = performance.now();
    open.advance(count++ / 60);
    const between = performance.now();
    renderer.render();
    return [between - before, performance.now() - between];
  };
  const run = async (length: number): Promise<[number, number][]> => {
    const times = Array.from({ length }, step);
    await device.queue.onSubmittedWorkDone();
    return times;
  };

  const compare = async (): Promise<Measurement['likeness']> => {
    const moving = await renderer.read('color');
    for (let i = 0; i < frames; i++) renderer.render();
    const still = await renderer.read('color');
    // The same renderer, since a new one would have no wakes.
    renderer.setQuality('reference');
    renderer.render();
    const truth = await renderer.read('color');
    return { moving: likeness(moving, truth), still: likeness(still, truth) };
  };

  try {
    await run(1);
    const startup = performance.now() - began;
    await run(Math.ceil(frames / 2));
    const start = performance.now();
    const cpu = await run(frames);
    const frame = (performance.now() - start) / frames;

    // Asked for without waiting, so that the GPU stays busy and keeps its clock up.
    const timings = await Promise.all(Array.from({ length: frames }, () => (step(), renderer.timings())));
    const names = new Set(
      timings
        .toSorted((a, b) => Object.keys(b.passes).length - Object.keys(a.passes).length)
        .flatMap(({ passes }) => Object.keys(passes)),
    );
    const passes: Record<string, Spread> = {};
    for (const name of names) passes[name] = spread(timings.map((timing) => timing.passes[name] ?? 0));
    return {
      frame,
      startup,
      update: spread(cpu.map(([update]) => update)),
      cpu: spread(cpu.map(([, render]) => render)),
      gpu: device.features.has('timestamp-query') ? spread(timings.map(({ gpu }) => gpu)) : undefined,
      passes,
      memoryBytes: renderer.memory(),
      queries: timeQueries(open.env),
      likeness: ssim && settings.quality !== 'reference' ? await compare() : undefined,
    };
  } finally {
    renderer.destroy();
  }
}
