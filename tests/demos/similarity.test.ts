import { expect, test } from 'vitest';
import { likeness } from '../../demos/bench/similarity.ts';
import { range } from '../support/numbers.ts';

const grey = (at) => ({
  width: 16,
  height: 16,
  channels: 3,
  data: Float32Array.from(range(768, (i) => at(Math.floor(i / 3)))),
});

test("SSIM follows Wang's formula for a change of level and a loss of contrast", () => {
  const stripes = grey((i) => 0.4 + 0.2 * (i % 2));
  expect(likeness(stripes, stripes).ssim).toBeCloseTo(1, 6);
  expect(
    likeness(
      grey(() => 0.5),
      stripes,
    ).ssim,
  ).toBeCloseTo(0.0009 / 0.0109, 4);
  const darker = likeness(
    grey(() => 0.25),
    grey(() => 0.5),
  );
  expect([darker.ssim, darker.luminance]).toEqual([expect.closeTo(0.8, 3), expect.closeTo(0.5, 6)]);
});
