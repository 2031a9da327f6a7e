import { describe, expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { expectWithin, gaps, mean, most, pixel, range, rms } from '../../support/numbers.ts';
import { camera, facing, sun, worldOf } from '../../support/world.ts';

const WAKE = 'import package::water::wake::wake_at; fn test(v: vec4f) -> vec4f { return wake_at(v.xy, 0.0); }';

/** Tows a half-sunk hull east at a steady speed, to end at x = 40. */
async function tow(speed, seconds, Water = {}) {
  const world = worldOf(camera(30, 0, 90), { Buoyant: { width: 4, length: 2 }, Transform: {} }, { Water });
  const renderer = await view(world, 4, 4, { quality: 'low', effects: false });
  for (const time of range(8 * seconds + 1, (i) => i / 8)) {
    world.Transform.x[world.ids[1]] = 40 - speed * (seconds - time);
    renderer.draw(time);
  }
  return { world, renderer };
}

describe('a moving hull', () => {
  test("leaves Kelvin's wedge of 19.5°, with transverse waves of 2πV²/g, and foam, none of which sample sees", async () => {
    const { world, renderer } = await tow(5, 28);
    const heights = (
      await renderer.evaluate(
        WAKE,
        range(500, (i) => [30 - i / 10, 0]),
      )
    ).map(([height]) => height);
    const rises = heights.flatMap((height, i) => (height > 0 && heights[i - 1] <= 0 ? [i / 10] : []));
    expectWithin((rises.at(-1) - rises[0]) / (rises.length - 1), 16.0, 0.1);

    // Along each ray from the hull, the waves' rms. The wedge's edge is where that has fallen to half of its peak.
    const angles = range(60, (i) => 0.5 * i);
    const along = (angle) => range(80, (i) => [40 - (35 + i / 2), (35 + i / 2) * Math.tan((angle * Math.PI) / 180)]);
    const values = await renderer.evaluate(WAKE, angles.flatMap(along));
    const strengths = angles.map((_, i) => rms(values.slice(80 * i, 80 * i + 80).map(([height]) => height)));
    const edge = angles[strengths.findLastIndex((strength) => strength > 0.5 * most(strengths))];
    expect(Math.abs(edge - 19.5), `${edge}°`).toBeLessThanOrEqual(3);

    const [ahead, astern, abeam] = await renderer.evaluate(WAKE, [
      [52, 0],
      [32, 0],
      [32, 12],
    ]);
    expect([Math.abs(ahead[0]) < 0.05 * most(heights), astern[3] > 0.4, abeam[3]]).toEqual([true, true, 0]);
    expect(world.env.water.sample(25, 0).height).toBe(0);
  });

  test('stirs nothing when it goes with the current', async () => {
    const { renderer } = await tow(3, 1, { flowSpeed: 3, flowHeading: 90 });
    expect(await renderer.passes()).not.toContain('water wakes');
  });
});

test('a splash spreads as rings, the longest first, that the mesh and its foam show', async () => {
  const world = worldOf(camera(20, 0, -90), { Water: {} });
  const renderer = await view(world, 33, 33, { quality: 'low' });
  world.env.water.splash(0, 0, { radius: 0.6, speed: 8 });
  for (const time of range(9, (i) => i / 2)) renderer.draw(time);
  const heights = (
    await renderer.evaluate(
      WAKE,
      range(300, (i) => [i / 20, 0]),
    )
  ).map(([height]) => height);
  const rises = heights.flatMap((height, i) => (i > 70 && height > 0 && heights[i - 1] <= 0 ? [i / 20] : []));
  // Cauchy and Poisson: the phase at r is gt²/4r, so 1/r steps by 8π/gt² from one ring to the next.
  expectWithin(1 / rises[0] - 1 / rises[1], (8 * Math.PI) / (9.81 * 16), 0.15);
  const { data } = await renderer.read('distance');
  expect(most(range(33, (x) => Math.abs(renderer.along(x, 16, data[16 * 33 + x])[1])))).toBeGreaterThan(0.003);
  expect(pixel(await renderer.read('foam'), 16, 16)[0]).toBeGreaterThan(0.05);
  expect(() => world.env.water.splash(0, 0, { radius: -1 })).toThrow('radius is -1');
});

describe('a WaterExclusion', () => {
  const glow = (r, Transform) => ({ Mesh: {}, Material: { r, g: 0, b: 0, emission: 1000 }, Transform });

  test('cuts its own turned and scaled box out of the sea', async () => {
    const box = { WaterExclusion: { width: 2, centreZ: 1 }, Transform: { sz: 3, ...facing(90, 0) } };
    const renderer = await view(worldOf(camera(10, 0, -90), { Water: {} }, box), 64, 64);
    const { data } = await renderer.read('distance');
    const holes = range(64 * 64).filter((i) => data[i] === Infinity);
    const size = (2 * 10 * Math.tan(0.48)) / 64;
    expectWithin(holes.length * size ** 2, 6, 0.1);
    expect(mean(holes.map((i) => ((i % 64) - 31.5) * size))).toBeCloseTo(-3, 0);
  });

  test('keeps a cabin dry with the camera inside, below the waterline of a heeling boat', async () => {
    const heel = { qz: Math.sin(0.25), qw: Math.cos(0.25) };
    const look = async (...more) => {
      const bulkhead = glow(1, { y: -0.5, z: -2.55, sx: 9, sy: 9, sz: 0.1 });
      const world = worldOf(camera(-0.3, 0, 0, 30), { Water: {} }, bulkhead, ...more);
      return (await (await view(world, 16, 16)).read('radiance')).data.filter((_, i) => i % 3 === 0);
    };
    const dry = await look({ WaterExclusion: { width: 3, height: 3, length: 5 }, Transform: heel });
    expect(
      most(
        gaps(
          dry,
          range(256, () => 1000),
        ),
      ),
    ).toBeLessThan(5);
    expect(mean(await look())).toBeLessThan(400);
  });

  test('shows the sea through a window, from where the box ends', async () => {
    const red = async (length) => {
      const world = worldOf(camera(-5, 0, 0, 2), { Water: { turbidity: 0 } }, glow(1, { y: -5, z: -6 }), {
        WaterExclusion: { length },
        Transform: { y: -5 },
      });
      return pixel(await (await view(world, 5, 5)).read('radiance'), 2, 2)[0];
    };
    expectWithin(Math.log((await red(8)) / (await red(2))), 3 * 0.36, 0.02);
  });
});

test("the water's gusts are those of wind.sample", async () => {
  const world = worldOf(camera(9, 0, 0, 55, { x: 1e6 }), sun(30), { Water: {} }, { Wind: { speed: 9 } });
  const renderer = await view(world, 4, 4);
  renderer.draw(2_592_000);
  const points = range(200, (i) => [13 * i - 900, 700 * Math.sin(i)]);
  const source =
    'import package::water::gusts::gust_at; fn test(v: vec4f) -> vec4f { return vec4f(gust_at(v.xy, 0.0)); }';
  const drawn = (await renderer.evaluate(source, points)).map(([gust]) => 1 + 0.12 * gust);
  expect(
    most(
      gaps(
        drawn,
        points.map(([x, z]) => world.env.wind.sample(1e6 + x, 10, z).gust),
      ),
    ),
  ).toBeLessThan(0.002);
  expect(most(drawn)).toBeGreaterThan(1.15);
});

test('a splash throws spray that rises, is hidden by what stands before it, and falls back', async () => {
  const wall = { Mesh: {}, Transform: { x: 2, y: 2, z: -4, sx: 4, sy: 4, sz: 0.1 } };
  const world = worldOf(camera(1.5, 0, 0, 40), sun(40), { Water: {} }, wall);
  const renderer = await view(world, 96, 54, { quality: 'low' });
  const above = async (time) => (renderer.draw(time), (await renderer.read('radiance')).data.slice(0, 3 * 96 * 27));
  const calm = await above(0);
  world.env.water.splash(0, -8, { radius: 1, speed: 12 });
  renderer.draw(0.01);
  const changed = (now) => range(96 * 27).filter((i) => now[3 * i] > 1.05 * calm[3 * i]);
  const flying = changed(await above(0.8));
  expect([flying.length > 20, flying.filter((i) => i % 96 > 48)]).toEqual([true, []]);
  expect(changed(await above(2.5))).toEqual([]);
});

test('rain rings calm water, only where it falls', async () => {
  const tilt = async (x) => {
    const world = worldOf(camera(1, 0, -90, 55, { x }), { Water: {} }, { Storm: {} });
    const { data } = await (await view(world, 64, 64, { quality: 'low' })).read('normal');
    return rms(data.filter((_, i) => i % 3 === 0));
  };
  expect([(await tilt(0)) > 0.02, await tilt(20_000)]).toEqual([true, 0]);
});

test('a shift of origin changes nothing in the picture', async () => {
  const scene = () =>
    worldOf(
      camera(4, 0, 0, 55, { x: 1e6 }),
      sun(30),
      { Water: {} },
      { Wind: {} },
      { CloudLayer: {} },
      { Mesh: {}, Transform: { x: 1e6, y: 3, z: -6 } },
    );
  const pictures = [];
  for (const shift of [0, 1e6]) {
    const world = scene();
    const renderer = await view(world, 48, 27, { quality: 'medium', antialias: true });
    renderer.draw(0.1, 3);
    world.env.shiftOrigin(shift, shift / 3);
    renderer.draw(0.2);
    pictures.push((await renderer.read('color')).data);
  }
  expect(most(gaps(...pictures))).toBeLessThan(0.005);
});

test('a hull 10 km away sits on the water that is drawn there', async () => {
  const world = worldOf(
    camera(30, 0, (-Math.atan(0.003) * 180) / Math.PI, 0.1),
    { Water: {} },
    { Mesh: {}, Transform: { z: -10_000, sx: 8, sy: 8, sz: 0.01 } },
  );
  const renderer = await view(world, 9, 101);
  const normals = await renderer.read('normal');
  const rows = range(101).filter((y) => pixel(normals, 4, y)[2] > 0.9);
  // A row is 17 cm there. The hull shows from 4 m up down to the waterline, in the middle of the picture.
  expect([Math.abs(rows[0] - 27) <= 1, Math.abs(rows.at(-1) - 50) <= 1]).toEqual([true, true]);
});
