/** From a scene file's text to its JSON, refusing what is past a limit before it is built. */
import { TidelightError } from '../../../engine/errors.ts';
import { checkKeys, objectAt, SceneError, sceneLimits, shown, VERSION, type Json } from './format.ts';

const KEYS = ['$schema', 'version', 'seed', 'time', 'windState', 'assets', 'entities'];
/** A string, with the colon that makes it a key; or a bracket. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]|"/gs;

function lineOf(text: string, position: number): string {
  const lines = text.slice(0, position).split('\n');
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1},`;
}

/** It also finds a key that is given twice, of which `JSON.parse` would lose one. */
function checkShape(text: string): void {
  const open: Set<string>[] = [];
  let items = 0;
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    // A string with no end is for the parser to report.
    if (token === '"') return;
    if (colon && open.at(-1)?.has(string))
      throw new SceneError(lineOf(text, index), `repeats the key ${string.slice(0, 80)}`);
    if (colon) open.at(-1)?.add(string);
    else if (token === '}' || token === ']') open.pop();
    else if (!string && open.push(new Set()) > sceneLimits.nesting)
      throw new SceneError(lineOf(text, index), `is nested more than ${sceneLimits.nesting} deep`);
    else if (!string && open.length === 3 && ++items > sceneLimits.entities + 8)
      throw new SceneError('the list of entities', `is longer than ${sceneLimits.entities}`);
  }
}

export function parseScene(given: string): Json {
  if (typeof given !== 'string') throw new TidelightError("loadScene takes a scene file's text.");
  if (given.length > sceneLimits.characters)
    throw new SceneError('the text', `is longer than ${sceneLimits.characters} characters`);
  const text = given.replace(/^\uFEFF/, '');
  checkShape(text);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const [, reason = message, position] = /^(.*?) (?:in JSON )?at position (\d+)/s.exec(message) ?? [];
    throw new SceneError(
      position ? lineOf(text, Number(position)) : 'the text',
      `is not JSON (${reason.replace(/\s+/g, ' ')})`,
    );
  }
  const file = objectAt('the top level', json);
  if (file.version !== VERSION)
    throw new SceneError('version', `is ${shown(file.version)}, but this release reads version ${VERSION}`);
  return checkKeys('the top level', 'key', file, KEYS);
}
