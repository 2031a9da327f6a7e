/** Each page compiles the shaders anew, which is slow, so one visit takes many steps. */
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import * as bitecs from 'bitecs';
import * as tidelight from 'tidelight';
import * as gltf from 'tidelight/gltf';
import { expect, test } from 'vitest';
import { parseReport } from '../../demos/bench/report.ts';
import { sceneNamed } from '../../demos/scenes/index.ts';
import { EMPTY, openScene, spawn } from '../../demos/scenes/scene.ts';
import { setHour } from '../../demos/viewer/daytime.ts';
import { readLink } from '../../demos/viewer/link.ts';
import { programOf } from '../../demos/viewer/program.ts';
import { address, expectMovingSeascape, newPage, PATIENCE, useBrowser } from '../support/browser.ts';
import { compress, embedded, glb } from '../support/models.ts';
import { gaps, mean } from '../support/numbers.ts';

useBrowser();

/** Room for the controls, on few pixels. */
const screen = (width, height) => ({
  viewport: { width, height },
  deviceScaleFactor: 0.25,
  hasTouch: true,
  permissions: ['clipboard-read', 'clipboard-write'],
});
const soon = (ask) => expect.poll(ask, PATIENCE);
const opened = (page, name) => soon(() => page.title()).toBe(`${name} · tidelight`);
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** With no pixels, nothing is drawn and frames cost nothing, which suits the steps that look at no picture. */
const draw = (page, drawing) => page.evaluate((ratio) => (window.devicePixelRatio = ratio), drawing ? 0.25 : 0);

async function press(page, name) {
  await page.getByLabel('Settings and sharing').click();
  await page.getByRole('button', { name }).click();
}

async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFileSync(await download.path(), 'utf8');
}

const drop = (page, files) =>
  page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of entries)
      dataTransfer.items.add(new File([typeof data === 'string' ? data : new Uint8Array(data)], name));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, Object.entries(files));

/** Puts fingers down and moves them. The result lifts them. */
async function touch(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await send('touchStart', from);
  await send('touchMove', to);
  return () => send('touchEnd', []);
}

const cameraInAddress = (page) =>
  page.evaluate(() => new URLSearchParams(location.search).get('camera')?.split(',').map(Number));

async function inspect({ page }) {
  await soon(() => page.textContent('#timings')).toContain('water shading');
  await draw(page, false);
  await page.getByLabel('Settings and sharing').click();
  await soon(() => page.getByText('speed (m/s)', { exact: true }).count()).toBe(1);
  await page.keyboard.press('Escape');
}

async function dropModel({ page, picture }) {
  const json = await embedded(compress.draco);
  const image = [...Buffer.from(json.images[0].uri.split(',')[1], 'base64')];
  json.images[0].uri = 'maps/caf%C3%A9.png';
  await drop(page, { 'sign.gltf': JSON.stringify(json), 'café.png': image });
  await opened(page, 'sign');
  await draw(page, true);
  await soon(async () => {
    const data = await picture();
    const channels = data.length / (160 * 90);
    return [68, 92].map((x) => Math.round((data[channels * (7200 + x)] - data[channels * (7200 + x) + 1]) / 255));
  }).toEqual([1, -1]);
  await draw(page, false);
  await drop(page, { '<b>.glb': 'glTF' });
  await soon(() => page.textContent('#message')).toContain('Cannot load <b>.glb: it is cut short');
}

async function sail({ page }) {
  await page.click('#browse');
  await page.getByRole('button', { name: 'sail A boat' }).press('Enter');
  await opened(page, 'sail');
  // The boat is the last body. Full helm is a torque of 2,500 N m or more.
  const helm = () =>
    page.evaluate(() => {
      const { torqueY, thrustZ } = viewer.world.env.components.Body;
      const boat = thrustZ.findLastIndex(Boolean);
      return Math.abs(torqueY[boat]) < 2500 ? torqueY[boat] && 'some' : torqueY[boat] < 0 ? 'starboard' : 'port';
    });
  await page.keyboard.down('d');
  await soon(helm).toBe('starboard');
  await page.keyboard.up('d');
  const lift = await touch(page, [[400, 100]], [[300, 100]]);
  await soon(helm).toBe('port');
  await lift();
  await soon(async () => (await helm()) === 0).toBe(true);
}

test('the viewer draws a moving sea with timings, shows a dropped model, and steers a boat', async () => {
  const visit = await newPage(screen(640, 360));
  await visit.page.goto(`${address}?quality=low&budget=0`);
  await soon(() => visit.page.textContent('#step')).toBe('Drawing the first frame…');
  await opened(visit.page, 'ocean');
  await visit.page.click('#stats summary');
  await expectMovingSeascape(visit.picture);
  await inspect(visit);
  await dropModel(visit);
  await sail(visit);
  expect(visit.complaints).toEqual([]);
});

async function moveAbout({ page }) {
  // A tenth of the picture's height is 5.5° of a 55° lens.
  await (
    await touch(page, [[100, 300]], [[164, 300]])
  )();
  await soon(() => cameraInAddress(page)).toEqual([0, 10, 0, 5.5, 20]);
  await page.mouse.move(200, 300);
  await page.mouse.down();
  await page.mouse.move(136, 428);
  await page.mouse.up();
  await soon(() => cameraInAddress(page)).toEqual([0, 10, 0, 0, 9]);
  // prettier-ignore
  await (await touch(page, [[150, 300], [210, 300]], [[100, 300], [260, 300]]))();
  await soon(async () => (await cameraInAddress(page))[2]).toBeLessThan(-10);
  // A list that has the focus must not take the letter for one of its own options.
  await page.focus('#weather');
  await page.keyboard.down('s');
  await soon(async () => (await cameraInAddress(page))[2]).toBeGreaterThan(-10);
  await page.keyboard.up('s');
  expect(await page.inputValue('#weather')).toBe('');
}

async function benchmark({ page }) {
  await page.evaluate(() => (GPUAdapter.prototype.__defineGetter__('features', () => new Set()), undefined));
  await press(page, 'Benchmark');
  await page.getByLabel('Size', { exact: true }).selectOption('screen');
  await page.getByLabel('Frames', { exact: true }).fill('2');
  await page.click('#run');
  const { scenes, width } = parseReport('bench.json', await downloaded(page, () => page.click('#keep')));
  expect([width, scenes.sky.quality, scenes.sky.gpu]).toEqual([90, 'low', undefined]);
  expect(await page.frameLocator('#report').locator('body').textContent()).toContain('no timestamp queries');
  await page.keyboard.press('Escape');
}

async function runProgram({ page }, contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    alias: { tidelight: './dist/index.js' },
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  const body =
    '<body style="margin: 0"><link rel="icon" href="data:,"><canvas width="90" height="160" style="display: block; width: 100%">';
  await page.route('**/game.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(`${address}game.html`);
  await page.addScriptTag({ type: 'module', content: outputFiles[0].text });
}

test('on a phone, a view is set, and comes back from its link, its saved file and its code', async () => {
  const visit = await newPage(screen(360, 640));
  const { page, picture } = visit;
  await page.goto(`${address}?scene=sky&quality=medium&budget=0`);
  await opened(page, 'sky');
  for (const control of await page.locator('#dock > *').all()) {
    const { x, width, height } = await control.boundingBox();
    expect(Math.min(x, 360 - x - width, width - 40, height - 40)).toBeGreaterThanOrEqual(0);
  }
  await moveAbout(visit);
  const day = await picture();
  await page.getByLabel('Settings and sharing').tap();
  await page.selectOption('#view', 'distance');
  await soon(async () => (await picture())[0]).toBe(0);
  await page.selectOption('#view', 'color');
  await soon(async () => (await picture())[0]).toBeGreaterThan(0);
  await page.selectOption('#quality', 'low');
  await page.check('#paused');
  await page.keyboard.press('Escape');
  await page.selectOption('#weather', 'clear');
  await page.fill('#hour', '17.9');
  const unlike = (other) => async () => mean(gaps(await picture(), other));
  await soon(unlike(day)).toBeGreaterThan(10);
  await press(page, 'Copy link');
  const link = await clipboard(page);
  await press(page, 'Copy as code');
  const code = await clipboard(page);
  const saved = await downloaded(page, () => press(page, 'Save scene'));

  await page.goto(link);
  await opened(page, 'sky');
  const settings = await Promise.all(['#quality', '#weather', '#hour'].map((id) => page.inputValue(id)));
  expect(settings).toEqual(['low', 'clear', '17.9']);
  const dusk = await picture();
  expect(mean(gaps(dusk, day))).toBeGreaterThan(10);
  await benchmark(visit);

  const scene = {
    version: 1,
    assets: { model: { sign: 'models/sign.glb' } },
    entities: [{ Model: { model: 'sign' }, Hidden: {} }],
  };
  await drop(page, { 'yard.json': JSON.stringify(scene) });
  await soon(() => page.textContent('#message')).toContain('"sign.glb" must be opened together with yard.json');
  expect(await page.evaluate(() => viewer.world.name)).toBe('sky');
  await drop(page, { 'yard.json': JSON.stringify(scene), 'sign.glb': [...(await glb())] });
  await opened(page, 'yard');
  await soon(unlike(dusk)).toBeGreaterThan(10);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open files')]);
  await chooser.setFiles({ name: 'dusk.json', mimeType: 'application/json', buffer: Buffer.from(`\uFEFF${saved}`) });
  await opened(page, 'dusk');
  await soon(unlike(dusk)).toBeLessThan(2);

  await runProgram(visit, code);
  await soon(unlike(dusk)).toBeLessThan(2);
  expect(visit.complaints).toEqual([]);
});

test('the viewer says so when there is no WebGPU', async () => {
  const { page } = await newPage();
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto(address);
  await soon(() => page.textContent('#message')).toContain('WebGPU is not available');
});

test('the server gives out only the viewer, each file with its type', async () => {
  const paths = [
    'main.js',
    'style.css',
    'thumbnails/ocean.jpg',
    'three.html',
    'thumbnails',
    '..%2fcli.js',
    'package.json',
  ];
  const replies = await Promise.all(paths.map((path) => fetch(address + path)));
  const types = replies.map(({ ok, status, headers }) => (ok ? headers.get('content-type').split(';')[0] : status));
  expect(new URL(address).hostname).toBe('127.0.0.1');
  expect(types).toEqual(['text/javascript', 'text/css', 'image/jpeg', 'text/html', 404, 404, 404]);
});

test('a link with bad values keeps its good ones, and names each bad one', () => {
  const errors = [];
  const view = readLink('?scene=moon&hour=25&camera=1,2&weather=storm&quality=toString&ref=x', (error) =>
    errors.push(error),
  );
  expect(view).toEqual({ scene: 'ocean', quality: 'high', budget: 33, weather: 'storm' });
  expect(errors.join()).toMatch(/"moon".*hour.*camera.*quality/);
});

test('at the hour of noon the sun is in the south, wherever the scene is', () => {
  const { env } = openScene(EMPTY);
  const sun = spawn(env, { Sun: {}, Daytime: { longitude: 140 } });
  setHour(env, 12);
  env.update(500);
  expect(Math.abs(env.components.Sun.azimuth[sun] - 180)).toBeLessThan(3);
});

const family = {
  build(env) {
    const Parent = { entity: spawn(env, { Camera: {}, Transform: { y: 3 } }) };
    spawn(env, { Mesh: { geometry: tidelight.Shape.sphere }, Parent });
  },
};

test.each([
  ['names entities and shapes', family, false],
  ['has bodies', sceneNamed('floating-2'), false],
  ['is too long to spell out', sceneNamed('still-40'), true],
])('the code of a scene that %s builds that scene', async (_, scene, fetches) => {
  const { env } = openScene(scene);
  env.update(0);
  const text = tidelight.saveScene(env);
  const { code, needsFile } = programOf(text, 'a scene.json', {});
  let built;
  const createRenderer = (env) => ((built = env), { render() {} });
  const given = {
    modules: { bitecs, tidelight: { ...tidelight, createRenderer }, 'tidelight/gltf': gltf },
    document: { querySelector() {} },
    fetch: (url) => url === 'a%20scene.json' && new Response(text),
    requestAnimationFrame: (frame) => ((given.frame ??= frame), undefined),
  };
  const AsyncFunction = (async () => {}).constructor;
  const body = code.replace(/^import (.*) from (.*);$/gm, 'const $1 = modules[$2];');
  await AsyncFunction(...Object.keys(given), body)(...Object.values(given));
  given.frame(1234);
  const entities = (json) => JSON.parse(json, (_, value) => value?.toFixed?.(4) ?? value).entities;
  expect(entities(tidelight.saveScene(built))).toEqual(entities(text));
  expect(needsFile).toBe(fetches);
});
