/** Our WGSL for a game's own shaders, with the one bind group that it reads. */
import { checkNumber, TidelightError } from '../../engine/errors.ts';
import { resourcesOf } from '../../engine/gpu/pipelines.ts';
import type { GroupLayout } from '../../engine/gpu/shader.ts';
import { bindings, parts, pieces } from '../../shaders/generated/library.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Immersion, WaveField } from '../contracts/outputs.ts';
import { blendResources, type Surroundings } from '../contracts/veil.ts';
import { frameGroup } from '../renderer/begin-frame.ts';

/** The outputs that each part of the library reads. */
interface Needs {
  camera: unknown;
  surface: unknown;
  light: { readonly light: Daylight };
  waves: { readonly waves: WaveField };
  air: Surroundings & { readonly light: Daylight; readonly immersion: Immersion };
}

export type LibraryPart = keyof Needs;

/** All that some parts read, and the frame that it is of. */
export type LibraryInputs<Part extends LibraryPart> = { readonly frame: Frame } & ({
  [Name in Part]: (needs: Needs[Name]) => void;
}[Part] extends (needs: infer All) => void
  ? All
  : never);

export interface ShaderLibrary<Part extends LibraryPart> {
  /** WGSL to put before the game's own. Every name in it starts with `tl_`. */
  readonly code: string;
  /** For `createBindGroupLayout`. */
  readonly entries: GPUBindGroupLayoutEntry[];
  /** The bind group for one frame. */
  bind(inputs: LibraryInputs<Part>): GPUBindGroup;
}

/** The declarations of some parts, without those of their resources; and the names of those. */
export function gatherParts(names: readonly LibraryPart[]): { code: string; resources: string[] } {
  const chosen = names.map((name) => {
    if (Object.hasOwn(parts, name)) return parts[name];
    throw new TidelightError(
      `The shader library has no part "${name}". Its parts are ${Object.keys(parts).join(', ')}.`,
    );
  });
  const code = [...new Set(chosen.flatMap((part) => part.pieces))].map((id) => pieces[id]).join('\n');
  return { code, resources: [...new Set(chosen.flatMap((part) => part.bindings))] };
}

/** Each resource that these outputs hold, by its name in the library. */
export function libraryResources(
  inputs: { readonly frame: Frame } & Partial<Needs['air'] & Needs['waves']>,
): Record<string, object> {
  const { frame, light, waves } = inputs;
  const groups = [frameGroup(frame), light?.group, waves?.group];
  return Object.assign(
    {},
    ...groups.map((group) => group && resourcesOf(group)),
    inputs.immersion && blendResources(inputs as Needs['air']),
  );
}

export function shaderLibrary<Part extends LibraryPart>(
  names: readonly Part[],
  { group }: { readonly group: number },
): ShaderLibrary<Part> {
  checkNumber('group', group, 0, 7);
  const { code, resources } = gatherParts(names);
  const entries = resources.map((name, binding) => ({ ...bindings[name].entry, binding }));
  const layout: GroupLayout = { name: 'tidelight library', entries };
  const declarations = resources.map(
    (name, binding) => `@group(${group}) @binding(${binding}) ${bindings[name].declaration}\n`,
  );
  return {
    code: `${declarations.join('')}${code}\n`,
    entries,
    bind(inputs) {
      const found = libraryResources(inputs);
      const missing = resources.find((name) => !found[name]);
      if (missing) throw new TidelightError(`The library needs ${missing}, which a later stage of the frame makes.`);
      return inputs.frame.device.bind(layout, found);
    },
  };
}
