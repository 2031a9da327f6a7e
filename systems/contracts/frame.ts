import type { Commands } from '../../engine/gpu/commands.ts';
import type { DeviceScope } from '../../engine/gpu/pipelines.ts';
import { Scope, type Size } from '../../engine/gpu/scope.ts';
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

/** What lasts as long as one size and tier of one renderer: targets, history and camera-centred maps. */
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

/** What every render system is given. */
export interface Frame extends ViewSettings {
  readonly device: DeviceScope;
  readonly view: ViewScope;
  readonly commands: Commands;
  readonly camera: Camera;
  /** Counts this view's frames. */
  readonly index: number;
  readonly time: number;
  /** Seconds since the last frame. It may be zero or negative. */
  readonly elapsed: number;
  readonly seed: number;
  /** Whether the last frame is of no use to this one. */
  readonly cut: boolean;
  /** The factor from cd/m² to the values that textures hold. */
  readonly preExposure: number;
  /** Where in its pixel each surface is sampled, from the centre, in pixels. */
  readonly jitter: Vec2;
}
