/** What `install` takes and returns. */
import type { World } from 'bitecs';
import { TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import type { GeometryInput } from '../../engine/physics/geometry.ts';
import type { HullInput } from '../../engine/physics/hull.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import type { HeightField } from '../../engine/physics/height-field.ts';
import type { TextureImage, TextureOptions } from '../../engine/physics/texture.ts';
import type { ProbeSnapshot, Scene } from '../contracts/scene.ts';
import type { TransformAdapter } from './adapter.ts';
import type { WorldAssets } from './assets.ts';
import type { BakeOptions } from './bake.ts';
import type { BodyState, Buoyancy, BuoyancyOptions } from './bodies.ts';
import type { SplashOptions } from './disturbances.ts';
import type * as Query from './queries.ts';
import type { Components } from './stores.ts';
import type { WeatherPreset } from './weather.ts';

export interface InstallOptions {
  /** A whole number that fixes the waves and clouds. 0 by default. */
  readonly seed?: number;
  /** Hears of bad direct writes, and of the GPU's errors. By default they go to the console. */
  readonly onError?: ErrorHandler;
  /** The game's own transform stores, in place of `Transform`. */
  readonly transforms?: TransformAdapter;
}

export interface Env {
  readonly world: World;
  readonly components: Components;
  /** The world as the last update found it. Before the first, it is taken at time 0. */
  readonly scene: Scene;
  /** Moves sea, sky and weather to an absolute time. It may be repeated and reversed. */
  update(seconds: number): void;
  /** Moves each `Body` on by some seconds, from the last update or from the step since. The next update draws it. */
  step(dt: number): void;
  /** The components that a server sends its clients, in the order for bitECS's serializers. */
  readonly replicated: Components[keyof Components][];
  /** Where the game's (x, z) of (0, 0) lies in the world that all clients share. */
  readonly origin: Vec2;
  /** Makes the game's point (x, z) its new (0, 0), and moves every `Transform` that has no parent to suit. */
  shiftOrigin(x: number, z: number): void;
  /** Does some work with every `Transform` in the shared world, as it is sent and received. */
  unshifted<Result>(work: () => Result): Result;
  /** Blends clouds, haze, shadows and wind speed to a preset, over some seconds from the last update. */
  setWeather(preset: WeatherPreset, options?: { readonly over?: number }): void;
  /** Copies a triangle mesh, and returns its id for `Mesh.geometry`. */
  addGeometry(geometry: GeometryInput): number;
  /** Replaces it in every mesh that names it. */
  updateGeometry(id: number, geometry: GeometryInput): void;
  /** A mesh that still names it is reported and skipped. */
  removeGeometry(id: number): void;
  /** Copies an image, or shares that of the texture with this id, and returns an id for `Textures`. */
  addTexture(image: TextureImage | number, options?: TextureOptions): number;
  removeTexture(id: number): void;
  /** For loaders: what `Model.model` chooses from. */
  readonly models: WorldAssets['model'];
  /** Copies a grid of heights, and returns its id for `Seabed.heightField`. */
  addHeightField(field: HeightField): number;
  /** The same, from the tops of the world's meshes as they now stand. */
  bakeHeightField(options: BakeOptions): number;
  removeHeightField(id: number): void;
  /** Copies a hull's points, and returns its id for `Buoyant.hull`. */
  addHull(hull: HullInput): number;
  removeHull(id: number): void;
  /** For renderers: hands an error to `onError`. */
  report: ErrorHandler;
  /** For renderers: writes what they have read back into the `SkyProbe` components. */
  fillProbes(probes: readonly ProbeSnapshot[], readings: Float32Array): void;
  readonly water: {
    /** The highest surface over a point as of the last update, or `undefined` where there is no water. */
    sample(x: number, z: number, options?: Query.SampleOptions): Query.WaterSample | undefined;
    /** The same for each (x, z) of an array, with NaN where there is no water. It allocates nothing. */
    sampleMany(points: ArrayLike<number>, into: Query.WaterBatch, options?: Query.SampleOptions): void;
    /** Where a ray first crosses a surface, from above or below. */
    raycast(
      from: ArrayLike<number>,
      direction: ArrayLike<number>,
      options?: Query.RaycastOptions,
    ): Query.WaterHit | undefined;
    /** The water's load on a `Buoyant` entity, for the game's own physics. */
    buoyancy(entity: number, state?: BodyState, options?: BuoyancyOptions): Buoyancy;
    /** Rings, foam and spray from the next update on. They are only drawn, and are in no query. */
    splash(x: number, z: number, options?: SplashOptions): void;
  };
  readonly wind: {
    /** The wind at a point, with its gusts. */
    sample(x: number, y: number, z: number, options?: Query.WindOptions): Query.WindSample;
  };
}

export function checkEnv(env: Env): Env {
  if (env?.replicated) return env;
  throw new TidelightError('The first argument must be the Env that install(world) returns.');
}
