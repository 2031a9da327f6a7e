import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { beaufort, Shape } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { expectWithin, gaps, least, mean, most, radians, range } from '../../support/numbers.ts';
import { spawn, worldOf } from '../../support/world.ts';

const RHO_G = 1025 * 9.81;
const afloat = (Buoyant, Transform = {}, Body = {}, ...more) =>
  worldOf({ Buoyant, Body, Transform }, ...(more.length > 0 ? more : [{ Water: {} }]));
const rolled = (degrees) => ({ qz: Math.sin(radians(degrees) / 2), qw: Math.cos(radians(degrees) / 2) });
const uprightness = ({ Transform: { qx, qz } }, body) => 1 - 2 * (qx[body] ** 2 + qz[body] ** 2);

/** Plays some seconds, and returns what `watch` sees after each step. */
function play({ env }, seconds, watch = () => 0, rate = 60) {
  const start = env.scene.time;
  return range(Math.round(seconds * rate), (i) => {
    env.step(1 / rate);
    env.update(start + (i + 1) / rate);
    return watch();
  });
}

describe('a Body', () => {
  test.each([0.1, 0.4, 0.85])("of relative density %d settles at Archimedes' draught", (density) => {
    const world = afloat({ mass: 1025 * density * 12, width: 3, length: 4 }, { y: 1 });
    play(world, 40);
    expectWithin(0.5 - world.Transform.y[world.ids[0]], density, 0.02);
  });

  test('floats a sphere on its cap, whose size its Transform scales', () => {
    const cap = (Math.PI * 0.5 ** 2 * (3 - 0.5)) / 3;
    const world = afloat({ hull: Shape.sphere, mass: 1025 * cap }, { sx: 2, sy: 2, sz: 2 });
    play(world, 90);
    expectWithin(1 - world.Transform.y[world.ids[0]], 0.5, 0.02);
  });

  test.each([30, 144])('bobs at its natural period, stepped at %d Hz', (rate) => {
    const world = afloat({ mass: 1025 * 0.4 * 9, width: 3, length: 3 }, { y: 0.15 });
    const heights = play(world, 6, () => world.Transform.y[world.ids[0]] - 0.1, rate);
    const falls = heights.flatMap((y, i) => (y <= 0 && heights[i - 1] > 0 ? [i / rate] : []));
    expectWithin((falls[3] - falls[0]) / 3, 2 * Math.PI * Math.sqrt(0.4 / 9.81), 0.04);
  });

  test.each([60, 120, 170])('with ballast rights itself from %d°, and without it stays capsized', (heel) => {
    const after = (centreY) => {
      const world = afloat({ mass: 5000, width: 2, height: 1.5, length: 7, centreY }, rolled(heel));
      play(world, 40);
      return uprightness(world, world.ids[0]);
    };
    expect([after(-0.7) > 0.999, after(0.5) < -0.999]).toEqual([true, true]);
  });

  test('reaches the speed at which drag meets thrust, and its keel keeps it from going sideways', () => {
    const boat = { mass: 1025 * 6, width: 2, length: 6, dragX: 3, dragZ: 0.2 };
    const world = afloat(boat, {}, { thrustZ: -3000, thrustX: 3000 / 4 });
    play(world, 40);
    const [{ Body, Transform: t }, [body]] = [world, world.ids];
    const back = quat.conjugate([], [t.qx[body], t.qy[body], t.qz[body], t.qw[body]]);
    const [x, , z] = vec3.transformQuat([], [Body.velocityX[body], 0, Body.velocityZ[body]], back);
    // ½ ρ Cd A v², over 1 m² of wet bow.
    expectWithin(-z, Math.sqrt(3000 / (0.5 * 1025 * 0.2)), 0.15);
    expect(Math.abs(x / z)).toBeLessThan(0.03);
  });

  test('goes with a current, sinks to the floor if heavy, and runs aground', () => {
    const drifting = afloat({}, {}, {}, { Water: { flowSpeed: 2, flowHeading: 90 } });
    const sinking = afloat({ mass: 3000 }, {}, {}, { Water: { depth: 6 } });
    const beached = afloat({ width: 2, length: 2, mass: 1000 }, { x: -20 }, { thrustX: 1500 });
    const heightField = beached.env.addHeightField({ columns: 2, rows: 2, heights: [-20, 20, -20, 20] });
    spawn(beached.env, { Seabed: { heightField, width: 100, length: 100 } });
    for (const world of [drifting, sinking, beached]) play(world, 30);
    expectWithin(drifting.Body.velocityX[drifting.ids[0]], 2, 0.01);
    expectWithin(sinking.Transform.y[sinking.ids[0]], -5.5, 0.01);
    expect(Math.abs(beached.Transform.x[beached.ids[0]])).toBeLessThan(3);
  });

  test('stays on the sea under a lake', () => {
    const lake = { Water: { width: 40, length: 40, depth: 2 }, Transform: { y: 50 } };
    const world = afloat({ mass: 512.5 }, {}, {}, { Water: {} }, lake);
    play(world, 2);
    expect(world.Transform.y[world.ids[0]]).toBeCloseTo(0, 2);
  });

  test('rides a swell at the surface', () => {
    const world = afloat(
      { mass: 2000, width: 2, length: 2 },
      { x: 10_000 },
      {},
      { Water: {} },
      { Swell: { height: 3 } },
    );
    const { x, y, z } = world.Transform;
    const [body] = world.ids;
    const seen = play(world, 40, () => [y[body], world.env.water.sample(x[body], z[body]).height]).slice(600);
    expect(most(seen.map(([own]) => own))).toBeGreaterThan(0.7);
    expect(most(seen.map(([own, water]) => Math.abs(own - water)))).toBeLessThan(0.1);
  });

  const swell = [{ Water: { depth: 1000 } }, { Wave: { amplitude: 1, wavelength: 60, heading: 90 } }];

  test('leans with the slope of a long wave', () => {
    const world = afloat({ mass: 400, width: 2, length: 2, height: 0.4 }, {}, {}, ...swell);
    const { x, qz, qw } = world.Transform;
    const [raft] = world.ids;
    const misses = play(world, 12, () => -2 * qz[raft] * qw[raft] - world.env.water.sample(x[raft], 0).normal[0]);
    // The slope reaches 0.1.
    expect(most(misses.slice(300).map(Math.abs))).toBeLessThan(0.02);
  });

  test('hardly feels a wave a wavelength over it', () => {
    const world = afloat({ mass: 1025 }, { y: -60 }, {}, ...swell);
    const speeds = play(world, 8, () =>
      Math.hypot(world.Body.velocityX[world.ids[0]], world.Body.velocityY[world.ids[0]]),
    );
    // The surface moves at 1 m/s, and linear theory leaves exp(−2π) of that.
    expect(most(speeds)).toBeLessThan(0.07);
  });

  test('of any weight stays with the sea for ten minutes at force 10, and through hitches of 5 s', () => {
    const world = worldOf({ Water: {} }, { Wind: { speed: beaufort(10) } });
    const bodies = [
      { hull: Shape.sphere, mass: 0.1 },
      { mass: 2, width: 2, height: 0.02, length: 3 },
      { mass: 0.005, width: 0.02, height: 0.02, length: 0.05 },
      { mass: 5000, width: 2.5, height: 1.5, length: 8, centreY: -0.6, dragZ: 0.1 },
      { mass: 1e7, width: 20, height: 12, length: 120 },
    ].map((Buoyant) => spawn(world.env, { Buoyant, Body: {} }));
    const { Transform: t, Body, env } = world;
    const stray = (body) => [
      Math.abs(t.y[body] - env.water.sample(t.x[body], t.z[body]).height),
      Math.hypot(Body.velocityX[body], Body.velocityY[body], Body.velocityZ[body]),
    ];
    const seen = range(10, () => [
      ...play(world, 5, () => bodies.map(stray), 0.2),
      ...play(world, 55, () => bodies.map(stray), 30),
    ]).flat(2);
    expect(most(seen.slice(50).map(([gap]) => gap))).toBeLessThan(12);
    expect(mean(seen.map(([gap]) => gap))).toBeLessThan(1);
    expect(most(seen.map(([, speed]) => speed))).toBeLessThan(20);
    expect(world.errors).toEqual([]);
  });

  test('stays finite for any values that its schemas allow', () => {
    const scale = fc.constantFrom(0, 1e-6, -1, 1, 1e7);
    const side = fc.constantFrom(0.001, 1, 1e4);
    const body = fc.record({
      Buoyant: fc.record({
        mass: fc.constantFrom(1e-4, 500, 1e10),
        hull: fc.nat(2),
        width: side,
        height: side,
        dragY: fc.constantFrom(0, 100),
        centreX: fc.constantFrom(0, 1e4),
      }),
      Body: fc.record({ thrustY: fc.constantFrom(0, -1e12), torqueX: fc.constantFrom(0, 1e15) }),
      Transform: fc.record({ sx: scale, sy: scale, sz: scale }),
    });
    const survives = (parts) => {
      const world = worldOf(parts, { Water: {} }, { Swell: {} });
      play(world, 1, undefined, 10);
      expect(world.errors).toEqual([]);
    };
    fc.assert(fc.property(body, survives), { seed: 3, numRuns: 150 });
  });

  test('without a Buoyant is reported, and a bad step is refused', () => {
    const { env, errors } = worldOf({ Body: {} });
    env.step(0.1);
    expect(errors.map((error) => error.message)).toEqual([expect.stringContaining('needs a Buoyant')]);
    expect(() => env.step(NaN)).toThrow('dt is NaN');
  });
});

describe('buoyancy', () => {
  const barge = () => worldOf({ Buoyant: { mass: 1025 * 40, width: 4, height: 2, length: 10 } }, { Water: {} });

  test('is the weight of the water displaced, and nothing in the air', () => {
    const { env, ids } = barge();
    const at = (y) => env.water.buoyancy(ids[0], { position: [5, y, 5] }, { dt: 0 });
    expect([at(0.5).submerged, at(-3).submerged, at(2).submerged]).toEqual([0.25, 1, 0]);
    expectWithin(at(0.5).force[1], 20 * RHO_G, 1e-9);
    expect(most([...at(2).force, ...at(2).torque].map(Math.abs))).toBe(0);
  });

  test('rights a heeled barge by its metacentric height, in world axes', () => {
    const { env, ids } = barge();
    // GM = KB + B²/12d − KG. Turned to face east, it heels about the world's X.
    const rotation = quat.rotateZ([], quat.rotateY([], [0, 0, 0, 1], Math.PI / 2), radians(10));
    const { torque } = env.water.buoyancy(ids[0], { rotation }, { dt: 0 });
    expectWithin(torque[0], -40 * RHO_G * (0.5 + 16 / 12 - 1) * Math.sin(radians(10)), 0.06);
    expect(Math.hypot(torque[1], torque[2])).toBeLessThan(1e-3);
  });

  test('takes hull points, and refuses bad ones', () => {
    const { env } = worldOf({ Water: {} });
    const hull = env.addHull({ points: [-2, 0, 0, 2, 0, 0, 0, 3, 0], volume: 3 });
    const raft = spawn(env, { Buoyant: { hull, centreX: 1 } });
    const { force, torque } = env.water.buoyancy(raft, {}, { dt: 0 });
    expect(most(gaps([force[1], torque[2]], [RHO_G, -RHO_G]))).toBeLessThan(1e-6);
    expect(() => env.addHull({ points: [0, NaN, 0], volume: 1 })).toThrow('is NaN');
    expect(() => env.addHull({ points: [0, 0], volume: 1 })).toThrow('three for each');
    expect(() => env.water.buoyancy(raft, { velocity: [0, 0] })).toThrow('velocity must be an array of 3');
    expect(() => env.water.buoyancy(999)).toThrow('has no Buoyant');
  });

  test("floats a box in Rapier at Archimedes' draught, and rights it", async () => {
    const { default: RAPIER } = await import('@dimforge/rapier3d-compat');
    const { floatInRapier } = await import('../../../demos/examples/rapier.ts');
    await RAPIER.init();
    const world = worldOf(
      { Buoyant: { mass: 1025 * 0.3 * 6, width: 2, length: 3 }, Transform: { y: 2, ...rolled(25) } },
      { Water: {} },
    );
    const step = floatInRapier(world.env, new RAPIER.World({ x: 0, y: -9.81, z: 0 }), [world.ids[0]]);
    const heights = range(2400, () => (step(), world.Transform.y[world.ids[0]]));
    expect(least(heights)).toBeLessThan(0);
    expectWithin(0.5 - heights.at(-1), 0.3, 0.02);
    expect(uprightness(world, world.ids[0])).toBeGreaterThan(0.999);
  });
});

test('steps in milliseconds are reported once, and a hitch of minutes is not', () => {
  const { env, errors } = worldOf();
  for (const dt of [0.016, 300, 0.016, 90, 5, 5, 5]) env.step(dt);
  expect(errors).toEqual([]);
  for (let frame = 0; frame < 9; frame++) env.step(16.7);
  expect(errors).toMatchObject([{ message: expect.stringContaining('milliseconds') }]);
});
