/** A world's environment: its components, and the simulation over them. It needs no GPU and no DOM. */
import { addEntity, type World } from 'bitecs';
import { entityIndex } from '../../engine/ecs/store.ts';
import { TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import { surfaceAt, type SurfacePoint } from '../../engine/physics/gerstner.ts';
import { LampRow, MeshRow, type ProbeSnapshot, type Scene } from '../contracts/scene.ts';
import { extractClouds } from './clouds.ts';
import { extractCameras, extractLamps, extractMeshes } from './objects.ts';
import { extractProbes, fillProbes } from './probes.ts';
import { createSeaSystem } from './sea.ts';
import { placeSky } from './sky.ts';
import { componentsOf, createStores, type Components } from './stores.ts';
import { TableWriter } from './table.ts';
import { blendWeather, startWeather, type WeatherPreset } from './weather.ts';
import { followWind, windAt } from './wind.ts';

export interface InstallOptions {
  /** A whole number that fixes the waves and clouds. 0 by default. */
  readonly seed?: number;
  /** Hears of bad direct writes, and of GPU errors. By default they go to the console. */
  readonly onError?: ErrorHandler;
}

export interface WaterSample extends SurfacePoint {
  /** Metres from the mean level down to the bed. */
  readonly depth: number;
}

export interface Env {
  readonly world: World;
  readonly components: Components;
  readonly onError: ErrorHandler;
  /** The world as the last update found it. Before the first, it is taken at time 0. */
  readonly scene: Scene;
  /** Moves sea, sky and weather to an absolute time. It may be repeated and reversed. */
  update(seconds: number): void;
  /** Blends clouds, haze, shadows and wind speed to a preset, over some seconds from the last update. */
  setWeather(preset: WeatherPreset, options?: { readonly over?: number }): void;
  /** For renderers: writes what they have read back into the `SkyProbe` components. */
  fillProbes(probes: readonly ProbeSnapshot[], readings: Float32Array): void;
  readonly water: {
    /** The surface above a point as of the last update, or `undefined` where there is no water. */
    sample(x: number, z: number): WaterSample | undefined;
  };
}

/** Seconds either side of 0: three centuries, which admits a Unix time. */
const LONGEST_TIME = 1e10;

const installed = new WeakMap<World, { env: Env; attach(seed: number | undefined): void }>();

/** Adds tidelight to a world. A second call returns the same `Env`, and reconnects it after `resetWorld`. */
export function install(world: World, { seed, onError = (error) => console.error(error) }: InstallOptions = {}): Env {
  const entry = installed.get(world) ?? createEnv(world, onError);
  entry.attach(seed);
  installed.set(world, entry);
  return entry.env;
}

export function getEnv(world: World): Env {
  const entry = installed.get(world);
  if (!entry) throw new TidelightError('This world has no tidelight yet: call install(world) first.');
  return entry.env;
}

function createEnv(world: World, onError: ErrorHandler): { env: Env; attach(seed: number | undefined): void } {
  const stores = createStores(world, onError);
  const sea = createSeaSystem(stores);
  const [meshes, lamps] = [new TableWriter(MeshRow.length), new TableWriter(LampRow.length)];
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

  function attach(seed: number | undefined): void {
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
    const { enabled, floor } = stores.CloudShadow.single() ?? stores.CloudShadow.defaults;
    return {
      revision: ++revision,
      time,
      seed: lastSeed,
      ...extractCameras(stores),
      sky: placeSky(stores, time),
      sea: sea(lastSeed, wind, time),
      clouds: extractClouds(stores, windAt(wind, time).run, time),
      skyProbes: extractProbes(stores),
      cloudShadow: { enabled: enabled === 1, floor },
      meshes: extractMeshes(stores, meshes),
      lamps: extractLamps(stores, lamps),
    };
  }

  const env: Env = {
    world,
    components: componentsOf(stores),
    onError,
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
    water: {
      sample(x, z) {
        if (!Number.isFinite(x) || !Number.isFinite(z)) {
          throw new TidelightError(`water.sample was given (${x}, ${z}), but takes a finite x and z.`);
        }
        const { sea: water, time } = env.scene;
        if (!water) return undefined;
        const { height, normal, velocity } = surfaceAt(water.waves, x, z, time);
        return { height: water.level + height, normal, velocity, depth: water.depth };
      },
    },
  };
  return { env, attach };
}
