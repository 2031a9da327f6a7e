/** Renames what linked WGSL declares. Each function takes minified top-level declarations, one to a piece. */

/** These mean something after a dot, whatever a struct declares. */
const BUILT_IN_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|fract|exp|whole|old_value|exchanged)$/;
/** An attribute that takes words of its own, a number, or a name with what stands on either side of it. */
const TOKEN = /@(?:builtin|interpolate|diagnostic)\([^)]*\)|@\w+|\d[\w.]*|(\.?)([A-Za-z_]\w*)(?=(.?))/g;

/** What a top-level declaration of one of these kinds declares. */
export const nameOf = (piece: string, kinds = 'fn|const|var|override|struct|alias'): string | undefined =>
  new RegExp(`^(?:@\\w+(?:\\([^)]*\\))? ?)*(?:${kinds})(?:<[^>]*>)? ?(\\w+)`).exec(piece)?.[1];

export const found = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]);

type Naming = Readonly<Record<'global' | 'member' | 'local', (index: number, old: string) => string>>;

/** Names are numbered as they are met. */
function numbered(met: Map<string, string>, old: string, name: Naming['global']): string {
  if (!met.has(old)) met.set(old, name(met.size, old));
  return met.get(old)!;
}

/** A number for each member's name: the lowest that no other member of its structs has. */
function placesOfMembers(pieces: readonly string[]): Map<string, number> {
  const structs = pieces.flatMap((piece) => (piece.startsWith('struct') ? [found(piece, /(\w+):/g)] : []));
  const places = new Map<string, number>();
  for (const name of structs.toSorted((a, b) => b.length - a.length).flat()) {
    if (places.has(name) || BUILT_IN_MEMBER.test(name)) continue;
    const taken = structs.flatMap((own) => (own.includes(name) ? own.map((other) => places.get(other)) : []));
    let place = 0;
    while (taken.includes(place)) place++;
    places.set(name, place);
  }
  return places;
}

/** A name is changed alike in all the pieces. `shaders` lists the pieces that are ever compiled together. */
export function rename(pieces: readonly string[], naming: Naming, shaders: readonly (readonly number[])[]): string[] {
  const declared = (kinds: string, among = pieces): string[] => among.flatMap((piece) => nameOf(piece, kinds) ?? []);
  const [callable, values] = [
    new Set(declared('fn|struct|alias')),
    new Set(declared('const|var|override|struct|alias')),
  ];
  const globals = new Map<string, string>();
  const members = placesOfMembers(pieces);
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
        return dot + (members.has(name) ? naming.member(members.get(name)!, name) : name);
      if (next === '(') return callable.has(name) ? numbered(globals, name, naming.global) : name;
      if (free.includes(name)) return numbered(locals, name, naming.local);
      return values.has(name) ? numbered(globals, name, naming.global) : name;
    });
  });
}

/** For code that joins a game's own. */
export function prefixNames(pieces: readonly string[], prefix: string): string[] {
  const same = (_: number, old: string): string => old;
  return rename(pieces, { global: (_, old) => prefix + old, member: same, local: same }, [[...pieces.keys()]]);
}
