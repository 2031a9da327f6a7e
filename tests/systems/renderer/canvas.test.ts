import { createRenderer, drawFrame } from 'tidelight';
import { globals } from 'webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { readTexture } from '../../../demos/peers/pictures.ts';
import { device } from '../../support/gpu.ts';
import { gaps, least, most } from '../../support/numbers.ts';
import { camera, ground, sun, worldOf } from '../../support/world.ts';

Object.assign(globalThis, globals);

/** As in a browser, each frame has a new texture, which is gone once it has been shown. */
function canvasOf(width, height) {
  let [settings, texture] = [];
  const context = {
    configure: (given) => (settings = given),
    unconfigure() {},
    getCurrentTexture: () =>
      (texture ??= device.createTexture({
        size: [canvas.width, canvas.height],
        format: settings.format,
        usage: settings.usage | GPUTextureUsage.COPY_SRC,
      })),
  };
  async function present() {
    const picture = await readTexture(device, texture);
    texture = texture.destroy();
    return picture;
  }
  const canvas = { width, height, getContext: () => context };
  return { canvas, present };
}

test.each([
  ['our own frame', undefined],
  ["a game's", (frame, scene) => drawFrame(frame, scene)],
])('a canvas shows every pixel of %s, and `read` gives the same after it has gone', async (_, draw) => {
  const { canvas, present } = canvasOf(70, 83);
  const { env, errors, Sun, ids } = worldOf(sun(40), camera(2), ground());
  const renderer = await createRenderer(env, { canvas, device, draw, quality: 'low' });
  onTestFinished(() => renderer.destroy());
  for (const [elevation, height] of [
    [40, 83],
    [10, 83],
    [40, 150],
  ]) {
    Sun.elevation[ids[0]] = elevation;
    env.update(0);
    renderer.resize(70, height);
    renderer.render();
    const [shown, read] = [await present(), await renderer.read('color')];
    expect([shown.height, read.height]).toEqual([height, height]);
    expect(least(shown.data)).toBeGreaterThan(0.05);
    expect(most(gaps(shown.data, read.data))).toBeLessThan(1e-4);
  }
  expect(errors).toEqual([]);
});
