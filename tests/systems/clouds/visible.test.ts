import { setComponent } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, least, luminances, mean, most, range } from '../../support/numbers.ts';
import { camera, facing, sun, worldOf } from '../../support/world.ts';

const SIZE = [192, 108];
const skyward = (...more) =>
  worldOf(camera(5, 0, 30, 30), sun(40, 120), { Wind: { speed: 15 } }, { CloudLayer: { coverage: 0.35 } }, ...more);
const through = async (renderer) => (await renderer.read('cloudTransmittance')).data;

async function expectLikeReference(world, renderer, limit) {
  const reference = await view(world, ...SIZE, { quality: 'reference' });
  const truth = await through(reference);
  expect([least(truth), most(truth)]).toEqual([0, 1]);
  expect(mean(gaps(await through(renderer), truth))).toBeLessThan(limit);
  expectWithin(
    mean(luminances(await renderer.read('radiance'))),
    mean(luminances(await reference.read('radiance'))),
    0.05,
  );
}

describe('visible clouds', () => {
  test('gather detail over frames', async () => {
    const world = skyward();
    const renderer = await view(world, ...SIZE);
    const truth = await through(await view(world, ...SIZE, { quality: 'reference' }));
    const first = mean(gaps(await through(renderer), truth));
    renderer.draw(0, 16);
    expect(mean(gaps(await through(renderer), truth))).toBeLessThan(0.8 * first);
  });

  test('stay in place through a fast turn', async () => {
    const world = skyward();
    const renderer = await view(world, ...SIZE);
    for (let i = 1; i <= 16; i++) {
      setComponent(world.env.world, world.ids[0], world.Transform, facing(3 * i, 30));
      renderer.draw(i / 60);
    }
    await expectLikeReference(world, renderer, 0.04);
  });

  test('are right within four frames of a cut', async () => {
    const world = skyward();
    const renderer = await view(world, ...SIZE);
    renderer.draw(0, 8);
    world.Transform.x[world.ids[0]] = 9000;
    renderer.draw(0, 4);
    await expectLikeReference(world, renderer, 0.04);
  });

  test('keep up with the wind once settled, when tiles take turns', async () => {
    const world = skyward({ CloudShadow: { enabled: 0 } });
    const renderer = await view(world, ...SIZE);
    const before = await through(renderer);
    for (let i = 1; i <= 64; i++) renderer.draw(i / 8);
    expect(mean(gaps(await through(renderer), before))).toBeGreaterThan(0.06);
    await expectLikeReference(world, renderer, 0.03);
  });

  test('keep their brightness in resting tiles when a setting sun doubles the pre-exposure', async () => {
    const world = worldOf(camera(5, 0, 50, 30), sun(2.084), { CloudLayer: { coverage: 1, type: 0 } });
    const renderer = await view(world, 96, 64);
    const shown = async () => luminances(await renderer.read('radiance'));
    renderer.draw(0, 22);
    const before = await shown();
    world.Sun.elevation[world.ids[1]] = 2.083;
    renderer.draw();
    expect(mean(gaps(await shown(), before)) / mean(before)).toBeLessThan(0.02);
  });

  test('reach the horizon from among near wisps, once their rays have been split', async () => {
    const within = camera(1540, 200, 0, 12, { x: -880, z: 2910 });
    const world = worldOf(within, sun(35, 100), { CloudLayer: { coverage: 0.3 } }, { CloudShadow: { enabled: 0 } });
    const renderer = await view(world, ...SIZE);
    const unsplit = await through(renderer);
    renderer.draw(0, 32);
    const truth = await through(await view(world, ...SIZE, { quality: 'reference' }));
    const hidden = range(truth.length).filter((i) => truth[i] === 0);
    const seen = await through(renderer);
    expect(hidden.length).toBeGreaterThan(2000);
    expect(mean(hidden.map((i) => seen[i]))).toBeLessThan(0.2 * mean(hidden.map((i) => unsplit[i])));
  });

  test("dim a thing beyond both parts of a split ray by Beer's law, and leave one before them clear", async () => {
    const source = `import package::clouds::depths::{Progress, absorb, encode_depths, join_depths, opacity_before};
      fn test(v: vec4f) -> vec4f {
        var near = Progress();
        var far = Progress();
        absorb(&near, 1000.0, 100.0, v.x);
        absorb(&far, 5000.0, 10.0, 0.5 * v.y);
        absorb(&far, 20000.0, 10.0, 0.5 * v.y);
        let joined = join_depths(encode_depths(near), encode_depths(far));
        return vec4f(opacity_before(joined, joined.w, 900.0), opacity_before(joined, joined.w, 22000.0), 0.0, 0.0);
      }`;
    const depths = [
      [0.5, 0.04],
      [0.1, 4],
      [2, 0.3],
      [0, 1],
      [1, 0],
    ];
    const results = await (await view(skyward(), 8, 8, { quality: 'low' })).evaluate(source, depths);
    results.forEach(([before, beyond], i) => {
      expect(before).toBe(0);
      expectWithin(beyond, 1 - Math.exp(-depths[i][0] - depths[i][1]), 0.1);
    });
  });

  test('of cirrus, drawn as a sheet, hide as much as its whole depth does', async () => {
    const cirrus = { coverage: 0.6, type: 0, base: 8000, top: 10_000, density: 0.001, fibre: 1 };
    const renderer = await view(worldOf(camera(5, 0, 90, 90), sun(40), { CloudLayer: cirrus }), 48, 48);
    renderer.draw(0, 16);
    const source = `import package::clouds::density::extinction_at; import package::clouds::field::{coverage_bias, field};
      fn test(v: vec4f) -> vec4f {
        var depth = 0.0;
        for (var y = 8010.0; y < 8600.0; y += 20.0) {
          depth += 20.0 * extinction_at(field.layers[0], coverage_bias.x, vec3f(v.xy * y, y), vec2f(0.5));
        }
        return vec4f(1.0 - exp(-depth * length(vec3f(v.xy, 1.0))));
      }`;
    const slopes = range(48 * 48, (i) => [(i % 48) / 23.5 - 1, Math.floor(i / 48) / 23.5 - 1]);
    const whole = mean((await renderer.evaluate(source, slopes)).map(([opacity]) => opacity));
    expect(whole).toBeGreaterThan(0.02);
    expectWithin(1 - mean(await through(renderer)), whole, 0.25);
  });

  test('leave a thing clear that stands between a wisp and a cloud, and dim it by Beer in even fog', async () => {
    const source = `import package::clouds::depths::{Progress, absorb, encode_depths, opacity_before};
      fn test(v: vec4f) -> vec4f {
        var progress = Progress();
        absorb(&progress, 100.0, 50.0, v.x);
        absorb(&progress, v.y, v.z, 5.0);
        return vec4f(opacity_before(encode_depths(progress), 1.0, v.w));
      }`;
    const [[between], [fog]] = await (
      await view(skyward(), 8, 8, { quality: 'low' })
    ).evaluate(source, [
      [0.02, 3000, 100, 1500],
      [0.05, 150, 5000, 500],
    ]);
    expect(between).toBeLessThan(0.03);
    expectWithin(fog, 1 - Math.exp(-0.4), 0.02);
  });

  test('hide what is behind them, in part what is inside, and nothing in front', async () => {
    const layer = { CloudLayer: { coverage: 1, type: 0, base: 1000, top: 3000, density: 0.005 } };
    const seen = async (y) => {
      const slab = { Mesh: {}, Transform: { y, sx: 500, sz: 500 } };
      return centre(
        await (await view(worldOf(camera(5, 0, 90, 5), sun(40), layer, slab), 9, 9)).read('cloudTransmittance'),
      )[0];
    };
    const [front, inside, behind] = [await seen(900), await seen(1250), await seen(4000)];
    expect(front).toBe(1);
    expect(inside).toBeLessThan(0.9);
    expect(behind).toBeLessThan(0.7 * inside);
  });

  test('hide the sun when thick, and cover the sea from above', async () => {
    const layer = { CloudLayer: { coverage: 1 } };
    const below = await view(worldOf(camera(5, 180, 40, 3), sun(40), layer), 32, 32);
    expect(most(luminances(await below.read('radiance')))).toBeLessThan(20_000);
    const above = await view(worldOf(camera(6000, 0, -90), sun(60), layer, { Water: {} }), 32, 32);
    expect(most(await through(above))).toBeLessThan(0.01);
    // A thick cloud's albedo is 0.7 to 0.9, and 100 klx falls on it.
    expectWithin(mean(luminances(await above.read('radiance'))), (0.8 * 100_000) / Math.PI, 0.25);
  });
});
