import type { Commands } from '../../engine/gpu/commands.ts';
import type { DeviceScope } from '../../engine/gpu/pipelines.ts';
import { Scope, type Size, type Texture } from '../../engine/gpu/scope.ts';
import type { Vec2, Vec3 } from '../../engine/physics/maths.ts';
import type { Tier } from './quality.ts';
import type { CameraSnapshot } from './scene.ts';

export interface ViewSettings {
  /** What is drawn, and the picture that antialiasing makes of it. */
  readonly size: Size;
  readonly outputSize: Size;
  readonly tier: Tier;
  readonly antialias: boolean;
  readonly effects: boolean;
}

/** What lasts as long as one tier of one renderer: tables and camera-centred maps. */
export class MapScope extends Scope {
  constructor(
    gpu: GPUDevice,
    readonly tier: Tier,
  ) {
    super(gpu);
  }
}

/** What lasts as long as one size and tier: targets and history. */
export class ViewScope extends Scope {
  constructor(
    gpu: GPUDevice,
    readonly settings: ViewSettings,
  ) {
    super(gpu);
  }
}

export interface Camera extends CameraSnapshot {
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
  /** Tangents of half the field of view. */
  readonly tanHalf: Vec2;
}

/** Where systems keep their state, from the longest life to the shortest. */
export interface Scopes {
  readonly device: DeviceScope;
  /** Outlives a resize and a change of tier, so that neither shows in wakes or exposure. */
  readonly lasting: Scope;
  readonly maps: MapScope;
  readonly view: ViewScope;
}

/** What every render system is given. */
export interface Frame extends ViewSettings, Scopes {
  readonly commands: Commands;
  readonly camera: Camera;
  /** Counts this renderer's frames. */
  readonly index: number;
  readonly time: number;
  /** Seconds since the last frame. It may be zero or negative. */
  readonly elapsed: number;
  readonly seed: number;
  /** Whether the last frame is of no use to this one. A resize is no cut, though it empties `view`. */
  readonly cut: boolean;
  /** Whether the game draws things of its own. */
  readonly guest: boolean;
  /** Whether there is nothing to draw but a clear sky: no water, mesh, cloud or fog, and no pass of the game's own. */
  readonly bare: boolean;
  /** The factor from cd/m² to the values that textures hold. */
  readonly preExposure: number;
  /** Where in its pixel each surface is sampled, from the centre, in pixels. */
  readonly jitter: Vec2;
  /** Where the picture goes, when no pass of the game's own may want it. It is gone once it has been shown. */
  canvas: Texture | undefined;
}
