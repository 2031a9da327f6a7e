import { describe, expect, test } from 'vitest';
import { classicWaveSet } from '../../../demos/scenes/classic-waves.ts';
import { device, view } from '../../support/gpu.ts';
import { centre, expectWithin, gaps, least, mean, most, pixel, range, rms } from '../../support/numbers.ts';
import { camera, sun, worldOf } from '../../support/world.ts';

const DISPLACE = `import package::water::waves::wave_particle;
fn test(rest: vec4f) -> vec4f { return vec4f(wave_particle(rest.xy, 0.0).moved, 0.0); }`;

/** The amplitude and phase of one harmonic of the height at fixed x, from the GPU's particles over one wavelength. */
async function harmonics(renderer, wavelength) {
  const count = 512;
  const rests = range(count + 1, (i) => (wavelength * i) / count);
  const points = (await renderer.evaluate(DISPLACE, rests)).map(([dx, y], i) => ({ x: rests[i] + dx, y }));
  return (order) => {
    let [cos, sin] = [0, 0];
    for (let i = 0; i < count; i++) {
      const [a, b] = [points[i], points[i + 1]];
      const [angle, area] = [(order * Math.PI * (a.x + b.x)) / wavelength, ((a.y + b.y) * (b.x - a.x)) / wavelength];
      cos += area * Math.cos(angle);
      sin += area * Math.sin(angle);
    }
    return { amplitude: Math.hypot(cos, sin), phase: Math.atan2(sin, cos) };
  };
}

const oneWave = (Wave, Water = {}) => worldOf(camera(5), { Water }, { Wave: { heading: 90, ...Wave } });

async function crestSpeed(wavelength, Water) {
  const renderer = await view(oneWave({ wavelength, amplitude: wavelength / 200 }, Water), 8, 8);
  const before = (await harmonics(renderer, wavelength))(1).phase;
  renderer.draw(0.25);
  const after = (await harmonics(renderer, wavelength))(1).phase;
  return ((((after - before + 2 * Math.PI) % (2 * Math.PI)) / (2 * Math.PI)) * wavelength) / 0.25;
}

describe('Gerstner waves on the GPU', () => {
  test.each([
    [3, 2.16],
    [5, 2.79],
    [8, 3.53],
    [12, 4.33],
  ])('crests of a %d m wave travel at %d m/s', async (wavelength, speed) => {
    expectWithin(await crestSpeed(wavelength), speed, 0.005);
  });

  test('a 53.2 m wave in 3 m of water has a period of 10 s', async () => {
    expectWithin(53.2 / (await crestSpeed(53.2, { depth: 3 })), 10, 0.005);
  });

  test.each([0, 0.5, 1])(
    'at pinch %d the second harmonic is ½kA², under the crest, and the mean level stays',
    async (pinch) => {
      const k = (2 * Math.PI) / 20;
      const amplitude = 0.05 / k;
      const harmonic = await harmonics(await view(oneWave({ wavelength: 20, amplitude, pinch }), 8, 8), 20);
      expectWithin(harmonic(1).amplitude, amplitude, 0.005);
      expectWithin(harmonic(2).amplitude, 0.5 * k * amplitude ** 2, 0.03);
      expect(Math.cos(harmonic(2).phase - 2 * harmonic(1).phase)).toBeGreaterThan(0.999);
      expect(harmonic(0).amplitude / 2).toBeLessThan(0.01 * 0.5 * k * amplitude ** 2);
    },
  );

  test('a tall wave in the shallows grows no second crest', async () => {
    const renderer = await view(oneWave({ wavelength: 60, amplitude: 0.5, pinch: 0 }, { depth: 1 }), 8, 8);
    expect((await harmonics(renderer, 60))(2).amplitude).toBeLessThan(0.126);
  });

  test('an over-steep set does not loop', async () => {
    const waves = [4, 8, 16].map((wavelength) => ({
      Wave: { wavelength, amplitude: wavelength / 8, heading: 90, phase: 90 },
    }));
    const renderer = await view(worldOf(camera(9), { Water: {} }, ...waves), 8, 8);
    const rests = range(800, (i) => i / 50 - 8);
    const xs = (await renderer.evaluate(DISPLACE, rests)).map(([dx], i) => rests[i] + dx);
    const steps = xs.slice(1).map((x, i) => x - xs[i]);
    expect(least(steps)).toBeGreaterThan(-1e-5);
    expect(least(steps)).toBeLessThan(0.001);
  });
});

describe('the drawn surface', () => {
  // SwiftShader leaves pinholes between triangles that it has clipped at the picture's sides.
  const clippedLoosely = (x) => device.adapterInfo.architecture === 'swiftshader' && Math.min(x, 159 - x) < 3;
  const classic = (place) =>
    worldOf(camera(3, 30, -50, 55, place), sun(40), { Water: {} }, ...classicWaveSet().map((Wave) => ({ Wave })));

  test('of flat water is level, with the normal (0, 1, 0)', async () => {
    const renderer = await view(worldOf(camera(7, 0, -90), { Water: {}, Transform: { y: 2 } }), 33, 33);
    expect(centre(await renderer.read('distance'))[0]).toBeCloseTo(5, 3);
    const { data } = await renderer.read('normal');
    expect(most(data.map((value, i) => Math.abs(value - Number(i % 3 === 1))))).toBeLessThan(1e-6);
  });

  test.each([
    ['at the origin', {}, 1.7],
    ['1,000 km out, after 30 days', { x: 1e6, z: -1e6 }, 30 * 86_400],
  ])('of the classic waves is within 2 cm of sample %s', async (_, place, time) => {
    const world = classic(place);
    const renderer = await view(world, 96, 54);
    renderer.draw(time);
    const [distance, normal] = [await renderer.read('distance'), await renderer.read('normal')];
    const [heights, errors, tilts] = [[], [], []];
    distance.data.forEach((length, i) => {
      const [x, y, z] = renderer.along(i % 96, Math.floor(i / 96), length);
      const sample = world.env.water.sample(x, z);
      heights.push(y);
      errors.push(Math.abs(y - sample.height));
      tilts.push(Math.hypot(...gaps(pixel(normal, i, 0), sample.normal)));
    });
    expect(rms(heights)).toBeGreaterThan(0.2);
    expect(most(errors)).toBeLessThan(0.02);
    expect(mean(tilts)).toBeLessThan(0.0175);
  });

  test.each([
    [0.2, 55, 1],
    [3, 55, 7],
    [200, 55, 9],
    [10_000, 55, 9],
    [10, 2, 9],
  ])('leaves no hole below the horizon along a path %d m up, in a view of %d°', async (height, fovY, speed) => {
    const world = worldOf(camera(height, 20, -0.25 * fovY, fovY), { Water: {} }, { Wind: { speed } });
    const renderer = await view(world, 160, 90, { quality: 'low' });
    const dip = Math.sqrt((2 * height) / 6_371_000);
    const rises = range(160 * 90, (i) => renderer.along(i % 160, Math.floor(i / 160), 1)[1] - height);
    for (let step = 0; step < 8; step++) {
      world.Transform.x[world.ids[0]] = 7 ** step;
      renderer.draw(step);
      const { data } = await renderer.read('distance');
      expect(rises.filter((rise, i) => rise < -1.01 * dip && data[i] === Infinity && !clippedLoosely(i % 160))).toEqual(
        [],
      );
      expect(rises.filter((rise, i) => rise > 0.01 - dip && data[i] < Infinity)).toEqual([]);
    }
    expect((await renderer.read('normal')).data.every(Number.isFinite)).toBe(true);
  });

  test('has motion vectors that follow its water', async () => {
    const world = worldOf(
      camera(6, 0, -90),
      { Water: { flowSpeed: 1 } },
      { Wave: { wavelength: 12, amplitude: 0.3, heading: 90, phase: 60 } },
    );
    const renderer = await view(world, 33, 33);
    renderer.draw(0.02);
    const [x, y] = centre(await renderer.read('motion'));
    const { height, velocity } = world.env.water.sample(0, 0);
    const perMetre = 0.02 / (2 * (6 - height) * Math.tan(0.48));
    expect(Math.hypot(x / perMetre + velocity[0], y / perMetre + velocity[2])).toBeLessThan(0.03);
    expect(Math.abs(velocity[0])).toBeGreaterThan(0.4);
  });

  test("of a wind's sea has the normals that sample gives, near and far", async () => {
    const world = worldOf(camera(10, 0, -30), { Water: {} }, { Wind: { speed: 10 } });
    const source = `import package::water::waves::wave_slopes; import package::water::waves::wave_particle;
      fn test(v: vec4f) -> vec4f { return vec4f(wave_slopes(v.xy, vec2f(0.01, 0.0), vec2f(0.0, 0.01)).normal.xz, wave_particle(v.xy, 0.0).moved.xz); }`;
    const rests = range(200, (i) => [0.3 * (i % 7) * 1.025 ** i, -12 * 1.025 ** i]);
    const drawn = await (await view(world)).evaluate(source, rests);
    const tilts = drawn.map(([x, z, swayX, swayZ], i) => {
      const { normal } = world.env.water.sample(rests[i][0] + swayX, rests[i][1] + swayZ);
      return Math.hypot(x - normal[0], z - normal[2]);
    });
    expect(most(tilts)).toBeLessThan(0.01);
  });
});
