import { Shape } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, luminance, luminances, mean, most, radians, range } from '../../support/numbers.ts';
import { camera, sun, worldOf } from '../../support/world.ts';

const TRANSMITTANCE = `import package::sky::tables::transmittance_to_space; import package::lighting::daylight::transmittance_table;
  fn test(v: vec4f) -> vec4f { return vec4f(transmittance_to_space(transmittance_table, 0.0, v.x), 0.0); }`;

const GROUND_LIGHT = `import package::common::frame::frame; import package::lighting::daylight::daylight_at;
  fn test(v: vec4f) -> vec4f {
    let light = daylight_at(vec2f(0.0), 0.0, vec3f(0.0, 1.0, 0.0));
    return vec4f((light.direct * saturate(frame.key.y) + light.diffuse) / frame.pre_exposure, 0.0);
  }`;

const look = async (...entities) => centre(await (await view(worldOf(...entities), 9, 9)).read('radiance'));

describe('the atmosphere', () => {
  test("scatters by phase functions that keep all the light: Rayleigh's twice as much ahead as aside", async () => {
    const source = 'import package::sky::medium::phases; fn test(v: vec4f) -> vec4f { return phases(v.x).xyxy; }';
    const cosines = range(4000, (i) => (i + 0.5) / 2000 - 1);
    const values = await (await view(worldOf(camera(2)), 8, 8)).evaluate(source, cosines);
    for (const kind of [0, 1]) expectWithin(4 * Math.PI * mean(values.map((value) => value[kind])), 1, 0.01);
    expectWithin(values[3999][0] / values[2000][0], 2, 0.01);
  });

  test.each([
    ['clean air at the zenith', 0, 1, [0.94, 0.868, 0.762]],
    ['clean air 80° from it', 0, Math.cos(radians(80)), [0.713, 0.459, 0.222]],
    ['the default haze at air mass 1.5', 1, 1 / 1.5, [0.847, 0.733, 0.601]],
  ])('has the transmittance of %s', async (_, haze, mu, expected) => {
    const renderer = await view(worldOf(camera(2), { Atmosphere: { haze } }), 8, 8);
    const [values] = await renderer.evaluate(TRANSMITTANCE, [mu]);
    expected.forEach((value, c) => expectWithin(values[c], value, 0.01));
  });

  test.each([
    [45, 78_000, 1.2],
    [20, 27_000, 1.4],
    [0, 760, 2.5],
    [-6, 3.4, 2.5],
    [-12, 0.008, 2.5],
  ])("with the sun at %d°, lights the ground with the Almanac's %d lx", async (elevation, lux, factor) => {
    const [light] = await (await view(worldOf(camera(2), sun(elevation)), 8, 8)).evaluate(GROUND_LIGHT, [0]);
    const ratio = luminance(light) / lux;
    expect(Math.max(ratio, 1 / ratio), `${luminance(light)} lx`).toBeLessThan(factor);
  });

  test('is deep blue overhead, paler at the horizon, and red around a setting sun', async () => {
    const [zenith, horizon] = [await look(camera(2, 0, 80, 2), sun(35)), await look(camera(2, 0, 2, 2), sun(35))];
    expect(zenith[2] / zenith[0]).toBeGreaterThan(2.2);
    expect(horizon[2] / horizon[0]).toBeLessThan(1.7);
    expect(luminance(horizon)).toBeGreaterThan(1.5 * luminance(zenith));
    const sunset = await look(camera(2, 175, 2, 2), sun(1));
    expect(sunset[0] / sunset[2]).toBeGreaterThan(3);
  });

  test('shows the sun where Sun puts it, as a disc that never overflows', async () => {
    const image = await (await view(worldOf(camera(2, 250, 30, 2), sun(30, 250)), 33, 33)).read('radiance');
    expect(luminances(image).every(Number.isFinite)).toBe(true);
    const disc = luminances(image).filter((value) => value > 0.5 * most(luminances(image)));
    // 0.533° across, in pixels of 2/33°.
    expectWithin(disc.length, Math.PI * (0.2666 * 16.5) ** 2, 0.25);
    expect(luminance(centre(image))).toBeGreaterThan(1e8);
  });

  test.each([
    [2, -30, 50],
    [3000, -10, 20],
  ])('shows bare ground from %d m as it shows a plane of that colour', async (height, pitch, elevation) => {
    const world = [camera(height, 90, pitch, 2), sun(elevation)];
    const plane = {
      Mesh: { geometry: Shape.plane },
      Material: { r: 0.07, g: 0.08, b: 0.09, roughness: 1 },
      Transform: { sx: 1e5, sz: 1e5 },
    };
    expectWithin(luminance(await look(...world)), luminance(await look(...world, plane)), 0.15);
  });

  test('gives no sunlight without a Sun', async () => {
    expect(luminance(await look(camera(2, 0, 45)))).toBeLessThan(0.01);
  });

  test("dims a distant thing by Beer's law, and veils it in the sky's colour", async () => {
    const wall = (emission, z) => ({
      Mesh: {},
      Material: { r: 0, g: 1, b: 0, metallic: 1, emission },
      Transform: { z, sx: 9000, sy: 9000 },
    });
    const [dark, glowing] = [
      await look(camera(2, 0, 0, 2), sun(40), wall(0, -10_000)),
      await look(camera(2, 0, 0, 2), sun(40), wall(1e5, -10_000)),
    ];
    // Rayleigh, clean aerosol and default haze at 550 nm, per km.
    expectWithin((glowing[1] - dark[1]) / 1e5, Math.exp(-10 * (0.013558 + 0.00444 + 0.054)), 0.02);
    const horizon = await look(camera(2, 0, 0.5, 0.2), sun(40));
    expectWithin(dark[2], horizon[2] * (1 - Math.exp(-10 * 0.09)), 0.25);
  });
});

test("the sky's tables are read by the azimuth, clockwise from north", async () => {
  const source =
    'import package::common::panorama::azimuth_u; fn test(v: vec4f) -> vec4f { return vec4f(azimuth_u(v.xyz)); }';
  const turns = range(999, (i) => (i + 1) / 1000 - 0.5);
  const directions = turns.map((turn) => [
    0.3 * Math.sin(2 * Math.PI * turn),
    0.9,
    -0.3 * Math.cos(2 * Math.PI * turn),
  ]);
  const found = await (await view(worldOf(camera(1)), 8, 8)).evaluate(source, [...directions, [0, 1, 0]]);
  expect(most([...turns, 0].map((turn, i) => Math.abs(found[i][0] - turn)))).toBeLessThan(2e-6);
});

test('air dims by its density along the way, near and far, level and steep', async () => {
  const source =
    'import package::sky::medium::air_transmittance; fn test(v: vec4f) -> vec4f { return air_transmittance(v.x, v.y).xyzz; }';
  const rays = [-1, 0, 0.5, 1].flatMap((mu) => [50, 399, 401, 900].map((distance) => [mu, distance]));
  const found = await (await view(worldOf(camera(1000), { Atmosphere: { haze: 1 } }), 8, 8)).evaluate(source, rays);
  rays.forEach(([mu, distance], i) => {
    // At 550 nm: Rayleigh's coefficient under a scale height of 8 km, and the aerosol's under 1.2 km.
    const along = range(100, (step) => 1000 + (mu * distance * (step + 0.5)) / 100);
    const extinction = mean(along.map((y) => 13.558e-6 * Math.exp(-y / 8000) + 58.44e-6 * Math.exp(-y / 1200)));
    expectWithin(-Math.log(found[i][1]), extinction * distance, 0.005);
  });
});
