import { execFileSync } from 'node:child_process';
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { install, lookAt, worldPose } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { join, serve } from '../../../demos/examples/replication.ts';
import { gaps, most, range } from '../../support/numbers.ts';
import { spawn, worldOf } from '../../support/world.ts';

const lake = { Water: { width: 50, length: 50, flowSpeed: 1 }, Transform: { x: 500, y: 9 } };
const usual = () =>
  worldOf({ Water: {} }, { Wind: { speed: 6 } }, { CloudLayer: {} }, lake, { Storm: {}, Transform: { x: 3000 } });

/** The sea, the lake, the wind and the clouds, in the world that all share. */
function weatherOf({ water, wind, origin: [x, z], scene }) {
  const { layers, cells } = scene.clouds;
  const heights = [0, 77, 505, 1e6].map((east) => water.sample(east - x, 3 - z).height);
  return [
    ...heights,
    wind.sample(9 - x, 10, -z).speed,
    scene.sky.haze,
    ...[...layers, ...cells].flatMap((item) => Object.values(item).flat()),
  ];
}

function expectAlike(a, b) {
  expect(a.length).toBe(b.length);
  expect(most(gaps(a, b))).toBeLessThan(1e-6);
}

test('worlds stepped at 30 and 144 Hz agree through changes of wind, current and weather, and after a rollback', () => {
  const [slow, fast] = [30, 144].map((rate) => {
    const { env, ids, Wind, Water, CloudLayer } = usual();
    for (let tick = 0; tick <= 8 * rate; tick++) {
      env.update(tick / rate);
      if (tick === rate) [Wind.heading[ids[1]], Water.flowSpeed[ids[3]], CloudLayer.windSpeed[ids[2]]] = [20, 3, 30];
      if (tick === 3 * rate) env.setWeather('storm', { over: 10 });
    }
    return env;
  });
  expectAlike(weatherOf(slow), weatherOf(fast));
  for (const time of [20, 2, 8]) fast.update(time);
  expectAlike(weatherOf(slow), weatherOf(fast));
});

describe('a client', () => {
  function client() {
    const errors = [];
    const env = install(createWorld(), { seed: 99, onError: (error) => errors.push(error) });
    // Its ids differ from the server's, and it has been running by itself.
    for (const _ of range(5)) addEntity(env.world);
    env.update(1);
    return { env, errors };
  }

  test('that joins in the middle of a blend, with an origin of its own, has the same world from then on', () => {
    const { env, ids, Transform } = usual();
    spawn(env, { Wave: { water: ids[3] } });
    const server = serve(env);
    env.setWeather('overcast', { over: 30 });
    env.update(12);
    server.tick();
    const late = client();
    late.env.shiftOrigin(1000, -2000);
    const receive = join(late.env);
    receive(server.welcome());
    const changes = [
      () => {},
      () => env.setWeather('fair', { over: 30 }),
      () => (Transform.x[ids[3]] += 10),
      () => removeEntity(env.world, ids[4]),
    ];
    changes.forEach((change, i) => {
      change();
      env.update(12 + 5 * i);
      receive(server.tick());
      late.env.update(12 + 5 * i);
      expectAlike(weatherOf(late.env), weatherOf(env));
    });
    expect(late.errors).toEqual([]);
  });

  test('that is sent only differences follows one blend after another', () => {
    const { env } = usual();
    env.setWeather('overcast', { over: 30 });
    const [late, buffer] = [client().env, new ArrayBuffer(2 ** 20)];
    const idMap = createSnapshotDeserializer(
      late.world,
      late.replicated,
    )(createSnapshotSerializer(env.world, env.replicated, buffer)());
    const write = createSoASerializer(env.replicated, { diff: true, epsilon: 0, buffer });
    const read = createSoADeserializer(late.replicated, { diff: true });
    write([...idMap.keys()]);
    for (const [time, preset] of [
      [5, 'storm'],
      [9, 'fair'],
    ]) {
      env.update(time);
      env.setWeather(preset, { over: 30 });
      read(write([...idMap.keys()]), idMap);
      for (const world of [env, late]) world.update(time + 3);
      expectAlike(weatherOf(late), weatherOf(env));
    }
  });

  test("of the example prints the server's sea and clouds", () => {
    const lines = execFileSync(process.execPath, ['dist/examples/multiplayer.js'], { encoding: 'utf8' })
      .trim()
      .split('\n');
    expect(lines.sort()[0].replace('client', 'server')).toBe(lines[1]);
    expect(lines[1]).toMatch(/at 20 s: sea -?\d\.\d*[1-9]/);
  });
});

test('a shift of origin moves what the game sees, and changes no query and no body', () => {
  const [still, shifted] = range(2, () => {
    const world = usual();
    const boat = spawn(world.env, { Buoyant: {}, Body: {}, Transform: { x: 1e6 } });
    return {
      ...world,
      boat,
      mast: spawn(world.env, { Parent: { entity: boat }, Transform: { x: 1 } }),
      lamp: spawn(world.env, { PointLight: {} }),
    };
  });
  shifted.env.shiftOrigin(1e6, 30);
  expectAlike(weatherOf(shifted.env), weatherOf(still.env));
  for (const { env } of [still, shifted]) {
    env.step(2);
    env.update(2);
  }
  expectAlike(weatherOf(shifted.env), weatherOf(still.env));
  for (const name of ['boat', 'mast', 'lamp']) {
    const [[x, y, z], moved] = [still, shifted].map((world) => worldPose(world.env, world[name]).position);
    expectAlike(moved, [x - 1e6, y, z - 30]);
  }
  const { point } = shifted.env.water.raycast([0, 9, 0], [0, -1, 0]);
  expect(point[1]).toBeCloseTo(still.env.water.sample(1e6, 30).height, 4);
});

describe("a game's own transform stores", () => {
  function adapted() {
    const Place = { at: [], turn: [] };
    const world = createWorld();
    const add = (...at) => {
      const entity = addEntity(world, Place);
      [Place.at[entity], Place.turn[entity]] = [Float32Array.from(at), [0, 0, 0, 1]];
      return entity;
    };
    const early = add(1, 5, 3);
    const transforms = {
      component: Place,
      read: (entity, into) =>
        ([into.x, into.y, into.z, into.qx, into.qy, into.qz, into.qw] = [...Place.at[entity], ...Place.turn[entity]]),
      write(entity, { x, y, z, qx, qy, qz, qw }) {
        Place.at[entity].set([x, y, z]);
        Place.turn[entity] = [qx, qy, qz, qw];
      },
    };
    return { env: install(world, { transforms }), Place, add, early };
  }

  test('place an entity that was made before install, and follow the game', () => {
    const { env, Place, early } = adapted();
    addComponent(env.world, early, env.components.Camera);
    const position = () => (env.update(0), env.scene.cameras.get(early).position);
    expect(position()).toEqual([1, 5, 3]);
    Place.at[early][0] = 8;
    expect(position()).toEqual([8, 5, 3]);
    removeEntity(env.world, early);
    env.update(0);
    expect(query(env.world, [env.components.Transform]).length).toBe(0);
  });

  test('are written by step, shiftOrigin and lookAt', () => {
    const { env, Place, add, early } = adapted();
    const { Body, Buoyant, Water } = env.components;
    const crate = add(0, 3, 0);
    for (const component of [Body, Buoyant]) addComponent(env.world, crate, component);
    Buoyant.width[crate] = Buoyant.length[crate] = 2;
    addEntity(env.world, Water);
    for (const _ of range(6)) env.step(5);
    env.shiftOrigin(10, 0);
    expect(most(gaps(Place.at[crate], [-10, 0.5 - 500 / 4100, 0]))).toBeLessThan(0.05);
    lookAt(env, early, [-9, 5, 100]);
    env.update(0);
    expect(Math.abs(Place.turn[early][1])).toBeCloseTo(1);
  });
});
