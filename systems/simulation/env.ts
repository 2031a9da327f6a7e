/** A world's environment: its components, and the simulation over them. It needs no GPU and no DOM. */
import { addEntity, type World } from 'bitecs';
import { entityIndex } from '../../engine/ecs/store.ts';
import { TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import { createGeometry, type GeometryInput } from '../../engine/physics/geometry.ts';
import { createHeightField, type HeightField } from '../../engine/physics/shoal.ts';
import { createTexture, type TextureImage, type TextureOptions } from '../../engine/physics/texture.ts';
import type { ProbeSnapshot, Scene } from '../contracts/scene.ts';
import { bakeHeightField, createAssets, type BakeOptions, type WorldAssets } from './assets.ts';
import { extractClouds } from './clouds.ts';
import { MeshSystem } from './meshes.ts';
import { extractCameras, extractLamps } from './objects.ts';
import { Places } from './places.ts';
import { extractProbes, fillProbes } from './probes.ts';
import { sampleWater, type WaterSample } from './sample.ts';
import { placeSky } from './sky.ts';
import { componentsOf, createStores, type Components } from './stores.ts';
import { WaterSystem } from './waters.ts';
import { blendWeather, startWeather, type WeatherPreset } from './weather.ts';
import { followWind, windAt } from './wind.ts';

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
  /** For renderers: writes what they have read back into the `SkyProbe` components. */
  fillProbes(probes: readonly ProbeSnapshot[], readings: Float32Array): void;
  readonly water: {
    /** The highest surface over a point as of the last update, or `undefined` where there is no water. */
    sample(x: number, z: number): WaterSample | undefined;
  };
}

/** Seconds either side of 0: three centuries, which admits a Unix time. */
const LONGEST_TIME = 1e10;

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
  const waters = new WaterSystem(stores, assets.heightField);
  const places = new Places(stores);
  const meshes = new MeshSystem(stores, assets, places);
  let attachedTo: object | undefined;
  let scene: Scene | undefined;
  let revision = 0;
  let lastSeed = 0;
  let home = 0;

  /** The entity that holds the world's own state. A game that clears out all its entities gets a new one. */
  function findHome(): number {
    const [entity] = stores.Seed.valid();
    if (entity !== undefined) [home, lastSeed] = [entity, stores.Seed.read(entity).value];
    else if (!stores.Seed.has(home)) stores.Seed.put((home = addEntity(world)), { value: lastSeed });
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
    const wind = followWind(stores, findHome(), time);
    places.refresh();
    const { enabled, floor } = stores.CloudShadow.single() ?? stores.CloudShadow.defaults;
    return {
      revision: ++revision,
      time,
      seed: lastSeed,
      cameras: extractCameras(stores, places),
      sky: placeSky(stores, time),
      waters: waters.extract(lastSeed, wind, time),
      clouds: extractClouds(stores, windAt(wind, time).run, time),
      skyProbes: extractProbes(stores, places),
      cloudShadow: { enabled: enabled === 1, floor },
      meshes: meshes.extract(),
      lamps: extractLamps(stores, places, scene?.lamps),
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
    },
    setWeather(preset, { over = 0 } = {}) {
      startWeather(world, stores, { preset, over, home: findHome(), time: scene?.time ?? 0 });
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
    water: { sample: (x, z) => sampleWater(env.scene, x, z) },
  };
  return { env, attach };
}
