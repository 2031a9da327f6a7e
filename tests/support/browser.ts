/** Chromium on a software adapter, and the viewer's server, for the whole of a test file. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { decode } from 'fast-png';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { gaps, mean } from './numbers.ts';
import { ensureBrowser } from './programs.ts';

const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-angle=swiftshader',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];
export const PATIENCE = { timeout: 240_000 };
// A software adapter cannot keep up with a display, so each frame waits for the last. Once `held`, it waits for `draw` too.
export const PACE = `{ const submit = GPUQueue.prototype.submit, next = requestAnimationFrame, waiting = []; let done, asked = () => {};
  GPUQueue.prototype.submit = function (work) { submit.call(this, work); done = this.onSubmittedWorkDone(); };
  self.requestAnimationFrame = (callback) =>
    void (self.held ? asked(waiting.push(callback)) : Promise.resolve(done).then(() => next(callback)));
  self.draw = async () => {
    if (waiting.length === 0) await new Promise((resolve) => (asked = resolve));
    await new Promise((resolve) => next((ms) => resolve(waiting.splice(0).forEach((callback) => callback(ms)))));
    await done;
  }; }`;
/** A kernel is compiled when it is first used, since SwiftShader takes seconds over those that a page never needs. */
export const LAZY = `{ const { setPipeline } = GPUComputePassEncoder.prototype;
  GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
    let made;
    return () => (made ??= this.createComputePipeline(descriptor));
  };
  GPUComputePassEncoder.prototype.setPipeline = function (one) { setPipeline.call(this, one.call ? one() : one); }; }`;
let browser;
let server;
export let address;

/** Call it at the top of a test file. */
export function useBrowser() {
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
}

/** A page that is `held` draws a frame only for `draw` or `picture`. One that is `eager` compiles as a browser does. */
export async function newPage({ held = false, eager = false, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 }, ...options });
  await page.addInitScript(`self.held = ${held}; if (navigator.gpu) { ${PACE} ${eager ? '' : LAZY} }`);
  const complaints = [];
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  onTestFinished(() => page.close());
  const draw = () => page.evaluate('draw()');
  const picture = async () => {
    if (held) await draw();
    return decode(await page.screenshot({ style: 'body > :not(canvas) { visibility: hidden }' })).data;
  };
  return { page, complaints, draw, picture };
}

/** The sky is brighter than the sea, and the sea moves. */
export async function expectMovingSeascape(picture) {
  const half = (data, which) => data.slice((which * data.length) / 2, ((which + 1) * data.length) / 2);
  let data;
  await expect
    .poll(async () => mean(half((data = await picture()), 0)) - mean(half(data, 1)), PATIENCE)
    .toBeGreaterThan(20);
  await expect.poll(async () => mean(gaps(half(await picture(), 1), half(data, 1))), PATIENCE).toBeGreaterThan(2);
}
