/** What each stage of the frame returns. */
import type * as Out from './outputs.ts';
import type { Surroundings } from './veil.ts';

export interface Prepared {
  readonly normalMap: Out.NormalMap;
  readonly waves: Out.WaveField;
  readonly wakes: Out.Wakes;
  readonly foam: Out.Foam;
  readonly exclusions: Out.Exclusions;
  readonly air: Out.Air;
  readonly weather: Out.CloudField;
  readonly cloudShadow: Out.CloudShadow;
  readonly skyLight: Out.SkyLight;
  readonly light: Out.Daylight;
  readonly haze: Out.Haze;
  readonly readings: Out.SkyReadings;
}

export interface Lit {
  readonly meshes: Out.Meshes;
  readonly gbuffer: Out.GBuffer;
  readonly shadows: Out.MeshShadows;
  readonly lamps: Out.LampLists;
  readonly opaque: Out.Opaque;
}

export interface Composed extends Surroundings {
  readonly immersion: Out.Immersion;
  readonly radiance: Out.Radiance;
}

export interface Finished {
  readonly radiance: Out.Radiance;
  readonly picture: Out.Picture;
}

/** All that a frame produced. `read` looks into it. */
export type Drawn = Prepared & Omit<Lit, 'meshes'> & Composed & Finished;
