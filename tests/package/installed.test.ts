/** The packed library, as a game in an empty folder gets it. INSTALL_FROM=git+file://… takes a git URL instead. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { schemas } from 'tidelight';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { address, expectMovingSeascape, LAZY, newPage, PACE, PATIENCE, useBrowser } from '../support/browser.ts';
import { gaps, most } from '../support/numbers.ts';

useBrowser();

const cwd = mkdtempSync(join(tmpdir(), 'tidelight-game-'));
const run = (command, ...args) => spawnSync(command, args, { cwd, encoding: 'utf8' });
const tool = (name, ...args) => run(resolve('node_modules/.bin', name), ...args);
const cli = join(cwd, 'node_modules/.bin/tidelight');
const node = (source) => JSON.parse(run(process.execPath, '--input-type=module', '-e', source).stdout);
const [, program] = /```ts\n(.*?)```/s.exec(readFileSync('README.md', 'utf8'));
const CANVAS = '<link rel="icon" href="data:,"><body style="margin: 0"><canvas width="160" height="90"></canvas>';

function expectSuccess({ status, stdout, stderr }) {
  expect(status, stdout + stderr).toBe(0);
}

async function bundle(contents) {
  const stdin = { contents, loader: 'ts', resolveDir: cwd };
  const options = { stdin, absWorkingDir: cwd, bundle: true, minify: true, format: 'esm', write: false };
  const { outputFiles, warnings } = await build(options);
  expect(warnings).toEqual([]);
  return outputFiles[0].text;
}

/** Opens the first of some files, which are served by name. */
async function open(files) {
  const opened = await newPage({ held: true });
  await opened.page.context().route('**/game/**', (route) => {
    const name = route.request().url().split('/game/')[1];
    return route.fulfill({ contentType: name.endsWith('.js') ? 'text/javascript' : 'text/html', body: files(name) });
  });
  await opened.page.goto(`${address}game/index.html`);
  return opened;
}

beforeAll(() => {
  const packed = run('npm', 'pack', '--ignore-scripts', '--json', resolve('.'));
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  const { filename } = JSON.parse(packed.stdout.slice(packed.stdout.search(/^\[$/m)))[0];
  expectSuccess(
    run('npm', 'install', '--prefer-offline', '--no-audit', process.env.INSTALL_FROM ?? filename, 'bitecs'),
  );
  writeFileSync(join(cwd, 'game.ts'), program);
});
afterAll(() => rmSync(cwd, { recursive: true }));

test('publint finds nothing, and the schemas keep their docs', () => {
  expect(tool('publint', '--strict', '--pack', 'false', 'node_modules/tidelight').stdout).toContain('All good');
  const shipped = node("import { schemas } from 'tidelight'; console.log(JSON.stringify(schemas))");
  expect(shipped).toEqual(JSON.parse(JSON.stringify(schemas)));
});

test("the README's program type-checks, with the declarations themselves", () => {
  writeFileSync(join(cwd, 'more.ts'), "export * from 'tidelight/gltf'; export * from 'tidelight/node';");
  const flags = '--noEmit --strict --module nodenext --target es2022'.split(' ');
  expectSuccess(tool('tsc', ...flags, 'game.ts', 'more.ts'));
});

test('esbuild bundles it to under 100 kB, and a server gets no shaders', async () => {
  expect(gzipSync(await bundle(program)).length).toBeLessThan(100_000);
  const server = await bundle("export { install } from 'tidelight';");
  expect(server.match(/@compute|createComputePipeline|sampleType/)).toBeNull();
});

test("Vite's bundle of it draws", async () => {
  writeFileSync(join(cwd, 'index.html'), `${CANVAS}<script type="module" src="game.ts"></script>`);
  expectSuccess(tool('vite', 'build', '--base', './'));
  const { picture, complaints } = await open((name) => readFileSync(join(cwd, 'dist', name)));
  await expectMovingSeascape(picture);
  expect(complaints).toEqual([]);
});

test("esbuild's bundle of it draws in a worker, and again after its device is lost", async () => {
  const worker = await bundle(`
    const { data: offscreen } = await new Promise((resolve) => ((onmessage = resolve), postMessage('ready')));
    const document = { querySelector: () => offscreen };
    self.held = true;
    ${PACE} ${LAZY}
    onmessage = ({ data }) => (data === 'draw' ? draw().then(() => postMessage('drawn')) : renderer.device.destroy());
    ${program.replace(/.*set\(CloudLayer.*/, '').replace('{ canvas }', "{ canvas, quality: 'low', onError: ({ kind }) => postMessage(kind) }")}`);
  const start = `window.worker = new Worker('worker.js', { type: 'module' });
    const canvas = document.querySelector('canvas').transferControlToOffscreen();
    let drawn, ready = new Promise((resolve) => (worker.onmessage = resolve)).then(() => {
      worker.onmessage = ({ data }) => (data === 'drawn' ? drawn() : (document.title += data));
      worker.postMessage(canvas, [canvas]);
    });
    draw = () => ready.then(() => new Promise((resolve) => ((drawn = resolve), worker.postMessage('draw'))));`;
  const { page, picture, complaints } = await open((name) =>
    name === 'worker.js' ? worker : `${CANVAS}<script>${start}</script>`,
  );
  await expectMovingSeascape(picture);
  await page.evaluate('worker.postMessage(0)');
  await expect.poll(() => page.title(), PATIENCE).toBe('lost');
  await expectMovingSeascape(picture);
  expect([await page.title(), ...complaints]).toEqual(['lost']);
});

test('Node and Chromium have the same sea and clouds, through a change of weather and a month on', async () => {
  const source = (rate) => `import { addEntity, createWorld, set } from 'bitecs';
    import { install } from 'tidelight';
    const env = install(createWorld(), { seed: 31 });
    addEntity(env.world, env.components.Water, set(env.components.Wind, { speed: 10 }));
    env.update(0);
    env.setWeather('storm', { over: 4 });
    for (let frame = 1; frame <= 2 * ${rate}; frame++) env.update(frame / ${rate});
    const state = [2, 2.6e6].flatMap((time) => {
      env.update(time);
      const { coverage, drift } = env.scene.clouds.layers[0];
      return [coverage, ...drift, ...[0, 70, 1e4, 1e6].map((x) => env.water.sample(x, -x).height)];
    });
    console.log((globalThis.state = JSON.stringify(state)));`;
  const code = await bundle(source(144));
  const { page } = await open((name) => (name === 'game.js' ? code : '<script type="module" src="game.js"></script>'));
  const [ours, theirs] = [node(source(30)), JSON.parse(await page.evaluate('state'))];
  expect(new Set(ours).size).toBeGreaterThan(12);
  expect(most(gaps(ours, theirs))).toBeLessThan(0.001);
});

test('demo serves, and render asks for webgpu until it is there', async () => {
  const server = spawn(cli, ['demo', '--port', '0'], { cwd });
  onTestFinished(() => server.kill());
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
  expect(await (await fetch(url)).text()).toContain('<canvas');

  const render = () => run(cli, 'render', 'sky', '--size', '8x8', '--quality', 'low');
  expect(render()).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install webgpu') });
  symlinkSync(resolve('node_modules/webgpu'), join(cwd, 'node_modules/webgpu'));
  expectSuccess(render());
  expect(existsSync(join(cwd, 'sky.png'))).toBe(true);
});
