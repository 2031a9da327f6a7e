import { TidelightError } from 'tidelight';
import { beach, underwater } from './bay.ts';
import { classicWaves } from './classic-waves.ts';
import { cloudShadows } from './cloud-shadows.ts';
import { floating } from './floating.ts';
import { fly } from './fly.ts';
import { harbour } from './harbour.ts';
import { island } from './island.ts';
import { lights } from './lights.ts';
import { meshes } from './meshes.ts';
import { ocean } from './ocean.ts';
import type { DemoScene } from './scene.ts';
import { sail } from './sail.ts';
import { clearSky, skies } from './skies.ts';
import { lake, river } from './valley.ts';

export const scenes: Readonly<Record<string, DemoScene>> = {
  ocean,
  'classic-waves': classicWaves,
  'cloud-shadows': cloudShadows,
  lights: lights(1024),
  sail,
  fly,
  island,
  harbour,
  ...skies,
  beach,
  underwater,
  lake,
  river,
  sky: clearSky,
};

/** Scenes of any size, for benchmarks. Each is named with its count, as in `lights-4096`. */
const sized: Readonly<Record<string, (count: number) => DemoScene>> = {
  lights,
  floating,
  still: (count) => meshes(count, false),
  moving: (count) => meshes(count, true),
};

export function sceneNamed(name: string): DemoScene {
  if (Object.hasOwn(scenes, name)) return scenes[name];
  const [, kind, count] = /^(lights|floating|still|moving)-([1-9]\d{0,5})$/.exec(name) ?? [];
  if (kind) return sized[kind](Number(count));
  throw new TidelightError(`There is no scene named "${name}". The scenes are ${Object.keys(scenes).join(', ')}.`);
}
