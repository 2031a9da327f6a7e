/** Turns `Water`, `Swell`, `Wave` and the wind into the one sum of waves that queries and drawing share. */
import { DEGREE } from '../../engine/physics/constants.ts';
import { gerstnerWaves, type WaveShape } from '../../engine/physics/gerstner.ts';
import { alongHeading, smoothstep } from '../../engine/physics/maths.ts';
import { seedWaves, slopeVariance, swellWaves, whitecapCover, windAmplitudes } from '../../engine/physics/spectrum.ts';
import { waterOptics } from '../../engine/physics/water-optics.ts';
import type { SeaSnapshot } from '../contracts/scene.ts';
import type { Stores } from './stores.ts';
import { windAt, type WindState } from './wind.ts';

/** Seconds over which the growth of amplitudes is measured. */
const GROWTH_STEP = 1e-3;

/** Returns the system, which remembers its seed's waves, and their amplitudes while the wind holds. */
export function createSeaSystem({
  Water,
  Swell,
  Wave,
  Transform,
}: Stores): (seed: number, wind: WindState, time: number) => SeaSnapshot | undefined {
  let seeded = { seed: -1, waves: [] as WaveShape[] };
  let raised = { key: '', waves: [] as WaveShape[] };

  function windWaves(seed: number, wind: WindState, time: number, scale: number): WaveShape[] {
    const [now, next] = [windAt(wind, time), windAt(wind, time + GROWTH_STEP)];
    const key = [seed, scale, ...now.velocity, now.fetch, ...next.velocity, next.fetch].join();
    if (key === raised.key) return raised.waves;
    if (seed !== seeded.seed) seeded = { seed, waves: seedWaves(seed) };
    const [amplitudes, later] = [windAmplitudes(seeded.waves, now), windAmplitudes(seeded.waves, next)];
    const waves = seeded.waves.map(({ wavelength, direction, pinch, phase }, i) => {
      const growth = (scale * (later[i] - amplitudes[i])) / GROWTH_STEP;
      return { wavelength, direction, pinch, phase, amplitude: scale * amplitudes[i], growth };
    });
    raised = { key, waves: waves.filter((wave) => wave.amplitude > 1e-5) };
    return raised.waves;
  }

  return (seed, wind, time) => {
    const authored = Wave.valid().map((entity): WaveShape => {
      const { wavelength, amplitude, pinch, heading, phase } = Wave.read(entity);
      return { wavelength, amplitude, pinch, direction: alongHeading(heading), phase: phase * DEGREE, growth: 0 };
    });
    const swells = Swell.valid().map((entity) => Swell.read(entity));
    const [entity] = Water.valid();
    if (entity === undefined || !Transform.permits(entity)) return undefined;

    const {
      depth,
      rippleSlope,
      windWaves: scale,
      attenuationR,
      attenuationG,
      attenuationB,
      turbidity,
    } = Water.read(entity);
    // Sorted, since the order of a query is not the same in every copy of a world.
    const rolling = swells
      .sort((a, b) => a.period - b.period || a.heading - b.heading)
      .flatMap((swell, i) => swellWaves(seed + i, swell, depth));
    const spectrum = windWaves(seed, wind, time, scale);
    const { velocity, run } = windAt(wind, time);
    const speed = Math.hypot(...velocity);
    // Cox and Munk's law keeps some slope in a dead calm, from swell; ripples need a breath of wind.
    const total = slopeVariance(speed) * smoothstep(0, 1.5, speed) * scale * scale;
    const inWaves = spectrum.reduce((sum, wave) => sum + 2 * ((Math.PI * wave.amplitude) / wave.wavelength) ** 2, 0);
    return {
      level: Transform.read(entity).y,
      depth,
      waves: gerstnerWaves(authored, [...spectrum, ...rolling], depth),
      wind: velocity,
      windRun: run,
      rippleVariance: Math.max(total - inWaves, 0.2 * total),
      rippleSlope,
      optics: waterOptics([attenuationR, attenuationG, attenuationB], turbidity),
      whitecapCover: whitecapCover(speed) * Math.min(scale, 1),
    };
  };
}
