/** Reads the values of the command line's flags. */
import { TidelightError, tiers, type Quality } from 'tidelight';

const LONGEST_SIDE = 8192;

export function numberFlag(flag: string, text: string, least: number, most: number, whole = true): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
  throw new TidelightError(
    `--${flag} is "${text}", but must be a ${whole ? 'whole ' : ''}number from ${least} to ${most}.`,
  );
}

export function sizeFlag(text: string): { width: number; height: number } {
  const [width, height] = (/^(\d+)[x×](\d+)$/i.exec(text) ?? []).slice(1).map(Number);
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LONGEST_SIDE) return { width, height };
  throw new TidelightError(`--size is "${text}", but must be like 1280x720, with sides from 1 to ${LONGEST_SIDE}.`);
}

export function qualityFlag(text: string): Quality {
  if (Object.hasOwn(tiers, text)) return text as Quality;
  throw new TidelightError(`--quality is "${text}", but must be one of ${Object.keys(tiers).join(', ')}.`);
}
