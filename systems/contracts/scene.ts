/** What the extract step publishes: validated snapshots of the world, and all that render systems may read of it. */
import type { GerstnerWave } from '../../engine/physics/gerstner.ts';
import type { Quat, Vec2, Vec3 } from '../../engine/physics/maths.ts';
import type { Bed } from '../../engine/physics/shoal.ts';
import type { WaterOptics } from '../../engine/physics/water-optics.ts';
import type { MeshTable } from './meshes.ts';

export interface CameraSnapshot {
  readonly entity: number;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly fovY: number;
  readonly near: number;
  readonly exposure: number;
  readonly exposureBias: number;
}

/** A light at infinity. */
export interface Luminary {
  /** Towards the light. */
  readonly direction: Vec3;
  /** Lux above the air. 0 when the world has no such light. */
  readonly illuminance: number;
}

export interface SkySnapshot {
  readonly sun: Luminary;
  readonly moon: Luminary;
  /** The one of those two that lights surfaces and clouds directly, and casts shadows. */
  readonly key: Luminary;
  /** Takes a direction in the world to one among the stars, whose +Y is the celestial pole. */
  readonly stars: Quat;
  readonly haze: number;
  readonly fog: number;
  readonly fogHeight: number;
}

/** A rectangle on the water. `axis` is the (x, z) of its own X. */
export interface Bounds {
  readonly centre: Vec2;
  readonly halfSize: Vec2;
  readonly axis: Vec2;
}

/** Whether a point lies within a margin of the bounds. No bounds hold every point. */
export function withinBounds(bounds: Bounds | undefined, x: number, z: number, margin = 0): boolean {
  if (!bounds) return true;
  const { centre, halfSize, axis } = bounds;
  const [dx, dz] = [x - centre[0], z - centre[1]];
  return (
    Math.abs(dx * axis[0] + dz * axis[1]) <= halfSize[0] + margin &&
    Math.abs(dz * axis[0] - dx * axis[1]) <= halfSize[1] + margin
  );
}

export interface WaterSnapshot {
  readonly entity: number;
  readonly time: number;
  readonly bounds: Bounds | undefined;
  readonly bed: Bed | undefined;
  /** The current in m/s, and how far it has carried the surface. */
  readonly flow: Vec2;
  readonly carried: Vec2;
  /** Four times the rms height of the waves. */
  readonly waveHeight: number;
  readonly level: number;
  readonly depth: number;
  /** Longest first. */
  readonly waves: readonly GerstnerWave[];
  /** The wind that ruffles the surface: its speed, its direction, and how far its air has travelled. */
  readonly windSpeed: number;
  readonly downwind: Vec2;
  readonly windRun: Vec2;
  /** The rms height of the band under the sum's waves, which is drawn near the camera and is in no query. */
  readonly chopHeight: number;
  /** Mean square slopes of the two bands that are shorter than the waves of the sum. */
  readonly chopVariance: number;
  readonly rippleVariance: number;
  readonly rippleSlope: number;
  readonly whitecapCover: number;
  readonly optics: WaterOptics;
}

/** Where each value starts in a row of `Disturbances.hulls`. `sides` are the three edges of its box, which it `fills` in part. */
export const HullRow = { entity: 0, position: 1, sides: 4, fills: 13, length: 14 } as const;

export interface Splash {
  /** Counts the world's splashes, so that a renderer makes each only once. */
  readonly serial: number;
  readonly time: number;
  readonly x: number;
  readonly z: number;
  readonly radius: number;
  readonly speed: number;
}

/** What makes wakes and spray. */
export interface Disturbances {
  readonly hulls: Table;
  /** The recent ones, oldest first. */
  readonly splashes: readonly Splash[];
}

/** A box that water stays out of. */
export interface ExclusionSnapshot {
  readonly centre: ArrayLike<number>;
  /** From the centre to three of its faces. */
  readonly axes: readonly ArrayLike<number>[];
}

export interface CloudLayerSnapshot {
  /** Tells layers of one seed apart. */
  readonly variant: number;
  readonly coverage: number;
  readonly type: number;
  readonly base: number;
  readonly top: number;
  readonly density: number;
  readonly featureSize: number;
  readonly fibre: number;
  readonly precipitation: number;
  /** Metres that the layer has been carried, in x and z. */
  readonly drift: Vec2;
}

/** A local storm, or, with a negative strength, a clearing. */
export interface WeatherCell {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
  readonly strength: number;
  /** The altitude that a storm towers to. */
  readonly top: number;
}

export interface CloudsSnapshot {
  /** Lowest first. A layer with no coverage is left out, unless a storm grows out of it. */
  readonly layers: readonly CloudLayerSnapshot[];
  /** Clearings first. */
  readonly cells: readonly WeatherCell[];
}

/** A `SkyProbe`. Its ticket tells it from a later probe on a recycled id. */
export interface ProbeSnapshot {
  readonly entity: number;
  readonly ticket: number;
  readonly position: Vec3;
}

/** Many things of one kind, as rows of numbers. The next update overwrites them. */
export interface Table {
  readonly rows: Float64Array;
  readonly count: number;
}

/** Where each value starts in a `LampPlace` of the shaders. `position` is within its `cell`, and `shadow` counts the casters from 1. */
// prettier-ignore
export const enum LampPlace { position = 0, range = 3, cell = 4, shadow = 7 }

/** The same for a `LampLook`. A cone is saturate(axis · ray + offset)². */
// prettier-ignore
export const enum LampLook { intensity = 0, offset = 3, axis = 4 }

/** The numbers in either. */
export const LAMP_ROW = 8;

/** The next update overwrites it. */
export interface LampTable {
  readonly count: number;
  readonly places: Float32Array<ArrayBuffer>;
  /** The same, for the cells, which are integers. */
  readonly cells: Int32Array;
  readonly looks: Float32Array<ArrayBuffer>;
  /** One changes whenever a row does, and the other unless point lamps have only moved. */
  readonly revision: number;
  readonly lookRevision: number;
  /** Where the rows of those that ask for shadows start. */
  readonly casters: readonly number[];
}

export interface Scene {
  readonly time: number;
  readonly seed: number;
  /** By entity, oldest first. One with a bad value has no snapshot. */
  readonly cameras: ReadonlyMap<number, CameraSnapshot | undefined>;
  readonly sky: SkySnapshot;
  /** The endless sea first, then the bounded waters from the lowest up. */
  readonly waters: readonly WaterSnapshot[];
  readonly disturbances: Disturbances;
  readonly exclusions: readonly ExclusionSnapshot[];
  readonly clouds: CloudsSnapshot;
  readonly skyProbes: readonly ProbeSnapshot[];
  readonly cloudShadow: { readonly enabled: boolean; readonly floor: number };
  readonly meshes: MeshTable;
  readonly lamps: LampTable;
}
