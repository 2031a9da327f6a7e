import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { decode } from 'fast-png';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { compress, embedded } from '../support/models.ts';
import { gaps, mean } from '../support/numbers.ts';
import { ensureBrowser } from '../support/programs.ts';

const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-angle=swiftshader',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];
const PATIENCE = { timeout: 240_000 };
let browser, server, address;

beforeAll(async () => {
  const { VK_DRIVER_FILES: _, ...env } = process.env;
  browser = await chromium.launch({
    executablePath: ensureBrowser(),
    args: [...SOFTWARE_WEBGPU, '--disable-quic'],
    env,
  });
  server = spawn(process.execPath, ['dist/cli.js', 'demo', '--port', '0']);
  [address] = /http\S+/.exec(String(await once(server.stdout, 'data')));
});

afterAll(async () => {
  server?.kill();
  await browser?.close();
});

async function newPage() {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  const complaints = [];
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  onTestFinished(() => page.close());
  const picture = async () =>
    decode(await page.screenshot({ style: 'body > :not(canvas) { visibility: hidden }' })).data;
  return { page, complaints, picture };
}

/** The sky is brighter than the sea, and the sea moves. */
async function expectMovingSeascape(picture) {
  const half = (data, which) => data.slice((which * data.length) / 2, ((which + 1) * data.length) / 2);
  await expect
    .poll(async () => {
      const data = await picture();
      return mean(half(data, 0)) - mean(half(data, 1));
    }, PATIENCE)
    .toBeGreaterThan(20);
  const sea = half(await picture(), 1);
  await expect.poll(async () => mean(gaps(half(await picture(), 1), sea)), PATIENCE).toBeGreaterThan(2);
}

test('the viewer draws a moving picture, with timings, controls and views, and logs no error', async () => {
  const { page, complaints, picture } = await newPage();
  await page.goto(`${address}?quality=low`);
  await expectMovingSeascape(picture);
  await expect.poll(() => page.textContent('#timings'), PATIENCE).toContain('water shading');
  expect(await page.getByText('speed (m/s)', { exact: true }).count()).toBe(1);
  await page.locator('select').nth(2).selectOption('distance');
  await expect.poll(async () => (await picture())[0], PATIENCE).toBe(0);
  expect([await page.textContent('#message'), ...complaints]).toEqual(['']);
});

test('the viewer shows a dropped model with Draco and an image of its own, and names a broken one as text', async () => {
  const { page, complaints, picture } = await newPage();
  const json = await embedded(compress.draco);
  const image = [...Buffer.from(json.images[0].uri.split(',')[1], 'base64')];
  json.images[0].uri = 'maps/caf%C3%A9.png';
  const drop = (files) =>
    page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of entries)
        dataTransfer.items.add(new File([typeof data === 'string' ? data : new Uint8Array(data)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, Object.entries(files));
  await page.goto(`${address}?scene=sky&quality=low`);
  await drop({ 'sign.gltf': JSON.stringify(json), 'café.png': image });
  const redder = async () => {
    const data = await picture();
    const channels = data.length / (160 * 90);
    return [68, 92].map((x) => Math.round((data[channels * (7200 + x)] - data[channels * (7200 + x) + 1]) / 255));
  };
  await expect.poll(redder, PATIENCE).toEqual([1, -1]);
  await drop({ '<b>.glb': 'glTF' });
  await expect.poll(() => page.textContent('#message'), PATIENCE).toContain('Cannot load <b>.glb: it is cut short');
  expect(complaints).toEqual([]);
});

test('the viewer says so when there is no WebGPU', async () => {
  const { page } = await newPage();
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto(address);
  await expect.poll(() => page.textContent('#message'), PATIENCE).toContain('WebGPU is not available');
});

test("the README's program bundles to under 100 kB, and draws", async () => {
  const [, contents] = /```ts\n(.*?)```/s.exec(readFileSync('README.md', 'utf8'));
  const stdin = { contents, loader: 'ts', resolveDir: '.' };
  const [bundle] = (await build({ stdin, bundle: true, minify: true, format: 'esm', write: false })).outputFiles;
  expect(gzipSync(bundle.contents).length).toBeLessThan(100_000);

  const { page, complaints, picture } = await newPage();
  // A software adapter cannot keep up with a display, so each frame waits for the last.
  const pace = `const submit = GPUQueue.prototype.submit, next = requestAnimationFrame; let done;
    GPUQueue.prototype.submit = function (work) { submit.call(this, work); done = this.onSubmittedWorkDone(); };
    window.requestAnimationFrame = async (callback) => { await done; next(callback); };`;
  const body = `<link rel="icon" href="data:,"><body style="margin: 0"><canvas width="160" height="90"></canvas><script>${pace}</script><script type="module" src="game.js"></script>`;
  await page.route('**/game.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.route('**/game.js', (route) => route.fulfill({ contentType: 'text/javascript', body: bundle.text }));
  await page.goto(`${address}game.html`);
  await expectMovingSeascape(picture);
  expect(complaints).toEqual([]);
});

test('the server gives out only the viewer', async () => {
  const statuses = await Promise.all(
    ['main.js', '..%2fcli.js', 'package.json'].map(async (path) => (await fetch(address + path)).status),
  );
  expect(statuses).toEqual([200, 404, 404]);
});
