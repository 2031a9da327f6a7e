/** A world's environment: its components, and the simulation over them. It needs no GPU and no DOM. */
import { $internal, type World } from 'bitecs';
import { entityIndex } from '../../engine/ecs/store.ts';
import { checkNumber, checkOptions, TidelightError, type ErrorHandler } from '../../engine/errors.ts';
import { createGeometry } from '../../engine/physics/geometry.ts';
import { createHull } from '../../engine/physics/hull.ts';
import { createHeightField } from '../../engine/physics/height-field.ts';
import { createTexture } from '../../engine/physics/texture.ts';
import type { Scene } from '../contracts/scene.ts';
import { TransformBridge } from './adapter.ts';
import { checkEnv, type Env, type InstallOptions } from './api.ts';
import { createAssets, type WorldAssets } from './assets.ts';
import { bakeHeightField } from './bake.ts';
import { Bodies } from './bodies.ts';
import { extractCameras } from './cameras.ts';
import { extractClouds } from './clouds.ts';
import { Disturber } from './disturbances.ts';
import { extractExclusions } from './exclusions.ts';
import { Home } from './home.ts';
import { LampSystem } from './lamps.ts';
import { MeshSystem } from './meshes.ts';
import { shiftOrigin } from './origin.ts';
import { Places } from './places.ts';
import { extractProbes, fillProbes } from './probes.ts';
import { LONGEST_TIME, Queries } from './queries.ts';
import { placeSky } from './sky.ts';
import { componentsOf, createStores, replicatedOf, type Stores } from './stores.ts';
import { WaterSystem } from './waters.ts';
import { blendWeather, startWeather } from './weather.ts';
import { Winds } from './wind.ts';

export type { Env, InstallOptions };

/** What scene files need of a world, besides its `Env`. */
export interface Installation {
  readonly env: Env;
  readonly stores: Stores;
  readonly assets: WorldAssets;
  readonly home: Home;
  readonly winds: Winds;
  readonly updated: boolean;
  /** Each is called once, with the time of the next update. */
  readonly beforeUpdate: ((time: number) => void)[];
  attach(options: InstallOptions): void;
}

const installed = new WeakMap<World, Installation>();

/** Adds tidelight to a world. A second call returns the same `Env`, and reconnects it after `resetWorld`. */
export function install(world: World, options: InstallOptions = {}): Env {
  if (!Object.hasOwn(world ?? {}, $internal))
    throw new TidelightError("install takes a world from bitECS's createWorld.");
  checkOptions('install', options, ['seed', 'onError', 'transforms']);
  const entry = installed.get(world) ?? createEnv(world);
  entry.attach(options);
  installed.set(world, entry);
  return entry.env;
}

export function getEnv(world: World): Env {
  return installationOf(world).env;
}

export const storesOf = (env: Env): Stores => installationOf(checkEnv(env).world).stores;

export function installationOf(world: World): Installation {
  const entry = installed.get(world);
  if (!entry) throw new TidelightError('This world has no tidelight yet: call install(world) first.');
  return entry;
}

function createEnv(world: World): Installation {
  let report: ErrorHandler = (error) => console.error(error);
  const assets = createAssets();
  const stores = createStores(world, (error) => report(error), assets);
  const winds = new Winds(stores);
  const home = new Home(stores, winds);
  const places = new Places(stores);
  const waters = new WaterSystem(stores, assets.heightField, places, winds);
  const disturber = new Disturber(stores, assets.hull, places);
  const lamps = new LampSystem(stores, places);
  const meshes = new MeshSystem(stores, assets, places);
  const beforeUpdate: Installation['beforeUpdate'] = [];
  let attachedTo: object | undefined;
  let scene: Scene | undefined;
  /** The time that bodies have been stepped to. */
  let stepped = 0;
  let bridge: TransformBridge | undefined;

  const sync = (): void => bridge?.sync();

  function synced<Result>(work: () => Result): Result {
    sync();
    const result = work();
    sync();
    return result;
  }

  function attach({ seed, onError = report, transforms }: InstallOptions): void {
    report = onError;
    if (attachedTo !== entityIndex(world)) for (const store of Object.values(stores)) store.observe();
    attachedTo = entityIndex(world);
    if (transforms) bridge = new TransformBridge(stores.Transform, transforms);
    stores.Seed.put(home.find(), { value: seed ?? home.seed });
  }

  function extract(time: number): Scene {
    if (attachedTo !== entityIndex(world)) {
      throw new TidelightError('This world was reset: call install(world) again before adding entities to it.');
    }
    sync();
    places.refresh();
    blendWeather(stores, time);
    // What the game has written since the last update counts from then, whatever the time between updates.
    const since = Math.min(scene?.time ?? time, time);
    winds.follow(home.find(), since);
    const sky = placeSky(stores, time);
    waters.read(home.seed, since);
    const { enabled, floor } = stores.CloudShadow.single() ?? stores.CloudShadow.defaults;
    return {
      time,
      seed: home.seed,
      cameras: extractCameras(stores, places),
      sky,
      waters: waters.at(time),
      disturbances: disturber.extract(time),
      exclusions: extractExclusions(stores, places),
      clouds: extractClouds(stores, places, winds, since, time),
      skyProbes: extractProbes(stores, places),
      cloudShadow: { enabled: enabled === 1, floor },
      meshes: meshes.extract(),
      lamps: lamps.extract(),
    };
  }

  const env: Env = {
    world,
    components: componentsOf(stores),
    get scene() {
      return scene ?? extract(0);
    },
    update(seconds) {
      checkNumber("update's time in seconds", seconds, -LONGEST_TIME, LONGEST_TIME);
      for (const call of beforeUpdate.splice(0)) call(seconds);
      scene = extract(seconds);
      stepped = seconds;
    },
    step(dt) {
      checkNumber('dt', dt, 0, LONGEST_TIME - stepped);
      synced(() => bodies.step(stepped, dt));
      stepped += dt;
    },
    replicated: replicatedOf(stores),
    origin: places.origin,
    shiftOrigin: (x, z) => synced(() => shiftOrigin(stores, places, x, z)),
    unshifted(work) {
      const [x, z] = places.origin;
      return synced(() => {
        shiftOrigin(stores, places, -x, -z);
        try {
          return work();
        } finally {
          shiftOrigin(stores, places, x, z);
        }
      });
    },
    report: (error) => report(error),
    setWeather(preset, options = {}) {
      const { over = 0 } = checkOptions('setWeather', options, ['over']);
      startWeather(world, stores, { preset, over, winds, home: home.find(), time: scene?.time ?? 0 });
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
      sync();
      places.refresh();
      const ground = new MeshSystem(stores, assets, places).extract();
      const [x, z] = [(options.x ?? 0) + places.origin[0], (options.z ?? 0) + places.origin[1]];
      return assets.heightField.add(createHeightField(bakeHeightField(ground, { ...options, x, z })));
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
  return {
    env,
    stores,
    assets,
    home,
    winds,
    beforeUpdate,
    attach,
    get updated() {
      return scene !== undefined;
    },
  };
}
