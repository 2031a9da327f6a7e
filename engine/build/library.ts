/** Writes the WGSL that games add to their own shaders: each module of `shaders/library/`, linked, with every name prefixed. */
import { basename } from 'node:path';
import { declaredGroup, linkModule, piecesOf, type Sources } from './link.ts';
import { prefixNames } from './rename.ts';
import { emitLoaders } from './structs.ts';

const PREFIX = 'tl_';

export async function emitLibrary(sources: Sources): Promise<string> {
  const pieces: string[] = [];
  const bindings: Record<string, object> = {};
  const parts: Record<string, { pieces: number[]; bindings: string[] }> = {};
  for (const module of Object.keys(sources).filter((name) => name.startsWith('library/'))) {
    const { code, groups } = await linkModule(sources, module);
    const entries = groups.flatMap((owner) => (owner ? declaredGroup(owner, sources[owner])!.layout.entries : []));
    const loaders = emitLoaders(code, PREFIX);
    const part = (parts[basename(module)] = { pieces: [] as number[], bindings: [] as string[] });
    for (const piece of prefixNames(piecesOf(code), PREFIX)) {
      const [, declaration, name] = new RegExp(`^@group.*?(var.*?${PREFIX}(\\w+):.*)`).exec(piece) ?? [];
      if (name) {
        part.bindings.push(name);
        bindings[name] = { declaration, entry: entries.find((entry) => entry.name === name), ...loaders.get(name) };
      } else part.pieces.push(pieces.includes(piece) ? pieces.indexOf(piece) : pieces.push(piece) - 1);
    }
  }
  return [
    `export interface Binding { declaration: string; entry: GroupLayout['entries'][number]; load?: string; size?: number }`,
    `export const pieces: readonly string[] = ${JSON.stringify(pieces)};`,
    `export const bindings: Readonly<Record<string, Binding>> = ${JSON.stringify(bindings)};`,
    `export const parts: Readonly<Record<${Object.keys(parts)
      .map((name) => `'${name}'`)
      .join(' | ')}, { pieces: number[]; bindings: string[] }>> = ${JSON.stringify(parts)};\n`,
  ].join('\n');
}
