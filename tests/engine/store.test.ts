import * as ecs from 'bitecs';
import { addComponent, addEntity, createWorld, removeEntity, set, setComponent } from 'bitecs';
import fc from 'fast-check';
import { FieldError, getEnv, install, schemas } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { range } from '../support/numbers.ts';
import { spawn, worldOf } from '../support/world.ts';

const fields = Object.entries(schemas).flatMap(([name, schema]) =>
  Object.entries(schema.fields).map(([key, field]) => ({ name, key, field })),
);

const meshesDrawn = ({ scene: { meshes } }) =>
  meshes.batches.subarray(0, meshes.count).filter((batch) => batch >= 0).length;

describe('stores', () => {
  test('set and direct writes both take effect at the next update', () => {
    const { env, ids, Sun } = worldOf({ Sun: { elevation: 30 } });
    expect(Sun.azimuth[ids[0]]).toBe(180);
    Sun.elevation[ids[0]] = 90;
    expect(env.scene.sky.sun.direction[1]).toBeCloseTo(0.5);
    env.update(1);
    expect(env.scene.sky.sun.direction[1]).toBeCloseTo(1);
  });

  test('every default is within its own range', () => {
    for (const { field } of fields) expect(field.default >= field.min && field.default <= field.max).toBe(true);
  });

  test("arrays keep their identity and f64 values as they grow past the game's own entities", () => {
    const { env, Transform } = worldOf();
    const { x } = Transform;
    range(150_000, () => addEntity(env.world));
    const entity = spawn(env, { Transform: { x: 1_000_000.001 } });
    expect(Transform.x).toBe(x);
    expect(x[entity]).toBe(1_000_000.001);
  });

  test('a recycled id starts from the defaults', () => {
    const { env, ids, Wind } = worldOf({ Wind: { speed: 20, heading: 5 } });
    removeEntity(env.world, ids[0]);
    const again = addEntity(env.world, set(Wind, { heading: 9 }));
    expect(again).toBe(ids[0]);
    expect([Wind.speed[again], Wind.heading[again]]).toEqual([6, 9]);
  });

  test('worlds do not share data', () => {
    const [a, b] = [worldOf({ Wind: { speed: 1 } }), worldOf({ Wind: { speed: 2 } })];
    expect([a.Wind.speed[a.ids[0]], b.Wind.speed[b.ids[0]]]).toEqual([1, 2]);
    expect(getEnv(a.env.world)).toBe(a.env);
    expect(() => getEnv(createWorld())).toThrow('install(world)');
  });

  test('versioned ids work after they have turned negative', () => {
    const index = ecs.createEntityIndex(ecs.withVersioning(8));
    const env = install(createWorld(index));
    for (let i = 0; i < 130; i++) removeEntity(env.world, spawn(env, { Water: {} }));
    const entity = spawn(env, { Water: {}, Transform: { y: 3 } });
    expect(entity).toBeLessThan(0);
    env.update(0);
    expect(env.water.sample(0, 0).height).toBe(3);
    expect(env.components.Transform.y[ecs.getId(index, entity)]).toBe(3);
    expect(env.components.Transform.y.length).toBeLessThan(10);
  });

  test('a prefab passes its values on, and is not itself in the world', () => {
    const { env, Sun } = worldOf();
    const prefab = ecs.addPrefab(env.world);
    addComponent(env.world, prefab, set(Sun, { elevation: 12 }));
    env.update(0);
    expect(env.scene.sky.sun.illuminance).toBe(0);
    const entity = addEntity(env.world, ecs.IsA(prefab));
    expect(ecs.getComponent(env.world, entity, Sun)).toEqual({ elevation: 12, azimuth: 180 });
  });

  test('a reset world says what to do, and works again after that', () => {
    const { env } = worldOf({ Water: {} });
    ecs.resetWorld(env.world);
    expect(() => env.update(0)).toThrow('call install(world) again');
    expect(install(env.world)).toBe(env);
    spawn(env, { Water: {}, Transform: { y: 2 } });
    env.update(0);
    expect([env.water.sample(0, 0).height, env.scene.seed]).toEqual([2, 7]);
  });

  test('the seed outlives a game that removes every entity', () => {
    const { env } = worldOf({ Water: {} });
    for (const entity of ecs.getAllEntities(env.world)) removeEntity(env.world, entity);
    env.update(0);
    expect([env.scene.seed, env.water.sample(0, 0)]).toEqual([7, undefined]);
  });
});

describe('bad values', () => {
  test('set names the component, field, entity, value and range, and stores nothing', () => {
    const { env, ids, Wind } = worldOf({ Wind: { speed: 8 } });
    const bad = () => setComponent(env.world, ids[0], Wind, { heading: 10, speed: -1 });
    expect(bad).toThrow(`Wind.speed of entity ${ids[0]} is -1, but must be from 0 to 60 m/s.`);
    expect([Wind.speed[ids[0]], Wind.heading[ids[0]]]).toEqual([8, 150]);
  });

  test('every field refuses what is not a number in its range', () => {
    const { env } = worldOf();
    const entity = addEntity(env.world);
    const bad = ({ field }) =>
      fc.constantFrom(NaN, Infinity, -Infinity, field.min - 1, field.max + 1, '1', null, undefined);
    const cases = fc.constantFrom(...fields).chain((chosen) => fc.tuple(fc.constant(chosen), bad(chosen)));
    const refused = ([{ name, key }, value]) => {
      expect(() => setComponent(env.world, entity, env.components[name], { [key]: value })).toThrow(FieldError);
    };
    fc.assert(fc.property(cases, refused), { seed: 1, numRuns: 500 });
  });

  test('set refuses an unknown field, and a top under the base', () => {
    const { env } = worldOf();
    expect(() => spawn(env, { Wind: { sped: 3 } })).toThrow('no field "sped". Its fields are speed, heading, fetch');
    expect(() => spawn(env, { CloudLayer: { base: 2000, top: 1500 } })).toThrow(
      /CloudLayer.top .* is 1500, .* from 2001/,
    );
  });

  test('a direct write is reported once, skips only its entity, and can be mended', () => {
    const { env, ids, errors, Wave } = worldOf({ Water: {} }, { Wave: {} }, { Wave: { wavelength: 4 } });
    const count = (amplitude) => {
      Wave.amplitude[ids[1]] = amplitude;
      env.update(0);
      return [env.scene.waters[0].waves.length, errors.length];
    };
    expect([NaN, NaN, 0.1, 99].map(count)).toEqual([
      [1, 1],
      [1, 1],
      [2, 1],
      [1, 2],
    ]);
    expect(errors[0].message).toBe(`Wave.amplitude of entity ${ids[1]} is NaN, but must be from 0 to 50 m.`);
  });

  test('a bad transform skips its mesh, lamp or water alone', () => {
    const { env, ids, errors, Transform } = worldOf(
      { Mesh: {}, PointLight: {}, Water: {}, Transform: {} },
      { Mesh: {} },
    );
    Transform.x[ids[0]] = Infinity;
    env.update(0);
    expect([meshesDrawn(env), env.scene.lamps.count, env.scene.waters[0], errors.length]).toEqual([1, 0, undefined, 1]);
  });

  test('one bad value among many meshes is found, and mended', () => {
    const { env, ids, errors, Transform, Material } = worldOf(
      ...range(50, () => ({ Mesh: {}, Transform: {}, Material: {} })),
    );
    const counts = () => (env.update(0), [meshesDrawn(env), errors.length]);
    Transform.sz[ids[31]] = NaN;
    Material.g[ids[7]] = 2;
    expect([counts(), counts()]).toEqual([
      [48, 2],
      [48, 2],
    ]);
    Transform.sz[ids[31]] = Material.g[ids[7]] = 1;
    expect(counts()).toEqual([50, 2]);
    Material.g[ids[7]] = 2;
    expect(counts()).toEqual([49, 3]);
  });

  test('a second sun is reported once, and takes over when the first goes', () => {
    const { env, ids, errors } = worldOf({ Sun: { elevation: 90 } }, { Sun: { elevation: 30 } });
    env.update(1);
    expect(errors.map((error) => error.message)).toEqual([
      expect.stringContaining(`1 Sun, so the one on entity ${ids[1]}`),
    ]);
    expect(env.scene.sky.sun.direction[1]).toBeCloseTo(1);
    removeEntity(env.world, ids[0]);
    env.update(2);
    expect(env.scene.sky.sun.direction[1]).toBeCloseTo(0.5);
  });

  test.each(['Wave', 'Swell', 'CloudLayer', 'Water', 'PointLight', 'Storm'])(
    'one %s past its limit is reported once, and skipped',
    (name) => {
      const { limit } = schemas[name];
      const values = name === 'Water' ? { width: 5, length: 5 } : {};
      const { env, errors } = worldOf(...Array.from({ length: limit }, () => ({ [name]: values })));
      const sizes = ({ waters, clouds, lamps }) => [
        waters.length,
        waters[0]?.waves.length,
        clouds.layers.length,
        clouds.cells.length,
        lamps.count,
      ];
      if (name === 'Wave' || name === 'Swell') spawn(env, { Water: {} });
      env.update(0);
      const full = sizes(env.scene);
      expect([errors, Math.max(...full.filter(Boolean)) >= limit]).toEqual([[], true]);
      const extra = spawn(env, { [name]: values });
      for (const time of [0, 1]) env.update(time);
      expect(sizes(env.scene)).toEqual(full);
      expect(errors).toMatchObject([
        { message: `A world takes at most ${limit} ${name}, so the one on entity ${extra} is skipped.` },
      ]);
    },
  );

  test('a wave on no water, and a Daytime with no sun, are each reported once', () => {
    const { env, errors } = worldOf({ Wave: { water: 999 } }, { Daytime: {} });
    env.update(1);
    expect(errors.map((error) => error.message)).toEqual([
      expect.stringContaining("on the Sun's entity"),
      expect.stringMatching(/Wave.water .* is 999/),
    ]);
  });

  test('a bad time, place or seed throws', () => {
    const { env } = worldOf({ Water: {} });
    expect(() => env.update(NaN)).toThrow('time in seconds is NaN');
    expect(() => env.water.sample(0, Infinity)).toThrow('z is Infinity');
    expect(() => install(createWorld(), { seed: 0.5 })).toThrow('whole number');
  });
});

test("a game's buffered query hides no entity that comes later", () => {
  const thing = { Mesh: {}, PointLight: {} };
  const { env, ids, Mesh, PointLight } = worldOf(thing, thing);
  for (const component of [Mesh, PointLight]) ecs.query(env.world, [component], ecs.asBuffer);
  removeEntity(env.world, ids[0]);
  env.update(0);
  for (let i = 0; i < 3; i++) spawn(env, thing);
  env.update(0);
  expect([env.scene.meshes.count, env.scene.lamps.count]).toEqual([4, 4]);
});
