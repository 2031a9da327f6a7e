import { query } from 'bitecs';
import { expect, test } from 'vitest';
import { sail } from '../../demos/scenes/sail.ts';
import { openScene } from '../../demos/scenes/scene.ts';
import { least, most, range } from '../support/numbers.ts';

test('the boat sails itself round the island through a storm, and answers the helm', () => {
  const [errors, keys] = [[], new Set()];
  const game = openScene(sail, { onError: (error) => errors.push(error) }, keys);
  const { world, components } = game.env;
  const [{ x, z, qx, qz }, [boat]] = [components.Transform, query(world, [components.WaterExclusion])];
  const log = range(420, (second) => {
    game.advance(second);
    return {
      angle: Math.atan2(x[boat], z[boat]),
      radius: Math.hypot(x[boat], z[boat]),
      up: 1 - 2 * (qx[boat] ** 2 + qz[boat] ** 2),
      wind: game.env.scene.waters[0].windSpeed,
    };
  });
  const turned = log.slice(1).reduce((sum, { angle }, i) => sum + Math.asin(Math.sin(angle - log[i].angle)), 0);
  expect(turned).toBeGreaterThan(2 * Math.PI);
  expect([
    least(log.map(({ radius }) => radius)) > 180,
    least(log.map(({ up }) => up)) > 0.3,
    most(log.map(({ wind }) => wind)) > 17,
  ]).toEqual([true, true, true]);

  const spin = (key, from) => {
    keys.clear();
    keys.add(key).add('ArrowUp');
    return (
      range(30, (i) => (game.advance(from + 0.2 * i), components.Body.spinY[boat]))
        .slice(10)
        .reduce((a, b) => a + b) / 20
    );
  };
  expect([spin('ArrowLeft', 420) > 8, spin('KeyD', 426) < -8, errors]).toEqual([true, true, []]);
});
