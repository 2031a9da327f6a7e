/** A world's environment: its components, and the simulation over them. It needs no GPU and no DOM. */
import { addEntity, getEntityComponents, removeEntity, type World } from 'bitecs';
import { entityIndex } from '../../engine/ecs/store.ts';
import { checkNumber, TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import { createGeometry, type GeometryInput } from '../../engine/physics/geometry.ts';
import { createHull, type HullInput } from '../../engine/physics/hull.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import { createHeightField, type HeightField } from '../../engine/physics/shoal.ts';
import { createTexture, type TextureImage, type TextureOptions } from '../../engine/physics/texture.ts';
import { LampRow, type ProbeSnapshot, type Scene } from '../contracts/scene.ts';
import { bakeHeightField, createAssets, type BakeOptions, type WorldAssets } from './assets.ts';
import { extractClouds } from './clouds.ts';
import { MeshSystem } from './meshes.ts';
import { extractCameras, extractLamps } from './objects.ts';
import { Places } from './places.ts';
import { Bodies, type BodyState, type Buoyancy, type BuoyancyOptions } from './bodies.ts';
import { Disturber, extractExclusions, type SplashOptions } from './disturbances.ts';
import { extractProbes, fillProbes } from './probes.ts';
import { LONGEST_TIME, Queries } from './queries.ts';
import type * as Query from './queries.ts';
import { placeSky } from './sky.ts';
import { componentsOf, createStores, replicatedOf, type Components } from './stores.ts';
import { TableWriter } from './table.ts';
import { WaterSystem } from './waters.ts';
import { blendWeather, startWeather, type WeatherPreset } from './weather.ts';
import { Winds } from './wind.ts';

export interface InstallOptions {
  /** A whole number that fixes the waves and clouds. 0 by default. */
  readonly seed?: number;
  /** Hears of bad direct writes. By default they go to the console. */
  readonly onError?: ErrorHandler;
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

const installed = new WeakMap<World, { env: Env; attach(options: InstallOptions): void }>();

/** Adds tidelight to a world. A second call returns the same `Env`, and reconnects it after `resetWorld`. */
export function install(world: World, options: InstallOptions = {}): Env {
  const entry = installed.get(world) ?? createEnv(world);
  entry.attach(options);
  installed.set(world, entry);
  return entry.env;
}

export function getEnv(world: World): Env {
  const entry = installed.get(world);
  if (!entry) throw new TidelightError('This world has no tidelight yet: call install(world) first.');
  return entry.env;
}

function createEnv(world: World): { env: Env; attach(options: InstallOptions): void } {
  let report: ErrorHandler = (error) => console.error(error);
  const assets = createAssets();
  const stores = createStores(world, (error) => report(error), assets);
  const winds = new Winds(stores);
  const waters = new WaterSystem(stores, assets.heightField, winds);
  const lamps = new TableWriter(LampRow.length);
  const places = new Places(stores);
  const meshes = new MeshSystem(stores, assets, places);
  let attachedTo: object | undefined;
  let scene: Scene | undefined;
  /** The time that bodies have been stepped to. */
  let stepped = 0;
  let lastSeed = 0;
  let [home, ownHome] = [0, 0];

  /** The entity that holds the world's own state. A game that clears out all its entities gets a new one. */
  function findHome(): number {
    if (stores.Seed.entities().length > 1 && stores.Seed.has(home) && home === ownHome) {
      // A server's world has arrived, and takes over from the one that `install` made.
      stores.Seed.remove(home);
      stores.WindState.remove(home);
      if (getEntityComponents(world, home).length === 0) removeEntity(world, home);
      winds.forget();
      ownHome = 0;
    }
    const [entity] = stores.Seed.valid();
    if (entity !== undefined) [home, lastSeed] = [entity, stores.Seed.read(entity).value];
    else if (!stores.Seed.has(home)) stores.Seed.put((home = ownHome = addEntity(world)), { value: lastSeed });
    return home;
  }

  function attach({ seed, onError = report }: InstallOptions): void {
    report = onError;
    if (attachedTo !== entityIndex(world)) for (const store of Object.values(stores)) store.observe();
    attachedTo = entityIndex(world);
    stores.Seed.put(findHome(), { value: seed ?? lastSeed });
    lastSeed = seed ?? lastSeed;
  }

  function extract(time: number): Scene {
    if (attachedTo !== entityIndex(world)) {
      throw new TidelightError('This world was reset: call install(world) again before adding entities to it.');
    }
    blendWeather(stores, time);
    // What the game has written since the last update counts from then, whatever the time between updates.
    const since = Math.min(scene?.time ?? time, time);
    winds.follow(findHome(), since);
    const sky = placeSky(stores, time);
    waters.read(lastSeed, since);
    places.refresh();
    const { enabled, floor } = stores.CloudShadow.single() ?? stores.CloudShadow.defaults;
    return {
      time,
      seed: lastSeed,
      cameras: extractCameras(stores, places),
      sky,
      waters: waters.at(time),
      disturbances: disturber.extract(time),
      exclusions: extractExclusions(stores),
      clouds: extractClouds(stores, winds, since, time),
      skyProbes: extractProbes(stores, places),
      cloudShadow: { enabled: enabled === 1, floor },
      meshes: meshes.extract(),
      lamps: extractLamps(stores, places, lamps),
    };
  }

  const env: Env = {
    world,
    components: componentsOf(stores),
    get scene() {
      return scene ?? extract(0);
    },
    update(seconds) {
      if (!(typeof seconds === 'number' && Math.abs(seconds) <= LONGEST_TIME)) {
        throw new TidelightError(`update was given the time ${seconds}, but takes seconds within ±${LONGEST_TIME}.`);
      }
      scene = extract(seconds);
      stepped = seconds;
    },
    step(dt) {
      bodies.step(stepped, checkNumber('dt', dt, 0, LONGEST_TIME));
      stepped += dt;
    },
    replicated: replicatedOf(stores),
    origin: [0, 0],
    setWeather(preset, { over = 0 } = {}) {
      startWeather(world, stores, { preset, over, winds, home: findHome(), time: scene?.time ?? 0 });
    },
    fillProbes: (probes, readings) => fillProbes(stores, probes, readings),
    addGeometry: (input) => assets.geometry.add(createGeometry(input)),
    updateGeometry: (id, input) => assets.geometry.replace(id, createGeometry(input)),
    removeGeometry: (id) => assets.geometry.remove(id),
    addTexture: (image, options) => assets.texture.add(createTexture(image, options, assets.texture)),
    removeTexture: (id) => assets.texture.remove(id),
    models: assets.model,
    addHeightField: (field) => assets.heightField.add(createHeightField(field)),
    bakeHeightField(options) {
      places.refresh();
      const ground = new MeshSystem(stores, assets, places).extract();
      return assets.heightField.add(createHeightField(bakeHeightField(ground, options)));
    },
    removeHeightField: (id) => assets.heightField.remove(id),
    addHull: (hull) => assets.hull.add(createHull(hull)),
    removeHull: (id) => assets.hull.remove(id),
    water: {
      sample: (x, z, options) => queries.sample(x, z, options),
      sampleMany: (points, into, options) => queries.sampleMany(points, into, options),
      raycast: (from, direction, options) => queries.raycast(from, direction, options),
      buoyancy: (entity, state, options) => bodies.buoyancy(entity, state, options),
      splash: (x, z, options) => disturber.splash(x, z, options),
    },
    wind: { sample: (x, y, z, options) => queries.wind(x, y, z, options) },
  };
  const queries = new Queries(env, waters, winds);
  const bodies = new Bodies(stores, assets.hull, env, queries);
  const disturber = new Disturber(stores, assets.hull, env);
  return { env, attach };
}
