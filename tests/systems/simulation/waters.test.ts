import fc from 'fast-check';
import { beaufort } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { expectWithin, gaps, mean, most, range } from '../../support/numbers.ts';
import { worldOf } from '../../support/world.ts';

const variance = (waves) => waves.reduce((sum, { amplitude }) => sum + amplitude ** 2 / 2, 0);
const seaOf = (Wind) => worldOf({ Water: {} }, { Wind });

describe('sample', () => {
  test('is undefined without water, and flat without wind', () => {
    expect(worldOf().env.water.sample(0, 0)).toBeUndefined();
    const { height, normal, velocity, depth } = worldOf({ Water: { depth: 30 }, Transform: { y: 2 } }).env.water.sample(
      5,
      -9,
    );
    expect([height, depth]).toEqual([2, 30]);
    expect(most(gaps([...normal, ...velocity], [0, 1, 0, 0, 0, 0]))).toBe(0);
  });

  test('gives the normal and velocity of the surface that it gives, also while the wind changes', () => {
    const { env, ids, Wind } = worldOf({ Water: {} }, { Wind: { speed: 7 } }, { Wave: { pinch: 0.3, amplitude: 0.4 } });
    Wind.speed[ids[1]] = 14;
    env.update(1);
    const at = (x, z, time) => (env.update(time), env.water.sample(x, z));
    const place = fc.double({ min: -500, max: 500, noNaN: true });
    const consistent = (x, z) => {
      const [h, time] = [0.01, 4];
      const { normal, velocity } = at(x, z, time);
      const slope = (dx, dz, dt) =>
        (at(x + dx, z + dz, time + dt).height - at(x - dx, z - dz, time - dt).height) / (2 * h);
      expect(-normal[0] / normal[1]).toBeCloseTo(slope(h, 0, 0), 2);
      expect(-normal[2] / normal[1]).toBeCloseTo(slope(0, h, 0), 2);
      // The kinematic condition: water at the surface stays at the surface.
      expect(velocity[1] - velocity[0] * slope(h, 0, 0) - velocity[2] * slope(0, h, 0)).toBeCloseTo(slope(0, 0, h), 2);
    };
    fc.assert(fc.property(place, place, consistent), { seed: 2, numRuns: 30 });
  });

  test('lies on the trochoid, right up to a cusp', () => {
    const k = (2 * Math.PI) / 10;
    const { env } = worldOf({ Water: {} }, { Wave: { wavelength: 10, amplitude: 1 / k, heading: 90 } });
    for (const f of range(400, (i) => (2 * Math.PI * i) / 400)) {
      const { height, normal } = env.water.sample((f + Math.cos(f)) / k, 0);
      expect(height).toBeCloseTo((Math.sin(f) + 0.5) / k, 2);
      expect(Math.hypot(...normal)).toBeCloseTo(1);
    }
  });
});

describe('swell', () => {
  test('is not disturbed by another', () => {
    const long = { Swell: { period: 12, height: 3 } };
    const sample = (...swells) => worldOf({ Water: {} }, ...swells).env.water.sample(1, 2);
    expect(sample({ Swell: { period: 6, height: 0 } }, long)).toEqual(sample(long));
  });

  test.each([
    [1000, 156.1],
    [3, 53.2],
  ])('of 10 s in %d m of water is %d m long, and has its height and heading', (depth, length) => {
    const { waves } = worldOf({ Water: { depth } }, { Swell: { height: 0.8, period: 10, heading: 90 } }).env.scene
      .waters[0];
    expectWithin(4 * Math.sqrt(variance(waves)), 0.8, 1e-9);
    expectWithin((2 * Math.PI) / mean(waves.map((wave) => wave.k)), length, 0.005);
    expect([mean(waves.map((wave) => wave.dx)) > 0.98, Math.abs(mean(waves.map((wave) => wave.dz))) < 1e-9]).toEqual([
      true,
      true,
    ]);
  });
});

describe('wind waves', () => {
  test.each([
    [50_000, 1.14],
    [1e6, 2.24],
  ])('10 m/s over %d m raises a significant height of %d m', (fetch, height) => {
    expectWithin(4 * Math.sqrt(variance(seaOf({ speed: 10, fetch }).env.scene.waters[0].waves)), height, 0.02);
  });

  test('peak at 4.95 s for 10 m/s over 50 km, and travel with the wind', () => {
    const { waves } = seaOf({ speed: 10, fetch: 50_000, heading: 90 }).env.scene.waters[0];
    const weighted = (value, power) => waves.reduce((sum, wave) => sum + value(wave) * wave.amplitude ** power, 0);
    expectWithin((2 * Math.PI * weighted(() => 1, 8)) / weighted((wave) => wave.omega, 8), 4.95, 0.05);
    expect(
      Math.abs(
        Math.atan2(
          weighted((wave) => wave.dz, 2),
          weighted((wave) => wave.dx, 2),
        ),
      ),
    ).toBeLessThan(0.087);
  });

  test('follow a change of wind without a jump, and arrive at the new sea', () => {
    const { env, ids, Wind } = seaOf({ speed: 8 });
    const heights = (time) => (env.update(time), range(50, (i) => env.water.sample(7 * i, 0).height));
    const before = heights(10);
    Wind.speed[ids[1]] = 12;
    expect(most(gaps(heights(10), before))).toBeLessThan(1e-6);
    env.update(100);
    expectWithin(variance(env.scene.waters[0].waves), variance(seaOf({ speed: 12 }).env.scene.waters[0].waves), 1e-4);
  });

  test('are carried by many waves that head with the wind, for any seed and wind', () => {
    const spread = (value, speed, heading) => {
      const world = seaOf({ speed, heading });
      world.Seed.value[1] = value;
      world.env.update(0);
      const {
        waves,
        downwind: [x, z],
      } = world.env.scene.waters[0];
      const sum = (term) => waves.reduce((total, wave) => total + wave.amplitude ** 2 * term(wave), 0);
      expect(sum(() => 1) ** 2 / sum((wave) => wave.amplitude ** 2)).toBeGreaterThan(5);
      expect(
        Math.abs(
          Math.atan2(
            sum(({ dx, dz }) => x * dz - z * dx),
            sum(({ dx, dz }) => x * dx + z * dz),
          ),
        ),
      ).toBeLessThan(0.087);
    };
    fc.assert(fc.property(fc.nat(1e6), fc.integer({ min: 5, max: 25 }), fc.nat(359), spread), {
      seed: 8,
      numRuns: 100,
    });
  });

  test('keep their height while the wind turns right round', () => {
    const { env, ids, Wind } = seaOf({ speed: 15, heading: 0 });
    const before = env.scene.waters[0].waveHeight;
    Wind.heading[ids[1]] = 180;
    for (const time of range(20)) {
      env.update(time);
      expectWithin(env.scene.waters[0].waveHeight, before, 0.01);
    }
    expect(env.scene.waters[0].downwind[1]).toBeGreaterThan(0.98);
  });

  test('stay off the bottom of shallow water', () => {
    const { env } = worldOf({ Water: { depth: 0.5 } }, { Wind: { speed: 20 } }, { Swell: {} });
    expect(most(range(300, (i) => -env.water.sample(13 * i, 0).height))).toBeLessThan(0.5);
  });

  test('depend on the seed and the time, not on the updates in between', () => {
    const [a, b, other] = range(3, () => seaOf({ speed: 9 }));
    other.Seed.value[1] = 8;
    for (const time of [3, 900, -4, 50]) a.env.update(time);
    for (const world of [b, other]) world.env.update(50);
    expect(a.env.water.sample(1, 2)).toEqual(b.env.water.sample(1, 2));
    expect(other.env.water.sample(1, 2)).not.toEqual(b.env.water.sample(1, 2));
  });

  // Seas whose peak is well above the shortest wave of the sum, 2 m.
  test.each([
    [4, 1e5],
    [6, 2e4],
    [6, 1e6],
    [12, 1e4],
    [25, 5e3],
    [25, 1e6],
  ])('hold the significant height of the law at %d m/s over %d m', (speed, fetch) => {
    const law = Math.min(0.0016 * speed * Math.sqrt(fetch / 9.81), (0.22 * speed ** 2) / 9.81);
    expectWithin(4 * Math.sqrt(variance(seaOf({ speed, fetch }).env.scene.waters[0].waves)), law, 0.05);
  });

  test('can be asked for by Beaufort force', () => {
    expect([beaufort(4) > 5.5, beaufort(4) < 7.9, beaufort(9) > 20.8, beaufort(9) < 24.4]).not.toContain(false);
  });

  test('are absent when windWaves is 0', () => {
    const { waves, rippleVariance } = worldOf({ Water: { windWaves: 0 } }, { Wind: { speed: 15 } }).env.scene.waters[0];
    expect([waves.length, rippleVariance]).toEqual([0, 0]);
  });
});
