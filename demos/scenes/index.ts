import { TidelightError } from 'tidelight';
import { classicWaves } from './classic-waves.ts';
import { cloudShadows } from './cloud-shadows.ts';
import { lights } from './lights.ts';
import { ocean } from './ocean.ts';
import type { DemoScene } from './scene.ts';
import { shores } from './shores.ts';
import { clearSky, skies } from './skies.ts';

export const scenes: Readonly<Record<string, DemoScene>> = {
  ocean,
  'classic-waves': classicWaves,
  'cloud-shadows': cloudShadows,
  lights: lights(1024),
  ...skies,
  ...shores,
  sky: clearSky,
};

export function sceneNamed(name: string): DemoScene {
  if (Object.hasOwn(scenes, name)) return scenes[name];
  throw new TidelightError(`There is no scene named "${name}". The scenes are ${Object.keys(scenes).join(', ')}.`);
}
