/** The hosting examples, in Chromium, by their pixels. */
import { expect, test } from 'vitest';
import { address, newPage, PATIENCE, useBrowser } from '../support/browser.ts';
import { luminance } from '../support/numbers.ts';

useBrowser();

const darken = () => {
  const { CloudLayer } = window.env.components;
  CloudLayer.coverage.fill(1);
};

test("three's meshes hide the sea and are hidden by it, darken under cloud, and follow a resize", async () => {
  const { page, complaints, draw, picture } = await newPage({ held: true });
  await page.goto(`${address}three.html?quality=low`);
  await page.waitForFunction('globalThis.orbit', null, { polling: 50 });
  // The example's own sphere becomes a matte red ball, half sunk in the middle of the picture.
  await page.evaluate(() => {
    const { scene, camera, orbit, env } = window;
    const ball = scene.children.find(({ geometry }) => geometry?.type === 'SphereGeometry');
    ball.position.set(40, 0, -12);
    ball.scale.setScalar(10);
    Object.assign(ball.material, { metalness: 0, roughness: 1 }).color.set(0xff0000);
    camera.position.set(50, 1, -6);
    orbit.target.set(40, 0, -12);
    env.components.CloudLayer.coverage.fill(0);
    env.components.Water.turbidity.fill(30);
  });
  const at = (name, x, y) =>
    page.evaluate(
      async ([view, u, v]) => {
        const { width, height, channels, data } = await window.host.read(view);
        const first = channels * (Math.floor(v * height) * width + Math.floor(u * width));
        return Array.from(data.subarray(first, first + channels));
      },
      [name, x, y],
    );
  const isRed = async (x, y, width = 160, height = 90) => {
    const data = await picture();
    const first = (data.length / (width * height)) * (Math.floor(y * height) * width + Math.floor(x * width));
    return data[first] > 2 * data[first + 2];
  };
  // Above the waterline the ball is before the sea, and below it the sea is before the ball.
  await expect.poll(() => isRed(0.5, 0.45), PATIENCE).toBe(true);
  const [[above], [below]] = [await at('distance', 0.5, 0.48), await at('distance', 0.5, 0.68)];
  expect([Math.abs(above - 8.7) < 0.2, below < 6, await isRed(0.1, 0.45)]).toEqual([true, true, false]);

  expect(await at('cloudShadow', 0.5, 0.35)).toEqual([1]);
  const sunny = luminance(await at('radiance', 0.5, 0.35));
  await page.evaluate(darken);
  await expect
    .poll(async () => (await draw(), luminance(await at('radiance', 0.5, 0.35))), PATIENCE)
    .toBeLessThan(0.5 * sunny);

  await page.setViewportSize({ width: 90, height: 60 });
  await expect
    .poll(() => page.evaluate("draw().then(() => host.read('color')).then(({ width }) => width)"), PATIENCE)
    .toBe(90);
  await expect.poll(() => isRed(0.5, 0.4, 90, 60), PATIENCE).toBe(true);
  expect(complaints).toEqual([]);
});

test("a plain WebGPU game's pillar stands in the sea, darkens under cloud, and follows a resize", async () => {
  const { page, complaints, picture } = await newPage({ held: true });
  await page.goto(`${address}webgpu.html?quality=low`);
  await page.waitForFunction('globalThis.env', null, { polling: 50 });
  await page.evaluate('env.components.CloudLayer.coverage.fill(0), env.components.Water.turbidity.fill(30), 0');
  const colors = async (width, height, ...places) => {
    const data = await picture();
    const channels = data.length / (width * height);
    return places.map(([x, y]) => data.slice(channels * (y * width + x), channels * (y * width + x) + 3));
  };
  const warm = async (...where) => (await colors(...where)).map(([red, , blue]) => red > blue + 15);
  // The pillar before sky and before sea, the sea beside it, and the sea before its sunken foot.
  await expect
    .poll(() => warm(160, 90, [80, 30], [80, 55], [150, 55], [80, 88]), PATIENCE)
    .toEqual([true, true, false, false]);
  const contrast = async () => {
    const [stone, sky] = (await colors(160, 90, [80, 30], [150, 10])).map(luminance);
    return stone / sky;
  };
  const sunny = await contrast();
  await page.evaluate(darken);
  await expect.poll(contrast, PATIENCE).toBeLessThan(0.7 * sunny);
  await page.setViewportSize({ width: 60, height: 60 });
  await expect.poll(() => warm(60, 60, [30, 25], [57, 5]), PATIENCE).toEqual([true, false]);
  expect(complaints).toEqual([]);
});
