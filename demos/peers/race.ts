/** Times any renderer in the one way, on a fresh world and a fresh device. */
import { createWorld } from 'bitecs';
import { stir } from '../bench/measure.ts';
import { install, type Pixels } from 'tidelight';
import { withDevice } from '../cli/gpu.ts';
import { FRAME_SECONDS, type Contender, type Running, type Stage } from './contender.ts';
import { imitateBrowser } from './headless.ts';

export interface Course extends Pick<Stage, 'scene' | 'width' | 'height' | 'quality' | 'exposure'> {
  readonly frames: number;
  /** Whether to time the sky passes too. */
  readonly skyPasses?: boolean;
}

/** Milliseconds. */
export interface Times {
  /** Wall time of frames submitted back to back, over their number. */
  readonly frame: number;
  /** The median time in the renderer's own calls, which for us are `env.update` and `render`. */
  readonly cpu: number;
  /** From having a device until the GPU has finished the first frame. */
  readonly startup: number;
  /** The mean, so that amortised work counts, by timestamp queries. */
  readonly skyPasses?: number;
}

export async function race(contender: Contender, course: Course): Promise<{ times: Times; picture: Pixels }> {
  const { scene, frames } = course;
  const env = install(createWorld(), { seed: 7 });
  const moves = [scene.build(env), stir(env)];
  const pose = (frame: number): void => moves.forEach((move) => move?.(frame * FRAME_SECONDS));
  const warmUp = Math.ceil(frames / 2);
  let opened: Running | undefined;

  // Closed after the device's errors are read, because Babylon destroys the device when it is closed.
  return withDevice(async (device) => {
    imitateBrowser(device);
    const start = contender({ ...course, device, env, pose, length: 1 + warmUp + frames });
    const began = performance.now();
    const running = (opened = await start());
    let count = 0;
    const advance = (): number => {
      pose(count);
      running.follow?.();
      return count++ * FRAME_SECONDS;
    };
    const run = async (length: number): Promise<number[]> => {
      const spent = Array.from({ length }, () => {
        const seconds = advance();
        const before = performance.now();
        running.draw(seconds);
        return performance.now() - before;
      });
      await device.queue.onSubmittedWorkDone();
      return spent;
    };

    await run(1);
    const startup = performance.now() - began;
    await run(warmUp);
    const before = performance.now();
    const spent = await run(frames);
    const frame = (performance.now() - before) / frames;
    const times = { frame, cpu: spent.sort((a, b) => a - b)[frames >> 1], startup };
    const picture = await running.picture();
    if (!course.skyPasses || !device.features.has('timestamp-query')) return { times, picture };
    // Asked for without waiting, so that the GPU stays busy and keeps its clock up.
    const passes = await Promise.all(Array.from({ length: frames }, () => running.timeSky!(advance())));
    return { times: { ...times, skyPasses: passes.reduce((a, b) => a + b) / frames }, picture };
  }).finally(() => opened?.close?.());
}
