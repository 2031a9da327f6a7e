/** Renames what linked WGSL declares. Each function takes minified top-level declarations, one to a piece. */

import { globalName, localName, wordMark } from '../gpu/short-names.ts';

/** These mean something after a dot, whatever a struct declares. */
const BUILT_IN_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|fract|exp|whole|old_value|exchanged)$/;
/** An attribute that takes words of its own, a number, or a name with what stands on either side of it. */
const TOKEN = /@(?:builtin|interpolate|diagnostic)\([^)]*\)|@\w+|\d[\w.]*|(\.?)([A-Za-z_]\w*)(?=(.?))/g;

const found = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]);

type Naming = Readonly<Record<'global' | 'member' | 'local', (index: number, old: string) => string>>;

/** Names are numbered as they are met. */
function numbered(met: Map<string, string>, old: string, name: Naming['global']): string {
  if (!met.has(old)) met.set(old, name(met.size, old));
  return met.get(old)!;
}

/** A name is changed alike in all the pieces. `shaders` lists the pieces that are ever compiled together. */
function rename(pieces: readonly string[], naming: Naming, shaders: readonly (readonly number[])[]): string[] {
  const declared = (kinds: string, among = pieces): string[] =>
    among.flatMap((piece) =>
      found(piece, new RegExp(`^(?:@\\w+(?:\\([^)]*\\))? ?)*(?:${kinds})(?:<[^>]*>)? ?(\\w+)`, 'g')),
    );
  const [callable, values] = [
    new Set(declared('fn|struct|alias')),
    new Set(declared('const|var|override|struct|alias')),
  ];
  const globals = new Map<string, string>();
  const fields = pieces.flatMap((piece) => (piece.startsWith('struct') ? found(piece, /(\w+):/g) : []));
  const [ownFields, members] = [
    new Set(fields.filter((name) => !BUILT_IN_MEMBER.test(name))),
    new Map<string, string>(),
  ];
  const inScope = shaders.map(
    (ids) =>
      new Set(
        declared(
          'const|var|override|struct|alias',
          ids.map((id) => pieces[id]),
        ),
      ),
  );

  return pieces.map((piece, id) => {
    const isStruct = piece.startsWith('struct');
    const own = isStruct ? [] : found(piece, /(?:\b(?:let|var|const) |[(,)](?=\w+:))(\w+)/g);
    // One that hides a global keeps hiding it.
    const visible = inScope.filter((_, shader) => shaders[shader].includes(id));
    const [free, locals] = [own.filter((name) => !visible.some((names) => names.has(name))), new Map<string, string>()];
    return piece.replace(TOKEN, (token, dot: string, name: string | undefined, next: string) => {
      if (!name) return token;
      if (dot || (isStruct && next === ':'))
        return dot + (ownFields.has(name) ? numbered(members, name, naming.member) : name);
      if (next === '(') return callable.has(name) ? numbered(globals, name, naming.global) : name;
      if (free.includes(name)) return numbered(locals, name, naming.local);
      return values.has(name) ? numbered(globals, name, naming.global) : name;
    });
  });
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

/** For the published bundle. Tests and the source keep the readable names. */
export function shortenNames(pieces: readonly string[], shaders = [[...pieces.keys()]]): string[] {
  return rename(inlineNumbers(pieces), { global: globalName, member: globalName, local: localName }, shaders).map(
    (piece) =>
      piece
        .replace(/(?<![\w.])0\.(?=\d*[1-9])/g, '.')
        .replace(/(?<![\w.])(\d+)\.0(?![\w.])/g, '$1.')
        .replace(/,(?=[)}])/g, '')
        .replace(/(?<=[\w)\].]) ?([-+*%&|^<>=!]+) ?(?=[\w(.])/g, (whole, operator: string) =>
          operator.includes('<') && !operator.includes('=') ? whole : operator,
        ),
  );
}

const WORD =
  /[;{](?:let|var) #=|;return |@group\(1\)@binding\(|:texture_2d<f32>|\)->f32\{|vec[234][fu]\(?|[a-z]\w{2,}\(|f32/g;
const MARKED_WORDS = 19;

/** One text, in which each name that is the next of its kind is a mark; and then the words that have marks too. */
export function packNames(pieces: readonly string[]): string[] {
  let [global, member] = [0, 0];
  const lines = pieces.map((piece) => {
    let local = 0;
    return piece.replace(/\b[A-Za-z]\w*/g, (name) => {
      if (name === localName(local)) return (local++, '#');
      if (name === globalName(global)) return (global++, '$');
      return name === globalName(member) ? (member++, '?') : name;
    });
  });
  let text = lines.join('\n');
  const words = Array.from({ length: MARKED_WORDS }, (_, i) => {
    const counts = new Map<string, number>();
    for (const word of text.match(WORD)!) counts.set(word, (counts.get(word) ?? 0) + 1);
    const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
    text = text.replaceAll(commonest, wordMark(i));
    return commonest;
  });
  return [text, ...words];
}

/** For code that joins a game's own. */
export function prefixNames(pieces: readonly string[], prefix: string): string[] {
  const same = (_: number, old: string): string => old;
  return rename(pieces, { global: (_, old) => prefix + old, member: same, local: same }, [[...pieces.keys()]]);
}
