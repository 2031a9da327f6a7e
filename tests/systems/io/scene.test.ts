import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import Ajv from 'ajv';
import {
  addEntity,
  createWorld,
  getAllEntities,
  getComponent,
  hasComponent,
  removeComponent,
  removeEntity,
} from 'bitecs';
import fc from 'fast-check';
import { install, loadScene, saveScene, SceneError, sceneLimits, schemas } from 'tidelight';
import { findNode, loadGltf, loadSceneWithModels, modelOf } from 'tidelight/gltf';
import { describe, expect, onTestFinished, test } from 'vitest';
import { glb } from '../../support/models.ts';
import { gaps, most, range } from '../../support/numbers.ts';
import { spawn, worldOf } from '../../support/world.ts';

const FILE = readFileSync('tests/systems/io/version-1.json', 'utf8');
const valid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync('dist/scene.schema.json', 'utf8')));
const fileOf = (...entities) => JSON.stringify({ version: 1, entities });

/** An empty world whose ids differ from any other's. */
function other() {
  const errors = [];
  const env = install(createWorld(), { onError: (error) => errors.push(error) });
  for (const _ of range(7)) addEntity(env.world);
  env.addHull({ points: [0, 0, 0], volume: 1 });
  return { env, errors, ...env.components };
}

describe('a file of version 1', () => {
  test('opens whole, and fits the JSON Schema', () => {
    const { env, errors, Wave, Parent } = other();
    const entities = loadScene(env, FILE);
    env.update(0);
    expect([entities.length, env.scene.seed, errors, valid(JSON.parse(FILE))]).toEqual([8, 7, [], true]);
    expect([Wave.water[entities[3]], Parent.entity[entities[7]]]).toEqual([entities[4], entities[6]]);
    expect([env.water.sample(0, 0).depth, env.scene.waters[1].waves.length]).toEqual([10, 1]);
    expect(env.water.buoyancy(entities[6], { position: [-900, -9, 0] }).submerged).toBe(1);
    expect(env.scene.meshes.kinds[1].textures[0]).toMatchObject({
      pixelated: true,
      image: { data: Uint8Array.of(255, 0, 0, 255) },
    });
  });

  const reversed = (value) =>
    Array.isArray(value)
      ? value.map(reversed)
      : typeof value === 'object'
        ? Object.fromEntries(
            Object.entries(value)
              .reverse()
              .map(([key, item]) => [key, reversed(item)]),
          )
        : value;
  test.each([
    ['a byte-order mark and CRLF', `\uFEFF${FILE.replaceAll('\n', '\r\n')}`],
    ['its keys reversed, and tabs', JSON.stringify(reversed(JSON.parse(FILE)), undefined, '\t')],
  ])('loads alike with %s', (_, text) => {
    const [clean, edited] = [FILE, text].map((each) => {
      const { env } = other();
      loadScene(env, each);
      return saveScene(env);
    });
    expect(edited).toBe(clean);
  });
});

describe('a round trip', () => {
  test('keeps every number of every component', () => {
    const value = ({ min, max, integer }) =>
      integer ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }).map((x) => x + 0);
    const names = Object.keys(schemas).filter(
      (name) => !['Seed', 'WindState', 'SkyProbe', 'Model', 'ModelNode'].includes(name),
    );
    const values = (name) =>
      fc
        .record(
          Object.fromEntries(
            Object.entries(schemas[name].fields).flatMap(([key, field]) =>
              field.kind === 'number' ? [[key, value(field)]] : [],
            ),
          ),
        )
        .filter((chosen) => !schemas[name].rule?.broken(chosen));
    const survives = (parts) => {
      const [from, to] = [other(), other()];
      for (const name of names) spawn(from.env, { [name]: parts[name] });
      const text = saveScene(from.env);
      const entities = loadScene(to.env, text);
      names.forEach((name, i) => expect(getComponent(to.env.world, entities[i], to[name])).toMatchObject(parts[name]));
      expect(valid(JSON.parse(text))).toBe(true);
    };
    fc.assert(fc.property(fc.record(Object.fromEntries(names.map((name) => [name, values(name)]))), survives), {
      seed: 6,
      numRuns: 15,
    });
  });

  test('keeps references and large assets, and gives the same file again, whatever the origin', () => {
    const [first, second] = [other().env, other().env];
    loadScene(first, FILE);
    const grid = range(900, (i) => Math.fround(Math.sin(i)));
    const geometry = first.addGeometry({
      positions: grid,
      colors: grid.map(Math.abs),
      normals: range(900, (i) => Number(i % 3 === 1)),
    });
    spawn(first, { Mesh: { geometry }, Parent: { entity: addEntity(first.world) } });
    const text = saveScene(first);
    loadScene(second, text);
    expect(saveScene(second)).toBe(text);
    for (const env of [first, second]) env.update(0);
    expect(second.scene.meshes.kinds).toEqual(first.scene.meshes.kinds);
    const places = () => JSON.parse(saveScene(second)).entities.map(({ Transform = {} }) => Transform);
    const before = places();
    second.shiftOrigin(64, 0);
    expect(places()).toEqual(before);
  });

  test('goes on with a change of weather, by the same clock or by one that starts again', () => {
    const { env } = worldOf({ Water: {} }, { Wind: { speed: 4 } }, { CloudLayer: {} });
    env.update(100);
    env.setWeather('storm', { over: 40 });
    env.update(110);
    const text = saveScene(env);
    const weather = ({ scene }) => [scene.waters[0].windSpeed, scene.clouds.layers[0].coverage];
    const [same, restarted] = [other().env, other().env];
    for (const each of [same, restarted]) loadScene(each, text);
    expect(same.scene.time).toBe(110);
    restarted.update(0);
    restarted.update(10);
    for (const each of [env, same]) each.update(120);
    expect([same.water.sample(1, 2), same.scene.clouds]).toEqual([env.water.sample(1, 2), env.scene.clouds]);
    expect(most(gaps(weather(restarted), weather(env)))).toBeLessThan(1e-9);
  });

  test('keeps a wind that was written since the last update', () => {
    const [{ env, ids, Wind }, copy] = [worldOf({ Wind: { speed: 8 } }), other().env];
    env.update(30);
    Wind.speed[ids[0]] = 20;
    loadScene(copy, saveScene(env));
    const [ours, theirs] = [env, copy].map((each) => (each.update(33), each.wind.sample(0, 10, 0)));
    expect([theirs.speed, ours.speed / ours.gust < 12]).toEqual([ours.speed, true]);
  });

  test('is refused for a world whose file would not load', () => {
    expect(() => saveScene(worldOf({ Sun: {} }, { Sun: {} }).env)).toThrow('at most 1 Sun');
    expect(() => saveScene(worldOf().env.world)).toThrow('must be the Env');
  });

  describe('with a model', () => {
    async function folder() {
      const path = mkdtempSync(join(tmpdir(), 'tidelight-'));
      onTestFinished(() => rmSync(path, { recursive: true }));
      mkdirSync(join(path, 'scenes'));
      for (const name of ['scenes/a ship.glb', 'outside.glb']) writeFileSync(join(path, name), await glb());
      return { path, source: join(path, 'scenes/sea.json') };
    }

    test('names it by its URL, and keeps what the game did to its nodes', async () => {
      const [{ path, source }, from, to] = [await folder(), other(), other()];
      const [root, wreck] = [
        await loadGltf(from.env, join(path, 'scenes/a ship.glb')),
        await loadGltf(from.env, await glb()),
      ];
      const [ship, sail] = ['ship', 'sail'].map((name) => findNode(from.env, root, name));
      from.Transform.y[ship] = 3;
      removeComponent(from.env.world, ship, from.Parent);
      spawn(from.env, { PointLight: {}, Parent: { entity: ship } });
      removeEntity(from.env.world, sail);
      const text = saveScene(from.env);
      expect(() => loadScene(to.env, text)).toThrow('loadSceneWithModels');

      const [copy] = await loadSceneWithModels(to.env, text, { source });
      const node = findNode(to.env, copy, 'ship');
      expect([
        to.Transform.y[node],
        hasComponent(to.env.world, node, to.Parent),
        findNode(to.env, copy, 'sail'),
      ]).toEqual([3, false, undefined]);
      to.env.update(0);
      // The one from bytes has no URL, and comes as plain meshes.
      expect([wreck > 0, to.env.scene.meshes.count, to.env.scene.lamps.places[1], to.errors]).toEqual([true, 1, 3, []]);
    });

    test('tells apart models of one name in two folders, and saves the way to each from the file', async () => {
      const [{ path }, { env }] = [await folder(), other()];
      writeFileSync(join(path, 'a ship.glb'), await glb());
      const text = JSON.stringify({
        version: 1,
        assets: { model: { a: 'a ship.glb' } },
        entities: [{ Model: { model: 'a' } }],
      });
      const base = relative('.', path);
      const models = [];
      for (const source of ['scenes/one.json', 'two.json', 'scenes/../three.json'])
        models.push(modelOf(env, (await loadSceneWithModels(env, text, { source: `${base}/${source}` }))[0]).id);
      expect(models).toEqual([1, 2, 2]);
      const urls = (source) => Object.values(JSON.parse(saveScene(env, { source })).assets.model);
      expect(urls(`${base}/scenes/save.json`)).toEqual(['a ship.glb', '../a ship.glb']);
      expect(urls(undefined)).toEqual([`${base}/scenes/a ship.glb`, `${base}/a ship.glb`]);
      expect(() => urls('/saves/one.json')).toThrow('name both from the same folder');
    });

    test.each([
      ['../outside.glb', 'allowOutside'],
      ['https://127.0.0.1:1/ship.glb', 'allowNetwork'],
      ['missing.glb', 'does not exist'],
    ])('refuses %s, and unloads the others', async (url, message) => {
      const [{ source }, { env }] = [await folder(), other()];
      const text = JSON.stringify({ version: 1, assets: { model: { a: 'a ship.glb', b: url } } });
      await expect(loadSceneWithModels(env, text, { source })).rejects.toThrow(message);
      expect(env.models.all.size).toBe(1);
    });
  });
});

describe('a bad file', () => {
  test.each(
    [
      [fileOf({}, { Wnid: {} }), 'entities[1] has the unknown component "Wnid": did you mean "Wind"?'],
      [fileOf({ Wind: { sped: 3 } }), 'entities[0].Wind has the unknown field "sped": did you mean "speed"?'],
      [fileOf({ Wind: { speed: '8' } }), 'entities[0].Wind.speed is "8", but must be from 0 to 60 m/s.'],
      [fileOf({ CloudLayer: { base: 5000 } }), 'entities[0].CloudLayer.top is 3200, but must be from 5001'],
      [fileOf({ id: 'lake' }, { Wave: { water: 'lak' } }), 'unknown entity "lak": did you mean "lake"?'],
      [fileOf({ Mesh: { geometry: 2 } }), "is 2, but must be the geometry's name"],
      [fileOf({ Sun: {} }, { Sun: {} }), 'entities[1].Sun is one too many'],
      [fileOf({ id: 'a', Parent: { entity: 'a' } }), 'entities[0].Parent leads into a loop'],
      [fileOf({ id: 'a' }, { id: 'a' }), 'entities[1].id'],
      ['{ "version": 1, "entities": [{ "__proto__": { "x": 1 } }] }', 'unknown component "__proto__"'],
      ['{ "version": 2 }', 'version is 2, but this release reads version 1'],
      ['{\n "version": 1,\n}', 'line 3, column 1, is not JSON'],
      ['{ "version": 1, "seed": 1, "seed": 2 }', 'line 1, column 28, repeats the key "seed"'],
      ['['.repeat(1e7), 'nested more than 16 deep'],
      [`{"version":1,"entities":[${'{},'.repeat(1_100_000)}{}]}`, 'longer than 1000000'],
      [FILE.replace('"volume": 2', '"volume": -2'), "assets.hull.raft is faulty. A hull's volume is -2"],
    ].map(([text, message]) => [message, text]),
  )('says: %s', (message, text) => {
    expect(() => loadScene(other().env, text)).toThrow(message);
  });

  test('that is too long is refused before it is read', () => {
    expect(() => loadScene(other().env, ' '.repeat(sceneLimits.characters + 1))).toThrow(`${sceneLimits.characters}`);
  });

  test('made by any small change to a good one loads, or gives a SceneError and leaves the world as it was', () => {
    const paths = (value, path = []) => [
      path,
      ...(typeof value === 'object' ? Object.keys(value).flatMap((key) => paths(value[key], [...path, key])) : []),
    ];
    const names = ['__proto__', 'constructor', 'raft', 'box', 'Model', 'ModelNode', 'without', 'id'];
    const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(...names, {}, [], 1e308, -1, 0));
    const edit = fc.tuple(
      fc.constantFrom(...paths(JSON.parse(FILE)).slice(1)),
      junk,
      fc.option(fc.constantFrom(...names), { freq: 2 }),
      fc.nat(8 * FILE.length),
    );
    const sound = ([path, value, rename, cut]) => {
      const file = JSON.parse(FILE);
      Object.defineProperty(
        path.slice(0, -1).reduce((part, key) => part[key], file),
        rename ?? path.at(-1),
        { value, enumerable: true },
      );
      const { env } = other();
      const state = () => [
        getAllEntities(env.world).length,
        saveScene(env),
        env.addHull({ points: [0, 0, 0], volume: 1 }),
      ];
      const [count, saved, id] = state();
      try {
        loadScene(env, JSON.stringify(file).slice(0, cut));
      } catch (error) {
        expect(error).toBeInstanceOf(SceneError);
        expect(state()).toEqual([count, saved, id + 1]);
      }
      env.update(1);
      expect(Object.keys(Object.prototype)).toEqual([]);
    };
    fc.assert(fc.property(edit, sound), { seed: 9, numRuns: 1500 });
  });
});
