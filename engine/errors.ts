/** The base of every error that tidelight throws or reports. */
export class TidelightError extends Error {
  override name = 'TidelightError';
}

/** A component field holds, or was offered, a value that its schema does not allow. */
export class FieldError extends TidelightError {
  override name = 'FieldError';

  constructor(
    readonly component: string,
    readonly field: string,
    readonly entity: number,
    readonly value: unknown,
    expected: string,
  ) {
    const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
    super(`${component}.${field} of entity ${entity} is ${shown}, but must be ${expected}.`);
  }
}

/** The GPU has refused some work, run out of memory, or gone. */
export class GpuError extends TidelightError {
  override name = 'GpuError';

  constructor(
    readonly kind: 'validation' | 'out-of-memory' | 'lost',
    detail: string,
  ) {
    const what = { validation: 'refused the work', 'out-of-memory': 'is out of memory', lost: 'device was lost' };
    super(`The GPU ${what[kind]}: ${detail}`);
  }
}

export type ErrorHandler = (error: TidelightError) => void;

/** An argument, if it is a number in its range. */
export function checkNumber(name: string, value: number, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new TidelightError(`${name} is ${String(value)}, but must be a number from ${least} to ${most}.`);
}

/** A copy of an argument, if it has this many numbers, none larger than `most`. */
export function checkVector(name: string, values: ArrayLike<number>, length: number, most: number): number[] {
  if (values?.length !== length) throw new TidelightError(`${name} must be an array of ${length} numbers.`);
  const copy: number[] = [];
  for (let i = 0; i < length; i++) {
    const value = values[i];
    // The sentence is made only for a fault.
    copy.push(
      typeof value === 'number' && Math.abs(value) <= most
        ? value
        : checkNumber(`A part of ${name.toLowerCase()}`, value, -most, most),
    );
  }
  return copy;
}

/** A call's options, if they are an object with none but these keys. A misspelt one would otherwise pass silently. */
export function checkOptions<Options extends object>(
  call: string,
  options: Options,
  known: readonly string[],
): Options {
  const stray =
    typeof options === 'object' && options ? Object.keys(options).find((key) => !known.includes(key)) : options;
  if (stray === undefined) return options;
  throw new TidelightError(`${call} has no option "${stray}". It takes { ${known.join(', ')} }.`);
}
