/** Scenes in Chromium, on a device with WebGPU's default limits and no optional feature. MATRIX=all, or a list, runs each at every tier. */
import { build } from 'esbuild';
import { tiers } from 'tidelight';
import { expect, test } from 'vitest';
import { scenes } from '../../demos/scenes/index.ts';
import { address, newPage, useBrowser } from '../support/browser.ts';

useBrowser();

const { MATRIX } = process.env;
const names = MATRIX === 'all' ? Object.keys(scenes) : MATRIX?.split(',');
const cases = names
  ? Object.keys(tiers).flatMap((quality) => names.map((name) => [name, quality]))
  : [['lights', 'low']];

const PAGE = `
  import { createRenderer, readNames } from 'tidelight';
  import { scenes } from './demos/scenes/index.ts';
  import { openScene } from './demos/scenes/scene.ts';
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const canvas = document.querySelector('canvas');
  const begin = async (name, quality) => {
    const { env, advance } = openScene(scenes[name]);
    advance(1);
    return { advance, renderer: await createRenderer(env, { canvas, device, quality, ...scenes[name].options }) };
  };
  // It keeps the pipelines from one scene to the next.
  await createRenderer(openScene(scenes.sky).env, { device, width: 0, height: 0 });
  Object.assign(window, { canvas, begin, readNames, features: [...device.features] });`;

/** The views of two frames that have a pixel that is not a number; and the range of the radiance. */
async function survey([name, quality]) {
  const { advance, renderer } = await window.begin(name, quality);
  renderer.resize(24, 14);
  renderer.render();
  advance(1.02);
  if (quality !== 'reference') renderer.render();
  const faulty = [];
  for (const view of window.readNames.filter((one) => one !== 'waterNormalMap')) {
    const { data } = await renderer.read(view);
    if (!data.every(view === 'distance' ? (value) => value > 0 : Number.isFinite)) faulty.push(view);
  }
  const { data } = await renderer.read('radiance');
  renderer.destroy();
  // Stores clamp, which turns NaN into black.
  const black = data.some((red, i) => i % 3 === 0 && red + data[i + 1] + data[i + 2] <= 0);
  return { faulty, black, flat: Math.max(...data) < 1.5 * Math.min(...data) };
}

/** The size of each picture of a canvas that starts empty, is shown, is hidden, and is emptied again. */
async function comeAndGo() {
  const { canvas } = window;
  Object.assign(canvas, { width: 0, height: 0 });
  const { renderer } = await window.begin('lights', 'low');
  const sizes = [];
  for (const change of [
    () => {},
    () => Object.assign(canvas, { width: 9, height: 5 }),
    () => (canvas.hidden = true),
    () => renderer.resize(0, 5),
    () => renderer.resize(7, 3),
    () => (canvas.height = 0),
    () => (canvas.height = 4),
  ]) {
    change();
    renderer.render();
    sizes.push(
      await renderer.read('color').then(
        ({ width, height }) => `${width}×${height}`,
        () => 'none',
      ),
    );
  }
  renderer.destroy();
  return sizes;
}

test(
  'an empty or hidden canvas and each scene draw with no error, warning or bad pixel',
  { timeout: 600_000 * cases.length },
  async () => {
    const stdin = { contents: PAGE, resolveDir: '.' };
    const alias = { tidelight: './dist/index.js' };
    const { outputFiles } = await build({ stdin, alias, bundle: true, format: 'esm', write: false, logLevel: 'error' });
    const { page, complaints } = await newPage();
    const body = '<link rel="icon" href="data:,"><canvas></canvas>';
    await page.route('**/matrix.html', (route) => route.fulfill({ contentType: 'text/html', body }));
    await page.goto(`${address}matrix.html`);
    await page.addScriptTag({ type: 'module', content: outputFiles[0].text });
    await page.waitForFunction('globalThis.features');
    expect(await page.evaluate('features')).toEqual(['core-features-and-limits']);

    expect(await page.evaluate(comeAndGo)).toEqual(['none', '9×5', '9×5', 'none', '7×3', 'none', '7×4']);
    expect(complaints).toEqual([]);
    for (const one of cases) {
      const found = { ...(await page.evaluate(survey, one)), complaints: complaints.splice(0) };
      if (cases.length > 1) console.log(one.join(' at '), JSON.stringify(found));
      expect.soft(found, one.join(' at ')).toEqual({ faulty: [], black: false, flat: false, complaints: [] });
    }
  },
);
