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
// A software adapter cannot keep up with a display, so each frame waits for the last.
const PACE = `const submit = GPUQueue.prototype.submit, next = requestAnimationFrame; let done;
  GPUQueue.prototype.submit = function (work) { submit.call(this, work); done = this.onSubmittedWorkDone(); };
  window.requestAnimationFrame = (callback) => void Promise.resolve(done).then(() => next(callback));`;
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

export async function newPage(options = {}) {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 }, ...options });
  await page.addInitScript(PACE);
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
export async function expectMovingSeascape(picture) {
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
