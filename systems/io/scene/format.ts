/** What a scene file is, and how a fault in one is told. */
import { schemas } from '../../../components/index.ts';
import { TidelightError } from '../../../engine/errors.ts';

export const VERSION = 1;

export const sceneLimits = { characters: 2 ** 28, entities: 1_000_000, nesting: 16 } as const;

/** These two are keys of the file itself: `seed` and `windState`. */
const OF_THE_WORLD = ['Seed', 'WindState'];

export const savedComponents = (): (keyof typeof schemas)[] =>
  (Object.keys(schemas) as (keyof typeof schemas)[]).filter((name) => !OF_THE_WORLD.includes(name));

/** A scene file could not be loaded, and the world is as it was. */
export class SceneError extends TidelightError {
  override name = 'SceneError';

  constructor(
    /** Such as `entities[2].Wind.speed`, or a line and column. */
    readonly place: string,
    fault: string,
  ) {
    super(`In the scene file, ${place} ${fault}`.replace(/[^?.]$/, '$&.'));
  }
}

export type Json = Readonly<Record<string, unknown>>;

/** A value as the file has it, cut short if it is long. */
export const shown = (value: unknown): string =>
  typeof value === 'object' && value
    ? Array.isArray(value)
      ? 'a list'
      : 'an object'
    : (JSON.stringify(value)?.slice(0, 80) ?? 'missing');

export function objectAt(place: string, value: unknown): Json {
  if (typeof value === 'object' && value && !Array.isArray(value)) return value as Json;
  throw new SceneError(place, `is ${shown(value)}, but must be an object`);
}

/** The edits that turn one name into another, whatever the case. Swapping two neighbours is one edit. */
function distance(first: string, second: string): number {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? rows[i - 1][j - 1] + 1 : Infinity;
      next.push(Math.min(next[j] + 1, rows[i][j + 1] + 1, rows[i][j] + Number(a[i] !== b[j]), swapped));
    }
    rows.push(next);
  }
  return rows[a.length][b.length];
}

export function unknownName(place: string, what: string, name: string, known: readonly string[]): SceneError {
  const gaps = known.slice(0, 1000).map((other) => distance(name.slice(0, 60), other.slice(0, 60)));
  const hint = known.length > 0 ? `: did you mean ${shown(known[gaps.indexOf(Math.min(...gaps))])}?` : '';
  return new SceneError(place, `has the unknown ${what} ${shown(name)}${hint}`);
}

export function checkKeys(place: string, what: string, object: Json, known: readonly string[]): Json {
  const stray = Object.keys(object).find((key) => !known.includes(key));
  if (stray !== undefined) throw unknownName(place, what, stray, known);
  return object;
}
