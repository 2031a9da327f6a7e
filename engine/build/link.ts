/** Links WESL modules, and works out the bind groups and structs that they declare. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { link } from 'wesl';
import { Stage } from '../gpu/flags.ts';
import type { GroupLayout } from '../gpu/shader.ts';
import { EARTH_RADIUS, GRAVITY } from '../physics/constants.ts';
import { GUST_BEND } from '../physics/gusts.ts';
import { SURF_SHOALING } from '../physics/shoal.ts';

/** WESL source by module name, such as `clouds/march`. */
export type Sources = Readonly<Record<string, string>>;

export function readSources(folder: string): Sources {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.wesl'));
  const entries = files
    .sort()
    .map((file) => [file.slice(0, -5).replaceAll('\\', '/'), readFileSync(join(folder, file), 'utf8')]);
  return Object.fromEntries(entries) as Sources;
}

/** What the CPU's physics shares with the shaders, as WGSL floats. */
const CONSTANTS = Object.fromEntries(
  Object.entries({ EARTH_RADIUS, GRAVITY, GUST_BEND, SURF_SHOALING }).map(([name, value]) => [
    name,
    value.toExponential(),
  ]),
);

const BINDING = /@group\((\d)\) @binding\((\d+)\) var(?:<([^>]+)>)? (\w+): ([^;]+);/g;

function layoutEntry(space: string | undefined, type: string): Omit<GPUBindGroupLayoutEntry, 'binding'> {
  const visibility = Stage.vertex | Stage.fragment | Stage.compute;
  if (space === 'uniform') return { visibility, buffer: { type: 'uniform' } };
  if (space?.includes('read_write')) return { visibility: Stage.compute, buffer: { type: 'storage' } };
  if (space) return { visibility, buffer: { type: 'read-only-storage' } };
  if (type.startsWith('sampler'))
    return { visibility, sampler: { type: type === 'sampler' ? 'filtering' : 'comparison' } };
  const [, kind, shape, element] = /^texture_(storage_|depth_)?(\w+)(?:<(\w+))?/.exec(type)!;
  const viewDimension = shape.replace('_', '-') as GPUTextureViewDimension;
  if (kind === 'storage_')
    return { visibility: Stage.compute, storageTexture: { format: element as GPUTextureFormat, viewDimension } };
  return { visibility, texture: { sampleType: kind ? 'depth' : element === 'u32' ? 'uint' : 'float', viewDimension } };
}

/** The one bind group that a module declares, if any, with its number. */
export function declaredGroup(name: string, source: string): { index: number; layout: GroupLayout } | undefined {
  const found = [...source.matchAll(BINDING)];
  if (found.length === 0) return undefined;
  if (found.some((match) => match[1] !== found[0][1])) throw new Error(`${name}.wesl declares more than one group.`);
  const entries = found.map(([, , binding, space, variable, type]) => ({
    name: variable,
    binding: Number(binding),
    ...layoutEntry(space, type),
  }));
  return { index: Number(found[0][1]), layout: { name, entries } };
}

export interface Linked {
  readonly code: string;
  /** The module that declares each group in use, by group number. */
  readonly groups: readonly (string | undefined)[];
  readonly workgroup?: [number, number, number];
}

export async function linkModule(sources: Sources, name: string): Promise<Linked> {
  const weslSrc = Object.fromEntries(Object.entries(sources).map(([module, source]) => [`./${module}.wesl`, source]));
  const owners = new Set([name]);
  const { dest: code } = await link({
    weslSrc,
    rootModuleName: `./${name}.wesl`,
    constants: CONSTANTS,
    keepComments: false,
    mangler(declaration, module, proposed, taken) {
      const owner = module.modulePath.replace('package::', '').replaceAll('::', '/');
      const declared = owner in sources ? declaredGroup(owner, sources[owner]) : undefined;
      if (declared?.layout.entries.some((entry) => entry.name === declaration.originalName)) owners.add(owner);
      return taken.has(proposed) ? `${owner.replaceAll('/', '_')}_${proposed}` : proposed;
    },
  });
  const groups: (string | undefined)[] = [];
  for (const owner of owners) {
    const index = declaredGroup(owner, sources[owner])?.index;
    if (index === undefined) continue;
    if (groups[index]) throw new Error(`${name}.wesl uses both ${groups[index]} and ${owner} as group ${index}.`);
    groups[index] = owner;
  }
  const size = /@workgroup_size\(([\d, ]+)\)/.exec(code)?.[1].split(',').map(Number);
  return { code, groups: [...groups], workgroup: size && [size[0], size[1] ?? 1, size[2] ?? 1] };
}

/** Drops the white space that WGSL does not need. */
function minify(code: string): string {
  return code
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}()[\],;:*/]) ?/g, '$1')
    .replace(/(?<![<>]) ([-+*/|&^=!]?=|\+) /g, '$1');
}

/** Each top-level declaration of linked code, minified. */
export function piecesOf(code: string): string[] {
  return code
    .trim()
    .split(/^(?=[@\w])/m)
    .map(minify);
}
