import { setComponent } from 'bitecs';
import { expect, test } from 'vitest';
import { view } from '../../support/gpu.ts';
import { expectWithin, gaps, mean, most, range, rms } from '../../support/numbers.ts';
import { camera, worldOf } from '../../support/world.ts';

const TEXEL = `import package::water::field::chop_slopes; fn test(v: vec4f) -> vec4f { return textureLoad(chop_slopes, vec2u(v.xy), 0); }`;
const modeAt = (cycle) => `import package::water::chop_spectrum::{ChopData, mode_height};
  fn test(v: vec4f) -> vec4f { return vec4f(mode_height(ChopData(vec2f(1.0, 0.0), ${cycle}, 7u), vec2i(v.xy)), 0.0, 0.0); }`;
const eastward = () => view(worldOf(camera(5), { Water: {} }, { Wind: { speed: 8, heading: 90 } }), 8, 8);

test('the transform agrees with a direct sum of its modes', async () => {
  const renderer = await eastward();
  renderer.draw(32);
  const modes = range(129 * 129, (i) => [(i % 129) - 64, Math.floor(i / 129) - 64]);
  const heights = await renderer.evaluate(modeAt(32 / 256), modes);
  const texels = range(20, (i) => [(37 * i) % 256, (101 * i + 5) % 256]);
  const slope = ([x, z], axis) =>
    modes.reduce((sum, mode, i) => {
      const phase = (2 * Math.PI * (mode[0] * x + mode[1] * z)) / 256;
      return (
        sum -
        2 * ((2 * Math.PI * mode[axis]) / 43) * (heights[i][0] * Math.sin(phase) + heights[i][1] * Math.cos(phase))
      );
    }, 0);
  const drawn = (await renderer.evaluate(TEXEL, texels)).flatMap(([x, z]) => [x, z]);
  expect(
    most(
      gaps(
        drawn,
        texels.flatMap((texel) => [slope(texel, 0), slope(texel, 1)]),
      ),
    ),
  ).toBeLessThan(0.005);
});

test('its slopes have a variance of 1, more of it along the wind', async () => {
  const slopes = await (
    await eastward()
  ).evaluate(
    TEXEL,
    range(65_536, (i) => [i % 256, i >> 8]),
  );
  const [along, across] = [0, 1].map((axis) => mean(slopes.map((slope) => slope[axis] ** 2)));
  expectWithin(along + across, 1, 0.05);
  // Cox and Munk's ratio at 10 m/s.
  expectWithin(along / across, 0.0316 / 0.0222, 0.1);
});

test('a 1 m wave of it travels downwind at 1.25 m/s', async () => {
  const renderer = await eastward();
  const phase = async (seconds) =>
    Math.atan2(
      ...(await renderer.evaluate(modeAt((seconds / 256).toExponential()), [[43, 0]]))[0].slice(0, 2).reverse(),
    );
  const turned = ((await phase(0)) - (await phase(0.2)) + 2 * Math.PI) % (2 * Math.PI);
  expectWithin(turned / (2 * Math.PI) / 0.2, 1.25, 0.005);
});

test('with the long waves, it lifts the mesh to the significant height of the law, from 3 to 25 m/s and 1 to 1,000 km', async () => {
  const world = worldOf(camera(5), { Water: {} }, { Wind: {} });
  const renderer = await view(world, 4, 4, { quality: 'low' });
  const source = `import package::water::waves::wave_particle;
    fn test(v: vec4f) -> vec4f { return vec4f(wave_particle(v.xy, 0.0).moved, 0.0); }`;
  const points = range(8000, (i) => [12_000 * ((0.7548777 * i) % 1), 12_000 * ((0.5698403 * i) % 1)]);
  for (const [speed, fetch] of [3, 5, 10, 25].flatMap((speed) => [1e3, 1e4, 1e6].map((fetch) => [speed, fetch]))) {
    setComponent(world.env.world, world.ids[2], world.Wind, { speed, fetch });
    renderer.draw(world.env.scene.time + 200);
    const heights = (await renderer.evaluate(source, points)).map(([, y]) => y);
    const law = Math.min(0.0016 * speed * Math.sqrt(fetch / 9.81), (0.22 * speed ** 2) / 9.81);
    expectWithin(4 * Math.sqrt(rms(heights) ** 2 - mean(heights) ** 2), law, 0.05);
  }
});
