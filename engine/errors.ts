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

export type ErrorHandler = (error: TidelightError) => void;
