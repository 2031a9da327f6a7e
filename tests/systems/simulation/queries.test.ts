import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectWithin, gaps, least, mean, most, range, rms } from '../../support/numbers.ts';
import { facing, spawn, worldOf } from '../../support/world.ts';

const sea = (speed = 10, ...more) => worldOf({ Water: {} }, { Wind: { speed, heading: 90 } }, ...more);
const place = fc.double({ min: -1e4, max: 1e4, noNaN: true });

describe('sample', () => {
  test('at another time is what an update to that time finds, also while the wind changes', () => {
    const { env, ids, Wind } = sea(6, { Swell: {} });
    Wind.speed[ids[1]] = 14;
    env.update(3);
    const told = [-2, 3.5, 40].map((time) => env.water.sample(5, 6, { time }));
    expect(env.scene.time).toBe(3);
    expect([-2, 3.5, 40].map((time) => (env.update(time), env.water.sample(5, 6)))).toEqual(told);
  });

  test('with a shortest wavelength is the sea without its shorter waves', () => {
    const long = { Wave: { wavelength: 40, amplitude: 1, heading: 70 } };
    const both = worldOf({ Water: {} }, long, { Wave: { wavelength: 5 } }).env.water;
    expect(both.sample(3, 4, { shortestWavelength: 6 })).toEqual(worldOf({ Water: {} }, long).env.water.sample(3, 4));
    expect(both.sample(3, 4, { shortestWavelength: 4 })).toEqual(both.sample(3, 4));
  });

  test.each([5, 12, 28])('is within 0.1 mm of exact sines and a hundred fixed-point steps, at %d m/s', (speed) => {
    const { env } = sea(speed);
    env.update(2_592_000);
    const { waves, time } = env.scene.waters[0];
    const exact = (x, z) => {
      let rest = [x, z];
      const sum = (term) =>
        waves.reduce(
          (total, w) => total + term(w, w.k * (w.dx * rest[0] + w.dz * rest[1]) - w.omega * time + w.phase),
          0,
        );
      for (let i = 0; i < 100; i++)
        rest = [x - sum((w, f) => w.sway * w.dx * Math.cos(f)), z - sum((w, f) => w.sway * w.dz * Math.cos(f))];
      return sum((w, f) => w.amplitude * Math.sin(f) - w.harmonic * Math.cos(2 * f) + w.lift);
    };
    const near = (x, z) => Math.abs(env.water.sample(1e6 + x, z).height - exact(1e6 + x, z)) < 1e-4;
    fc.assert(fc.property(place, place, near), { seed: 5, numRuns: 40 });
  });

  test('over a bed has waves that lose less of their sway than of their height, and so steepen', () => {
    const speeds = (...bed) => {
      const { env } = worldOf(
        { Water: {} },
        { Wave: { amplitude: 1, wavelength: 90, heading: 90, pinch: 0.5 } },
        ...bed,
      );
      const samples = range(90, (x) => env.water.sample(x, 0).velocity);
      return [0, 1].map((axis) => (most(samples.map((v) => v[axis])) - least(samples.map((v) => v[axis]))) / 2);
    };
    const [deep, shallow] = [speeds(), speeds({ Seabed: { width: 1000, length: 1000 }, Transform: { y: -3 } })];
    const [sway, height] = [shallow[0] / deep[0], shallow[1] / deep[1]];
    expect([height < sway - 0.1, sway < 0.95]).toEqual([true, true]);
  });

  test('keeps its velocity through a change of wind', () => {
    const { env, ids, Wind } = sea(8);
    env.update(5);
    Wind.speed[ids[1]] = 20;
    Wind.heading[ids[1]] = 200;
    env.update(6);
    const [before, after] = [4.999, 5.001].map((time) => env.water.sample(1, 2, { time }).velocity);
    expect(most(gaps(before, after))).toBeLessThan(0.01);
  });
});

describe('sampleMany', () => {
  test('gives what sample gives, and NaN where there is no water', () => {
    const { env } = worldOf({ Water: { width: 50, length: 50, flowSpeed: 1 } }, { Wind: { speed: 15 } });
    const [heights, depths, normals, velocities] = [2, 2, 6, 6].map((length) => new Float64Array(length));
    env.water.sampleMany([3, 4, 90, 0], { heights, normals, velocities, depths }, { time: 2 });
    const { height, normal, velocity, depth } = env.water.sample(3, 4, { time: 2 });
    expect([...heights, ...depths, ...normals, ...velocities]).toEqual([
      height,
      NaN,
      depth,
      NaN,
      ...normal,
      NaN,
      NaN,
      NaN,
      ...velocity,
      NaN,
      NaN,
      NaN,
    ]);
  });

  test('refuses bad points or short arrays before it writes', () => {
    const [{ env }, heights] = [sea(), [7, 7]];
    expect(() => env.water.sampleMany([0, 0, NaN, 0], { heights })).toThrow('points[2] is NaN');
    expect(() => env.water.sampleMany([0, 0], { heights, normals: [0] })).toThrow('room for 3 numbers in normals');
    expect(() => env.water.sampleMany([0], { heights })).toThrow('an x and a z');
    expect(heights).toEqual([7, 7]);
  });

  test('allocates nothing for its points, over a bed too', () => {
    // In a process of its own, as a game has it: the test runner's modules keep calls from being inlined.
    const bytes = execFileSync(process.execPath, ['tests/systems/simulation/batch-bytes.mjs'], { encoding: 'utf8' });
    // Under a byte for each of its 50,000 points, where one number on the heap takes twelve.
    expect(Number(bytes)).toBeLessThan(50_000);
  });
});

describe('raycast', () => {
  test('meets flat water where geometry says, from either side, and misses what it should', () => {
    const { water } = worldOf({ Water: { width: 20, length: 4 }, Transform: { y: 2, ...facing(90, 0) } }).env;
    const { point, distance } = water.raycast([0, 5, 4], [0, -6, 8]);
    expect(most(gaps([...point, distance], [0, 2, 8, 5]))).toBeLessThan(1e-4);
    expect(water.raycast([0, -1, 0], [0, 1, 0]).distance).toBeCloseTo(3, 4);
    const misses = [
      water.raycast([4, 5, 0], [0, -1, 0]),
      water.raycast([0, 5, 0], [0, 1, 0]),
      water.raycast([0, 5, 0], [0, -1, 0], { maxDistance: 2 }),
    ];
    expect(misses).toEqual([undefined, undefined, undefined]);
    expect(() => water.raycast([0, 0, 0], [0, 0, 0])).toThrow('no length');
  });

  test('finds the first crossing of a rough sea', () => {
    const { water } = sea(14).env;
    const first = (x, heading, dip) => {
      const ray = [Math.cos(heading), -dip, Math.sin(heading)];
      const { point, height } = water.raycast([x, 6, 0], ray);
      expect(Math.abs(point[1] - height)).toBeLessThan(1e-3);
      const along = (6 - point[1]) / dip;
      const clearances = range(200, (i) => (along * i) / 200).map(
        (t) => 6 - dip * t - water.sample(x + ray[0] * t, ray[2] * t).height,
      );
      expect(Math.min(...clearances)).toBeGreaterThan(-0.01);
    };
    fc.assert(fc.property(place, place, fc.double({ min: 0.02, max: 3, noNaN: true }), first), {
      seed: 4,
      numRuns: 40,
    });
  });
});

describe('wind.sample', () => {
  test("has Wind's speed and heading at 10 m, with gusts of 12%, and is calm without one", () => {
    const { env } = sea(10);
    const samples = range(4000, (i) => env.wind.sample(5e4 * ((0.7549 * i) % 1), 10, 5e4 * ((0.5698 * i) % 1)));
    expectWithin(mean(samples.map(({ velocity }) => velocity[0])), 10, 0.01);
    expectWithin(rms(samples.map(({ speed }) => speed - 10)), 1.2, 0.05);
    expect(Math.abs(samples[0].velocity[2])).toBeLessThan(1e-9);
    expect(worldOf().env.wind.sample(0, 10, 0).speed).toBe(0);
  });

  test('follows the logarithmic profile of the open sea, and its gusts travel downwind', () => {
    const { wind } = sea(10).env;
    const at = (y) => wind.sample(0, y, 0).speed / wind.sample(0, 10, 0).speed;
    expect(most(gaps([-1, 2, 100].map(at), [0, 0.851, 1.213]))).toBeLessThan(0.001);
    expect(wind.sample(60, 10, 0, { time: 10 }).gust).toBeCloseTo(wind.sample(0, 10, 0).gust, 9);
  });
});

test('a rollback goes back past many changes of wind, and a replay of them ends in the same sea', () => {
  const { env, ids, Wind } = sea(8);
  spawn(env, { CloudLayer: {} });
  const state = () => [env.water.sample(1, 2).height, ...env.scene.clouds.layers[0].drift];
  const play = (from) =>
    range(20 - from, (i) => {
      Wind.speed[ids[1]] = 8 + ((from + i) % 7);
      env.update(from + i + 1);
      return state();
    });
  const first = play(0);
  env.update(6);
  expect(most(gaps(state(), first[5]))).toBeLessThan(1e-9);
  expect(most(gaps(play(6).flat(), first.slice(6).flat()))).toBeLessThan(1e-6);
});
