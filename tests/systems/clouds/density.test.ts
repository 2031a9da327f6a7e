import { describe, expect, test } from 'vitest';
import { randomSequence } from '../../../demos/scenes/scene.ts';
import { view } from '../../support/gpu.ts';
import { expectWithin, gaps, least, mean, most, range, rms } from '../../support/numbers.ts';
import { camera, sun, worldOf } from '../../support/world.ts';

const cloudy = (CloudLayer = {}) => view(worldOf(camera(2), sun(45), { CloudLayer }), 8, 8, { quality: 'low' });
const random = randomSequence(3);
const densityTest = (
  names,
  body,
) => `import package::clouds::density::{${names}}; import package::clouds::field::{coverage_bias, field};
  fn test(v: vec4f) -> vec4f { ${body} }`;

describe('the steps of cloud density', () => {
  test('1: altitude follows the curve of the Earth, to the millimetre', async () => {
    const source =
      'import package::common::earth::altitude_of; fn test(v: vec4f) -> vec4f { return vec4f(altitude_of(v.x * v.x, v.y)); }';
    const points = [
      [0, 1500.25],
      [30, 1500.25],
      [100_000, 0],
      [150_000, -200],
    ];
    const values = await (await cloudy()).evaluate(source, points);
    points.forEach(([x, y], i) =>
      expect(Math.abs(values[i][0] - (Math.hypot(x, 6_371_000 + y) - 6_371_000))).toBeLessThan(0.001),
    );
  });

  test('1: so a level ray meets the layer at the distance that the curve gives', async () => {
    const renderer = await cloudy({ coverage: 1, type: 0, base: 2000, top: 2300, density: 0.3 });
    const source = `import package::clouds::march::march_clouds; import package::clouds::ray::{MarchQuality, Ray};
      import package::lighting::daylight::{daylight, cloud_shadow_map, transmittance_table};
      fn test(v: vec4f) -> vec4f {
        // Only where the cloud lies is tested, so any table will do for its light.
        let cloud = march_clouds(transmittance_table, transmittance_table, cloud_shadow_map, daylight.shadow, Ray(2.0, v.xyz, vec2f(0.0, 1e9), false, vec2f(0.5), MarchQuality(256.0, 2.0, 0.001, 1.0, 60.0)));
        return vec4f(cloud.distance, cloud.opacity, 0.0, 0.0);
      }`;
    const [[distance, opacity]] = await renderer.evaluate(source, [[1, 0, 0]]);
    expect(opacity).toBe(1);
    expectWithin(distance, Math.sqrt(2 * 6_371_000 * 2000), 0.01);
  });

  test.each([
    ['weather', 'weather_texture, repeating, vec2f(a, b)', 4],
    ['strand', 'strand_texture, repeating, vec2f(b, a)', 1],
    ['shape', 'shape_texture, repeating, vec3f(a, b, v.z)', 1],
    ['shape', 'shape_texture, repeating, vec3f(b, v.z, a)', 1],
    ['detail', 'detail_texture, repeating, vec3f(v.z, a, b)', 2],
  ])('2 and 4: the %s texture varies, and tiles (%s)', async (name, lookup, channels) => {
    const source = `import package::common::frame::repeating; import package::clouds::field::${name}_texture;
      fn at(a: f32, b: f32, v: vec4f) -> vec4f { return textureSampleLevel(${lookup}, 0.0); }
      fn test(v: vec4f) -> vec4f {
        let half = 0.5 / f32(textureDimensions(${name}_texture).x);
        return at(v.x + half, v.y, v) - at(v.x - half, v.y, v);
      }`;
    const renderer = await cloudy();
    const steps = (x) =>
      renderer.evaluate(
        source,
        range(2000, () => [x(), random(), random()]),
      );
    const [seam, inside] = [await steps(() => 0), await steps(() => Math.ceil(63 * random()) / 64)];
    for (let c = 0; c < channels; c++) {
      const usual = rms(inside.map((step) => step[c]));
      expect(usual).toBeGreaterThan(0.001);
      expect(rms(seam.map((step) => step[c]))).toBeLessThan(1.4 * usual);
    }
  });

  test.each([
    [0, [0, 0.1, 0.2, 0.3]],
    [0.5, [0.02, 0.2, 0.48, 0.625]],
    [0.75, [0.01, 0.18125, 0.68, 0.8025]],
    [1, [0, 0.1625, 0.88, 0.98]],
  ])('3: the profile of type %d has its corners at %j', async (type, [a, b, c, d]) => {
    const source = `import package::clouds::weather::weather_at; import package::clouds::field::field;
      fn test(v: vec4f) -> vec4f { return vec4f(weather_at(field.layers[0], 0.0, vec3f(0.0, 0.0, v.x)).profile); }`;
    const values = await (
      await cloudy({ type, base: 1000, top: 3000 })
    ).evaluate(
      source,
      [a, (a + b) / 2, b, c, (c + d) / 2, d].map((height) => 1000 + 2000 * height),
    );
    expect(
      most(
        gaps(
          values.map(([value]) => value),
          [0, 0.5, 1, 1, 0.5, 0],
        ),
      ),
    ).toBeLessThan(1e-5);
  });

  test('5: the base remap never lowers, and remap is guarded at 1', async () => {
    const inputs = range(2000, () => range(4, random));
    const source = `import package::common::maths::remap; import package::clouds::density::dilate;
      fn test(v: vec4f) -> vec4f { return vec4f(dilate(v), remap(v.x, 1.0), remap(1.0, 1.0), 0.0); }`;
    const values = await (await cloudy()).evaluate(source, inputs);
    inputs.forEach(([r, g, b, a], i) => {
      const low = 0.625 * g + 0.25 * b + 0.125 * a - 1;
      expect(values[i][0]).toBeGreaterThanOrEqual(r - 1e-6);
      expect(values[i][0]).toBeCloseTo((r - low) / (1 - low), 5);
      expect(values[i].slice(1, 3)).toEqual([0, 0]);
    });
  });

  test('6: erosion turns from wispy to billowing over the bottom fifth', async () => {
    const source = densityTest('erosion_by', 'return vec4f(erosion_by(0.9, v.x));');
    const values = await (await cloudy()).evaluate(source, [0, 0.05, 0.1, 0.2, 0.8]);
    expect(
      most(
        gaps(
          values.map(([value]) => value),
          [0.9, 0.7, 0.5, 0.1, 0.1],
        ),
      ),
    ).toBeLessThan(1e-5);
  });

  test('7: the cheap path has the mean erosion, so it holds as much cloud as the full one', async () => {
    const body =
      'return vec4f(extinction_at(field.layers[0], coverage_bias.x, v.xyz, vec2f(1.0)), extinction_at(field.layers[0], coverage_bias.x, v.xyz, vec2f(0.0)), 0.0, 0.0);';
    const points = range(40_000, () => [1e5 * random(), 1e5 * random(), 900 + 2200 * random()]);
    const values = await (await cloudy({ base: 1000, top: 3000 })).evaluate(densityTest('extinction_at', body), points);
    const [full, cheap] = [0, 1].map((c) => values.map((value) => value[c]));
    expectWithin(mean(cheap), mean(full), 0.08);
    expect(most(gaps(full, cheap))).toBeGreaterThan(0.02);
    expect([least(full), most(full)]).toEqual([0, Math.fround(0.06)]);
    expect(most(full.filter((_, i) => points[i][2] < 1000 || points[i][2] > 3000))).toBe(0);
  });
});

describe('coverage', () => {
  const COLUMN = densityTest(
    'extinction_at',
    `let layer = field.layers[0];
    var depth = 0.0;
    for (var i = 0.5; i < 96.0; i += 1.0) {
      depth += extinction_at(layer, coverage_bias.x, vec3f(v.xy, mix(layer.base, layer.ceiling, i / 96.0)), vec2f(1.0));
    }
    return vec4f(depth * (layer.ceiling - layer.base) / 96.0);`,
  );
  const columns = range(3000, () => [160_000 * (random() - 0.5), 160_000 * (random() - 0.5)]);

  test.each([0, 0.5, 1])('is the share of cloudy columns over 160 km, for type %d', async (type) => {
    const world = worldOf(camera(2), { CloudLayer: { type } });
    const renderer = await view(world, 8, 8, { quality: 'low' });
    for (const coverage of [0.1, 0.3, 0.5, 0.7, 0.9]) {
      world.CloudLayer.coverage[world.ids[1]] = coverage;
      renderer.draw();
      const share = mean((await renderer.evaluate(COLUMN, columns)).map(([depth]) => Number(depth > 1)));
      expect(Math.abs(share - coverage), `${share} at ${coverage}`).toBeLessThan(0.05);
    }
  });

  test('of 1 in cumulus lets through under 1% of the sun', async () => {
    const depths = await (await cloudy({ coverage: 1 })).evaluate(COLUMN, columns);
    expect(mean(depths.map(([depth]) => Math.exp(-depth)))).toBeLessThan(0.01);
  });
});
