/** What render systems hand each other. Each type is branded, so that no output can be passed for another. */
import type { Texture } from '../../engine/gpu/scope.ts';
import type { Group } from '../../engine/gpu/shader.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import type { DaylightData } from '../../shaders/generated/lighting/daylight.ts';
import type { Blob } from '../../shaders/generated/water/wake_stir.ts';
import type { Frame } from './frame.ts';
import type { MeshKind, MeshTable } from './meshes.ts';
import type { ProbeSnapshot, SkySnapshot, WaterSnapshot } from './scene.ts';

type Output<Kind extends string, Fields> = { readonly kind: Kind } & Readonly<Fields>;

/** The generated ripple map, with all its mips, where there is water. */
export type NormalMap = Output<'normal map', { map: Texture | undefined }>;

/** The short waves on a tile: slopes and height, each with a variance of 1, and curvature. */
export type Chop = Output<'chop', { slopes: GPUTextureView }>;

/** Water that a hull or a splash has pushed aside: at this height, going this fast through it and down into it. */
export interface Stir extends Blob {
  readonly height: number;
  readonly velocity: Vec2;
  readonly plunge: number;
  /** Whether it is the part of its hull that goes first. */
  readonly leads: boolean;
}

/** How hard it rains at the camera, as one float. */
export type Rainfall = Output<'rainfall', { buffer: GPUBuffer }>;

/** The water that the camera is in, or else the first in view, for `shaders/water/immersion.wesl`. */
export type Immersion = Output<'immersion', { data: GPUBuffer }>;

/** The ripples that hulls and splashes have made, and where the camera is in their two tiles. None if all is calm. */
export type Wakes = Output<'wakes', { cells: GPUBuffer; eye: readonly number[] | undefined; stirs: readonly Stir[] }>;

/** The boxes that water stays out of, for `shaders/water/exclusion.wesl`. */
export type Exclusions = Output<'exclusions', { boxes: GPUBuffer; empty: boolean }>;

/** One water's waves and ripples, for `shaders/water/`. */
export interface WaterBody {
  readonly group: Group<'water/field'>;
  readonly water: WaterSnapshot;
  /** The most that its surface moves, and how far out it is drawn, in metres. */
  readonly motion: number;
  readonly reach: number;
}

/** Every water. `group` is the first one's, or a blank. */
export type WaveField = Output<'wave field', { bodies: readonly WaterBody[]; group: Group<'water/field'> }>;

/** The foam that whitecaps have left on the first water, and where its maps lie. */
export type Foam = Output<'foam', { map: GPUTextureView; place: GPUBuffer }>;

/** The atmosphere's tables, and the sky that they were made for. */
export type Air = Output<
  'air',
  { sky: SkySnapshot; transmittance: GPUTextureView; scattering: GPUTextureView; skyView: GPUTextureView }
>;

/** The density of the clouds, for `shaders/clouds/`. */
export type CloudField = Output<
  'cloud field',
  {
    group: Group<'clouds/field'>;
    empty: boolean;
    raining: boolean;
    /** The share of the sky that is cloudy, and the altitudes between which clouds lie. */
    cover: number;
    base: number;
    top: number;
    /** How far the camera is under a local storm, from 0 to 1. */
    storminess: number;
    /** How far the lowest layer has drifted. */
    drift: Vec2;
    /** Metres that cloud edges have moved, apart from that drift. It only grows, so a cache can tell its own age. */
    odometer: number;
  }
>;

/** How much of the key light the clouds let through, at any point. */
export type CloudShadow = Output<'cloud shadow', { map: GPUTextureView; data: DaylightData['shadow']; floor: number }>;

/** For each probe, four floats: cloud density, sun visibility, rain, and one unused. */
export type SkyReadings = Output<'sky readings', { probes: readonly ProbeSnapshot[]; buffer: GPUBuffer }>;

/** The light of the sky and its clouds: sharp, and blurred for rough and matte surfaces. With no sun or cloud, it is `faint`. */
export type SkyLight = Output<'sky light', { probe: GPUTextureView; lobes: GPUTextureView; faint: boolean }>;

/** The lighting bundle, for `shaders/lighting/daylight.wesl`. */
export type Daylight = Output<
  'daylight',
  {
    group: Group<'lighting/daylight'>;
    /** Whether clouds or fog vary it from place to place. */
    uneven: boolean;
  }
>;

/** The light of air and fog along the view's rays. It is blank, and not read, when there is neither sun nor fog. */
export type Haze = Output<'haze', { volume: GPUTextureView }>;

/** One kind of mesh on the GPU. `variant` picks the code of `shaders/geometry/instance.wesl` that it needs. */
export interface MeshBatch {
  readonly kind: MeshKind;
  readonly variant: number;
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
  readonly indexFormat: GPUIndexFormat;
  readonly group: Group<'geometry/instance'>;
}

/** The meshes on the GPU, with a batch for each of the table's kinds. */
export type Meshes = Output<
  'meshes',
  {
    empty: boolean;
    table: MeshTable;
    batches: readonly (MeshBatch | undefined)[];
    /** Whether antialiasing needs their own motion, which `past` then gives. */
    moved: boolean;
    past: GPUBuffer;
    /** Makes the present their past, once this frame has used the old one. */
    remember(): void;
  }
>;

/** The shadows that meshes cast in the key light and in lamps. `tiles` has the `shadow` of each caster's `Lamp`. */
export type MeshShadows = Output<'mesh shadows', { map: GPUTextureView; data: GPUBuffer; tiles: GPUBuffer }>;

/** How much of the sky is hidden from each 2 × 2 pixels. */
export type Occlusion = Output<'occlusion', { map: GPUTextureView }>;

/**
 * `surfaces` means nothing where the depth is 0. `emissions` is one blank texel while nothing glows, and `motion` while
 * only the camera moves. `surfaces` may name `paints`, except in a frame with a guest.
 */
export type GBuffer = Output<
  'g-buffer',
  {
    empty: boolean;
    surfaces: GPUTextureView;
    emissions: GPUTextureView;
    paints: GPUBuffer;
    depth: GPUTextureView;
    motion: GPUTextureView;
  }
>;

/** The lamps in view, and which of them reach each part of it. */
export type LampLists = Output<'lamp lists', { empty: boolean; lamps: GPUBuffer; masks: GPUBuffer }>;

/** For each tile of the G-buffer, which of those lamps reach its surfaces. */
export type LampTiles = Output<'lamp tiles', { lists: GPUBuffer; lamps: LampLists }>;

/**
 * Lit opaque surfaces: pre-exposed colour, reversed depth, and the step in uv to each pixel's last place. A `motion` of
 * one texel means that only the camera has moved.
 */
export type Opaque = Output<
  'opaque',
  { empty: boolean; color: GPUTextureView; depth: GPUTextureView; motion: GPUTextureView }
>;

/**
 * The depth of the waters in view. Each pixel that has one also has two pairs of half floats: how far its water lies
 * from where it rests, and the step in uv to its last place.
 */
export type WaterSurface = Output<
  'water surface',
  { drawn: readonly WaterBody[]; depth: GPUTextureView; sway: GPUTextureView }
>;

/** The clouds' light and opacity along each ray, and where along it they lie. */
export type CloudBuffer = Output<'cloud buffer', { color: GPUTextureView; depths: GPUTextureView }>;

/** Pre-exposed light. Alpha is the least share that antialiasing gives the new frame: 0 on meshes, and up to 1 elsewhere. */
export type Radiance = Output<'radiance', { image: Texture }>;

export type Exposure = Output<'exposure', { buffer: GPUBuffer }>;

export type Bloom = Output<'bloom', { image: GPUTextureView }>;

/** Display pixels, in sRGB. A canvas does not keep them, so such a picture can be made `again` on a frame that has none. */
export type Picture = Output<'picture', { image: Texture; again?: (frame: Frame) => Picture }>;
