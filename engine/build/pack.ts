/** Makes the published WGSL small after gzip. Tests and the source keep the readable code. */
import { globalName, localName, wordMark } from '../gpu/packed.ts';
import { piecesOf } from './link.ts';
import { found, nameOf, rename } from './rename.ts';

/** Puts each declaration straight after those that it uses, from the entry points down. Names then come in order, and so do bindings. */
function inOrderOfUse(pieces: readonly string[]): string[] {
  const unplaced = new Map(pieces.map((piece) => [nameOf(piece), piece]));
  const placed = (name: string | undefined): string[] => {
    const piece = unplaced.get(name);
    unplaced.delete(name);
    return piece ? [...found(piece, /(?<![\w.])(\w+)/g).flatMap(placed), piece] : [];
  };
  const entries = pieces.filter((piece) => /@(compute|vertex|fragment)/.test(piece));
  const bindings = pieces
    .filter((piece) => piece.startsWith('@group'))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return [...bindings, ...entries, ...pieces].flatMap((piece) => placed(nameOf(piece)));
}

/** Writes each constant that is one number where it is used, unless its name means something else anywhere. */
function inlineNumbers(pieces: readonly string[]): string[] {
  const all = pieces.join('\n');
  const meanings = found(all, /(?:\b(?:let|var|const|fn|override) |var<[^>]*> |[(,{)](?=\w+:))(\w+)/g);
  const numbers = new Map<string, string>();
  for (const [, name, value] of all.matchAll(/^const (\w+)=(\d[\d.]*(?:e-?\d+)?u?);$/gm))
    if (meanings.indexOf(name) === meanings.lastIndexOf(name)) numbers.set(name, value);
  return pieces.map((piece) =>
    numbers.has(/^const (\w+)/.exec(piece)?.[1] ?? '')
      ? ''
      : piece.replace(/(?<![\w.])[A-Z]\w+/g, (name) => numbers.get(name) ?? name),
  );
}

/** `shaders` lists the pieces that are ever compiled together. */
export function shorten(pieces: readonly string[], shaders = [[...pieces.keys()]]): string[] {
  const naming = { global: globalName, member: globalName, local: localName };
  return rename(inlineNumbers(pieces), naming, shaders).map((piece) =>
    piece
      .replace(/(?<![\w.])0\.(?=\d*[1-9])/g, '.')
      .replace(/(?<![\w.])(\d+)\.0(?![\w.])/g, '$1.')
      .replace(/,(?=[)}])| (?=[@!])/g, '')
      .replace(/(?<=[\w)\].]) ?([-+*%&|^<>=!]+) ?(?=[\w(.])/g, (whole, operator: string) =>
        operator.includes('<') && !operator.includes('=') ? whole : operator,
      ),
  );
}

/** One text, in which each name or binding that is the next of its kind is a mark. */
function markNames(pieces: readonly string[]): string {
  let global = 0;
  const lines = pieces.map((piece) => {
    let [local, member] = [0, 0];
    return piece.replace(/\b[A-Za-z]\w*/g, (name, at: number) => {
      if (piece[at - 1] === '.') return name;
      if (name === localName(local)) return (local++, '#');
      if (name === globalName(global)) return (global++, '$');
      return piece.startsWith('struct') && name === globalName(member) ? (member++, '?') : name;
    });
  });
  let binding = 0;
  return lines
    .join('\n')
    .replace(/(?<=@binding\()\d+/g, (number) => (binding + 1 === (binding = Number(number)) ? "'" : number));
}

/** Each was the one that saved most after gzip, given those before it. */
// prettier-ignore
const WORDS = ["let #=", "return ", "vec3f", "vec2f", "@group(1)@binding(", "saturate(", ":texture_2d", "var ", "f32", "textureSampleLevel", "fn $(#:", "compute@workgroup_size(", "vec4f", "max(", ")->", "struct ${", "vec2u", "select(", "dot(", ",#:", "if(", "@builtin(global_invocation_id)", "textureDimensions(", ");}", "textureStore(", "3.14159265", "var<storage,read", "length(", "mix(", ",0."];

/** What `unpack` takes. Shaders share most of their declarations, so each is shipped once. */
export function pack(codes: readonly string[]): [text: string, words: string[], runs: number[][]] {
  const ordered = codes.map((code) => inOrderOfUse(piecesOf(code)));
  const pieces = [...new Set(ordered.flat())];
  const shaders = ordered.map((own) => own.map((piece) => pieces.indexOf(piece)));
  const short = shorten(pieces, shaders);
  const kept = [...short.keys()].filter((id) => short[id]);
  // WGSL's declarations may come in any order, so a shader is the lengths of the runs that it leaves and takes.
  const runs = shaders.map((ids) =>
    kept
      .map((id) => Number(ids.includes(id)))
      .join('')
      .split(/(1+)/)
      .slice(0, -1)
      .map((run) => run.length),
  );
  const text = WORDS.reduce((whole, word, i) => whole.replaceAll(word, wordMark(i)), markNames(short.filter(Boolean)));
  return [text, WORDS, runs];
}
