import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getAllEntities } from 'bitecs';
import { GltfError, loadGltf, modelOf, unloadModel } from 'tidelight/gltf';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { randomSequence } from '../../../demos/scenes/scene.ts';
import { bytesOf, compress, embedded, glb } from '../../support/models.ts';
import { range } from '../../support/numbers.ts';
import { worldOf } from '../../support/world.ts';

/** Loads a model and unloads it, or returns the message of its refusal. Either way, nothing may be left. */
async function attempt(source, options = { name: 'ship.glb' }) {
  const { env, errors } = worldOf();
  const spies = ['addGeometry', 'removeGeometry', 'addTexture', 'removeTexture'].map((name) => vi.spyOn(env, name));
  const outcome = await loadGltf(env, source, options).then(
    (root) => (env.update(0), unloadModel(env, modelOf(env, root)), 'loaded'),
    (error) => (expect(error).toBeInstanceOf(GltfError), error.message),
  );
  const [shapes, freedShapes, maps, freedMaps] = spies.map(
    ({ mock }) => mock.results.filter(({ type }) => type === 'return').length,
  );
  expect([getAllEntities(env.world).length, env.models.all.size, freedShapes, freedMaps, errors]).toEqual([
    1,
    1,
    shapes,
    maps,
    [],
  ]);
  return outcome;
}

const dataOf = (item) => Buffer.from(item.uri.split(',')[1], 'base64');
const edit = (item, change) => (item.uri = `data:;base64,${change(dataOf(item)).toString('base64')}`);

test.each([
  [(json) => (json.asset.version = '1.0'), 'it is glTF 1.0'],
  [(json) => (json.extensionsRequired = ['KHR_texture_basisu']), 'it requires KHR_texture_basisu'],
  [(json) => (json.nodes[0].mesh = 4), 'nodes[0].mesh is 4, but it has 1 meshes'],
  [(json) => (json.nodes[0].children = [1]), 'is its own ancestor'],
  [(json) => (json.nodes[0].scale = [1, 'big', 1]), 'node "sail" gives Transform.sy the value big'],
  [
    (json) => (json.nodes = range(300, (i) => ({ children: i ? [i - 1] : [] }))),
    'levels of nodes, but the limit is 200',
  ],
  [(json) => (json.asset.deep = range(300).reduce((inner) => [inner], 0)), 'levels of JSON'],
  [(json) => (json.buffers[0].byteLength = 2 ** 40), 'bytes of buffers, but the limit is 1073741824'],
  [(json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 1e9 }), 'bytes of unpacked data'],
  [(json) => (json.accessors[0].count = 999), 'accessors[0] runs past the end of its data'],
  [(json) => edit(json.buffers[0], (data) => data.subarray(0, 20)), 'buffers[0] is cut short, at 20 of'],
  [(json) => edit(json.images[0], (data) => data.subarray(0, 40)), 'images[0] is not a whole PNG or JPEG'],
  [(json) => edit(json.images[0], (data) => (data.writeUInt32BE(60_000, 16), data)), '60000×1, but the limit is 8192'],
  [(json) => edit(json.buffers[0], (data) => data.fill(255, 0, 4)), 'positions[0] is NaN'],
  [(json) => edit(json.buffers[0], (data) => data.fill(255)), 'names vertex 65535 of 4'],
  [(json) => (json.buffers[0].uri = 'hull.bin'), 'it names "hull.bin"'],
])('a bad model is refused by its name and the cause (%#)', async (change, cause) => {
  const json = await embedded();
  change(json);
  const message = await attempt(bytesOf(json));
  expect(message).toMatch(/^Cannot load ship\.glb: .*\.$/);
  expect(message).toContain(cause);
});

test('a .glb that ends anywhere early is said to be cut short', async () => {
  const bytes = await glb();
  for (let length = 0; length < bytes.length; length += 37)
    expect(await attempt(bytes.subarray(0, length))).toContain('cut short');
});

test('mangled models load or are refused, and never touch a prototype', async () => {
  const random = randomSequence(9);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const odd = [
    '-1',
    '0',
    '1',
    '0.5',
    '4e9',
    '1e999',
    'null',
    '"__proto__"',
    '"constructor"',
    '[]',
    '[0,0]',
    '{}',
    '{"__proto__":{"bad":1}}',
  ];
  const texts = await Promise.all([undefined, compress.draco, compress.meshopt].map((change) => embedded(change)));
  const binaries = await Promise.all([undefined, compress.draco, compress.meshopt].map((change) => glb(change)));
  const places = (value) =>
    typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]) : [];
  const outcomes = [];
  for (let run = 0; run < 300; run++) {
    const json = structuredClone(pick(texts));
    const [holder, key] = pick(places(json));
    holder[random() < 0.1 ? 'KEY' : key] = 'ODD';
    const text = JSON.stringify(json).replace('"ODD"', pick(odd)).replace('KEY', '__proto__');
    const bytes = pick(binaries).slice();
    bytes[bytes.length - 1 - Math.floor(random() ** 3 * bytes.length)] = 256 * random();
    outcomes.push(await attempt(Buffer.from(text)), await attempt(bytes));
  }
  const loaded = outcomes.filter((outcome) => outcome === 'loaded').length;
  expect([loaded > 100, loaded < 500, Object.keys(Object.prototype), Object.keys(Array.prototype)]).toEqual([
    true,
    true,
    [],
    [],
  ]);
});

describe('under Node', async () => {
  const top = mkdtempSync(join(tmpdir(), 'tidelight-'));
  afterAll(() => rmSync(top, { recursive: true }));
  const json = await embedded();
  const data = dataOf(json.buffers[0]);
  const path = join(top, 'mon modèle', 'bateau à voile.gltf');
  mkdirSync(join(path, '../parts'), { recursive: true });
  for (const name of ['parts/coque é.bin', '100% #1.bin', '../outside.bin'])
    writeFileSync(join(path, '..', name), data);
  symlinkSync(join(top, 'outside.bin'), join(path, '../link.bin'));
  const naming = (uri, options = {}) => {
    writeFileSync(
      path,
      `\uFEFF${JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }] }, null, 1)}`.replaceAll('\n', '\r\n'),
    );
    return attempt(path, options);
  };

  test.each(['parts/coque é.bin', './parts/coque%20%C3%A9.bin', 'parts\\coque e\u0301.bin', '100% #1.bin'])(
    'a model finds %s',
    async (uri) => {
      expect(await naming(uri)).toBe('loaded');
    },
  );

  test('a model records its path or URL, and names a file that is missing', async () => {
    const { env } = worldOf();
    await naming('100% #1.bin');
    for (const source of [path, pathToFileURL(path)])
      expect(modelOf(env, await loadGltf(env, source)).source).toBe(String(source));
    expect(await naming('lost.bin')).toBe(`Cannot load ${path}: "lost.bin" does not exist.`);
  });

  test.each([
    '../outside.bin',
    '..%2Foutside.bin',
    'link.bin',
    join(top, 'outside.bin'),
    pathToFileURL(join(top, 'outside.bin')).href,
  ])('a model leaves its folder only when allowed (%#)', async (uri) => {
    expect(await naming(uri)).toContain("outside the model's folder");
    expect(await naming(uri, { allowOutside: true })).toBe('loaded');
  });

  test('a model reaches the network only when allowed', async () => {
    const serve = vi.fn((_, response) => response.end(data));
    const server = createServer(serve).listen(0, '127.0.0.1');
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}/hull.bin`;
    for (const message of [await naming(url, { allowOutside: true }), await attempt(url)])
      expect(message).toContain('needs allowNetwork');
    expect([serve.mock.calls.length, await naming(url, { allowNetwork: true })]).toEqual([0, 'loaded']);
  });
});
