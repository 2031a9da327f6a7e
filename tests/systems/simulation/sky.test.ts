import * as astronomy from 'astronomy-engine';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { expectWithin, radians } from '../../support/numbers.ts';
import { worldOf } from '../../support/world.ts';

const direction = ({ altitude, azimuth }) => [
  Math.cos(radians(altitude)) * Math.sin(radians(azimuth)),
  Math.sin(radians(altitude)),
  -Math.cos(radians(altitude)) * Math.cos(radians(azimuth)),
];
const degreesApart = (a, b) => (2 * Math.asin(vec3.distance(a, b) / 2) * 180) / Math.PI;

function oracle(body, { latitude, longitude, utc }) {
  const observer = new astronomy.Observer(latitude, longitude, 0);
  const { ra, dec } = astronomy.Equator(body, new Date(utc), observer, true, true);
  return astronomy.Horizon(new Date(utc), observer, ra, dec, 'normal');
}

const daytimes = fc.record({
  latitude: fc.oneof(
    fc.constantFrom(90, -90),
    fc.integer({ min: -9000, max: 9000 }).map((value) => value / 100),
  ),
  longitude: fc.integer({ min: -180, max: 180 }),
  utc: fc.integer({ min: Date.UTC(1950, 0), max: Date.UTC(2080, 0) }),
});

describe('Daytime', () => {
  test.each([
    ['Sun', 'sun', 0.05],
    ['Moon', 'moon', 0.25],
  ])('puts the %s where astronomy-engine has it', (body, light, limit) => {
    const agrees = (Daytime) => {
      const truth = oracle(body, Daytime);
      fc.pre(truth.altitude > 1);
      expect(degreesApart(worldOf({ Sun: {}, Daytime }).env.scene.sky[light].direction, direction(truth))).toBeLessThan(
        limit,
      );
    };
    fc.assert(fc.property(daytimes, agrees), { seed: 5, numRuns: 200 });
  });

  test("writes the NREL example's angles into Sun, at its own rate", () => {
    const utc = Date.UTC(2003, 9, 17, 18, 30, 30);
    const { env, ids, Sun } = worldOf({
      Sun: {},
      Daytime: { latitude: 39.742476, longitude: -105.1786, utc, rate: 60 },
    });
    env.update(60);
    expect(90 - Sun.elevation[ids[0]]).toBeCloseTo(50.112, 1);
    expect(Sun.azimuth[ids[0]]).toBeCloseTo(194.34, 1);
  });

  test('turns the stars with the sky', () => {
    const holdsStill = (Daytime) => {
      const observer = new astronomy.Observer(Daytime.latitude, Daytime.longitude, 0);
      const [hours, declination] = [5, 30];
      const star = direction(astronomy.Horizon(new Date(Daytime.utc), observer, hours, declination));
      const fixed = vec3.transformQuat([0, 0, 0], star, worldOf({ Sun: {}, Daytime }).env.scene.sky.stars);
      const expected = [Math.sin(radians(15 * hours)), Math.tan(radians(declination)), Math.cos(radians(15 * hours))];
      expect(degreesApart(fixed, vec3.normalize([0, 0, 0], expected))).toBeLessThan(0.05);
    };
    fc.assert(fc.property(daytimes, holdsStill), { seed: 6, numRuns: 50 });
  });

  test('makes the moon the key light at night, a tenth as bright at its quarter', () => {
    const at = (phase) =>
      worldOf({
        Sun: {},
        Daytime: { latitude: -80, utc: astronomy.SearchMoonPhase(phase, new Date('2027-06-05'), 40).date.getTime() },
      }).env.scene.sky;
    const [full, quarter] = [at(180), at(90)];
    expect(full.key).toEqual(full.moon);
    expectWithin(full.moon.illuminance, 0.3, 0.25);
    expectWithin(quarter.moon.illuminance / full.moon.illuminance, 0.1, 0.3);
  });
});
