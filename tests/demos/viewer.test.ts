import { expect, test } from 'vitest';
import { address, expectMovingSeascape, newPage, PATIENCE } from '../support/browser.ts';
import { compress, embedded } from '../support/models.ts';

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

test('the server gives out only the viewer', async () => {
  const statuses = await Promise.all(
    ['main.js', '..%2fcli.js', 'package.json'].map(async (path) => (await fetch(address + path)).status),
  );
  expect(statuses).toEqual([200, 404, 404]);
});
