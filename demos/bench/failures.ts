/** Turns what a world reports into a failure: frames that the GPU refused take no time, and show nothing. */
import type { TidelightError } from 'tidelight';

export type OnError = (error: TidelightError) => void;

/** `check` throws the first error that `onError` has heard of. */
export function firstFailure(): { onError: OnError; check: () => void } {
  let failure: TidelightError | undefined;
  return {
    onError: (error) => (failure ??= error),
    check() {
      if (failure) throw failure;
    },
  };
}

export function strictly<Result>(device: GPUDevice, work: (onError: OnError) => Promise<Result>): Promise<Result> {
  const { onError, check } = firstFailure();
  return work(onError).finally(() => device.queue.onSubmittedWorkDone().then(check));
}
