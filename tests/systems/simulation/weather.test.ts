import { query, removeComponent, setComponent } from 'bitecs';
import { weatherPresets } from 'tidelight';
import { describe, expect, test } from 'vitest';
import { gaps, most } from '../../support/numbers.ts';
import { spawn, worldOf } from '../../support/world.ts';

const fair = () => worldOf({ Water: {} }, { Wind: { speed: 5 } }, { CloudLayer: { coverage: 0.2 } });
const weatherOf = ({ env }) => [env.scene.clouds, env.scene.sky.haze, env.scene.cloudShadow, env.water.sample(3, 4)];

describe('setWeather', () => {
  test.each(Object.keys(weatherPresets))('%s applies at once by default, and adds what the world lacks', (name) => {
    const { env } = worldOf({ Water: {} });
    const { coverage, haze, floor, windSpeed } = weatherPresets[name];
    env.setWeather(name);
    env.update(0);
    expect([env.scene.clouds.layers[0]?.coverage ?? 0, env.scene.sky.haze, env.scene.cloudShadow.floor]).toEqual([
      coverage,
      haze,
      floor,
    ]);
    expect(env.scene.waters[0].windSpeed).toBeCloseTo(windSpeed);
  });

  test('blends over the time given, and then hands the fields back', () => {
    const { env, ids, CloudLayer } = fair();
    env.update(10);
    env.setWeather('overcast', { over: 20 });
    const coverage = (time) => (env.update(time), CloudLayer.coverage[ids[2]]);
    expect(most(gaps([10, 20, 30].map(coverage), [0.2, 0.6, 1]))).toBeLessThan(1e-9);
    expect(env.scene.waters[0].windSpeed).toBeCloseTo(8.84, 1);
    CloudLayer.coverage[ids[2]] = 0.5;
    expect(coverage(31)).toBe(0.5);
  });

  test('gives the same weather at any frame rate, and after a rollback', () => {
    const [slow, fast] = [fair(), fair()];
    for (const [{ env }, rate] of [
      [slow, 30],
      [fast, 144],
    ]) {
      env.setWeather('storm', { over: 4 });
      for (let i = 0; i <= 2 * rate; i++) env.update(i / rate);
    }
    expect(weatherOf(slow)).toEqual(weatherOf(fast));
    fast.env.update(9);
    fast.env.update(2);
    expect(weatherOf(fast)).toEqual(weatherOf(slow));
  });

  test('turns from one blend to another without a jump, and fades the higher layers', () => {
    const world = worldOf({ Water: {} }, { CloudLayer: { base: 8000, top: 9000 } }, { CloudLayer: {} });
    world.env.setWeather('storm', { over: 10 });
    world.env.update(5);
    const before = world.env.scene.clouds;
    world.env.setWeather('fair', { over: 10 });
    world.env.update(5);
    expect(world.env.scene.clouds).toEqual(before);
    world.env.update(15);
    expect(world.env.scene.clouds.layers.map((layer) => layer.coverage)).toEqual([0.22]);
  });

  test('may be asked for in every frame, and takes its seconds by name', () => {
    const { env } = worldOf();
    for (let time = 0; time <= 10; time += 0.25) {
      env.update(time);
      env.setWeather('overcast', { over: 10 });
    }
    expect(env.scene.clouds.layers[0].coverage).toBe(1);
    for (const options of [60, { duration: 60 }])
      expect(() => env.setWeather('storm', options)).toThrow('It takes { over }');
  });

  test('does not make a storm of cirrus, or go on blending a layer that was replaced', () => {
    const { env, CloudLayer } = worldOf({ CloudLayer: { fibre: 1, base: 8000, top: 9000 } });
    env.setWeather('storm', { over: 10 });
    env.update(5);
    expect(env.scene.clouds.layers.map((layer) => layer.fibre)).toEqual([0, 1]);
    const low = query(env.world, [CloudLayer])[1];
    removeComponent(env.world, low, CloudLayer);
    setComponent(env.world, low, CloudLayer, { coverage: 0.1 });
    env.update(10);
    expect(env.scene.clouds.layers.map((layer) => layer.coverage)).toEqual([0.1]);
  });

  test('refuses an unknown preset or a bad time, and changes nothing', () => {
    const { env, CloudLayer } = worldOf();
    expect(() => env.setWeather('sleet')).toThrow('clear, fair, broken, overcast, storm');
    expect(() => env.setWeather('fair', { over: -1 })).toThrow('over is -1');
    expect(query(env.world, [CloudLayer])).toHaveLength(0);
  });
});

describe('cloud drift', () => {
  test("follows the world's wind and each layer's own", () => {
    const own = { base: 5000, top: 6000, windShare: 0, windSpeed: 30, windHeading: 0 };
    const { env } = worldOf({ Wind: { speed: 10, heading: 90 } }, { CloudLayer: {} }, { CloudLayer: own });
    env.update(100);
    expect(
      most(
        gaps(
          env.scene.clouds.layers.flatMap((layer) => layer.drift),
          [1500, 0, 0, -3000],
        ),
      ),
    ).toBeLessThan(1e-6);
  });

  test('gives layers different clouds, even one that was away when another came', () => {
    const { env, ids, CloudLayer } = fair();
    CloudLayer.coverage[ids[2]] = 2;
    spawn(env, { CloudLayer: {} });
    env.update(0);
    CloudLayer.coverage[ids[2]] = 1;
    env.update(0);
    expect(new Set(env.scene.clouds.layers.map((layer) => layer.variant)).size).toBe(2);
  });

  test('never jumps when a wind changes', () => {
    const { env, ids, Wind, CloudLayer } = fair();
    const drift = (time) => (env.update(time), env.scene.clouds.layers[0].drift);
    const before = drift(5000);
    Wind.heading[ids[1]] = 300;
    CloudLayer.windSpeed[ids[2]] = 40;
    CloudLayer.windShare[ids[2]] = 3;
    expect(most(gaps(drift(5000), before))).toBeLessThan(1e-6);
    expect(most(gaps(drift(5000.1), before))).toBeLessThan(5.5);
  });
});
