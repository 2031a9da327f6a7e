/** Renames what linked WGSL declares. Each function takes minified top-level declarations, one to a piece. */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** These mean something after a dot, whatever a struct declares. */
const BUILT_IN_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|fract|exp|whole|old_value|exchanged)$/;
/** An attribute that takes words of its own, a number, or a name with what stands on either side of it. */
const TOKEN = /@(?:builtin|interpolate|diagnostic)\([^)]*\)|@\w+|\d[\w.]*|(\.?)([A-Za-z_]\w*)(?=(.?))/g;

/** No word of WGSL is this short and has a capital, and none is a letter and a digit. */
const globalName = (i: number): string =>
  LETTERS[i % 26].toUpperCase() + (i < 26 ? '' : Math.floor(i / 26 - 1).toString(36));
const localName = (i: number): string => LETTERS[i % 26] + (i < 26 ? '' : Math.floor(i / 26 - 1));

const found = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]);

type Naming = Readonly<Record<'global' | 'member' | 'local', (index: number, old: string) => string>>;

function numbered(names: readonly string[], name: Naming['global']): Map<string, string> {
  return new Map([...new Set(names)].map((old, index) => [old, name(index, old)]));
}

/** A name is changed alike in all the pieces. */
function rename(pieces: readonly string[], naming: Naming): string[] {
  const declared = (kinds: string): string[] =>
    pieces.flatMap((piece) =>
      found(piece, new RegExp(`^(?:@\\w+(?:\\([^)]*\\))? ?)*(?:${kinds})(?:<[^>]*>)? ?(\\w+)`, 'g')),
    );
  const [callable, values] = [
    new Set(declared('fn|struct|alias')),
    new Set(declared('const|var|override|struct|alias')),
  ];
  const globals = numbered([...callable, ...values], naming.global);
  const fields = pieces.flatMap((piece) => (piece.startsWith('struct') ? found(piece, /(\w+):/g) : []));
  const members = numbered(
    fields.filter((name) => !BUILT_IN_MEMBER.test(name)),
    naming.member,
  );

  return pieces.map((piece) => {
    const isStruct = piece.startsWith('struct');
    const own = isStruct ? [] : found(piece, /(?:\b(?:let|var|const) |[(,)](?=\w+:))(\w+)/g);
    // One that hides a global keeps hiding it.
    const locals = numbered(
      own.filter((name) => !values.has(name)),
      naming.local,
    );
    return piece.replace(TOKEN, (token, dot: string, name: string | undefined, next: string) => {
      if (!name) return token;
      if (dot || (isStruct && next === ':')) return dot + (members.get(name) ?? name);
      if (next === '(') return callable.has(name) ? globals.get(name)! : name;
      return locals.get(name) ?? (values.has(name) ? globals.get(name)! : name);
    });
  });
}

/** For the published bundle. Tests and the source keep the readable names. */
export function shortenNames(pieces: readonly string[]): string[] {
  return rename(pieces, { global: globalName, member: globalName, local: localName }).map((piece) =>
    piece
      .replace(/(?<![\w.])0\.(?=\d*[1-9])/g, '.')
      .replace(/(?<![\w.])(\d+)\.0(?![\w.])/g, '$1.')
      .replace(/(?<=[\w)\].]) (-|&&|\|\||[&|^%]) (?=[\w(.!])|(?<=[)\]][-+=]) /g, '$1'),
  );
}

/** For code that joins a game's own. */
export function prefixNames(pieces: readonly string[], prefix: string): string[] {
  const same = (_: number, old: string): string => old;
  return rename(pieces, { global: (_, old) => prefix + old, member: same, local: same });
}
