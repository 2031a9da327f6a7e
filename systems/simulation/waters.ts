/** Turns each `Water`, with its swells, waves, wind and bed, into the one sum of waves that queries and drawing share. */
import type { Assets } from '../../engine/ecs/assets.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { gerstnerWaves, type WaveShape } from '../../engine/physics/gerstner.ts';
import { alongHeading, smoothstep, type Vec2 } from '../../engine/physics/maths.ts';
import { bedNodes, type Bed, type HeightField } from '../../engine/physics/shoal.ts';
import {
  heightOf,
  heldByDepth,
  chopVariance,
  seedWaves,
  slopeVariance,
  swellWaves,
  whitecapCover,
  windAmplitudes,
  type SeaWind,
} from '../../engine/physics/spectrum.ts';
import { waterOptics } from '../../engine/physics/water-optics.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';
import { poseOf } from './objects.ts';
import type { Stores } from './stores.ts';
import { windAt, type WindState } from './wind.ts';

/** Seconds over which the growth of amplitudes is measured. */
const GROWTH_STEP = 1e-3;

/** Remembers the results of the last update, for as long as each update asks for them again. */
class Recent<Value> {
  private last = new Map<string, Value>();
  private next = new Map<string, Value>();

  get(parts: readonly number[], make: () => Value): Value {
    const key = parts.join();
    const value = this.last.get(key) ?? make();
    this.next.set(key, value);
    return value;
  }

  turn(): void {
    [this.last, this.next] = [this.next, new Map()];
  }
}

type Ruffle = Pick<WaterSnapshot, 'windSpeed' | 'downwind' | 'chopVariance' | 'rippleVariance' | 'whitecapCover'>;

/** What the wind does to a surface, below the scale of its waves. */
function ruffle(
  { velocity, fetch }: SeaWind,
  { windWaves, flowSpeed }: Stores['Water']['defaults'],
  spectrum: readonly WaveShape[],
  waveHeight: number,
): Ruffle {
  const speed = Math.hypot(...velocity);
  // Cox and Munk's law is for the open sea, and keeps some slope in a dead calm; ripples need a breath of wind.
  const shelter = Math.min(1, (fetch / 10_000) ** 0.25);
  const total = slopeVariance(speed) * smoothstep(0, 1.5, speed) * shelter * windWaves ** 2;
  const inWaves = spectrum.reduce((sum, wave) => sum + 2 * ((Math.PI * wave.amplitude) / wave.wavelength) ** 2, 0);
  // The bands share out the total. Cox and Munk saw more slope than a spectrum holds, and the chop takes some of it.
  const remaining = Math.max(total - inWaves, 0.3 * total);
  const chop = Math.min(2 * chopVariance(speed, fetch) * windWaves ** 2, 0.4 * remaining);
  return {
    windSpeed: speed,
    downwind: speed > 0 ? [velocity[0] / speed, velocity[1] / speed] : [1, 0],
    chopVariance: chop,
    // A current ruffles the surface as a light wind would.
    rippleVariance: remaining - chop + 0.004 * Math.min(flowSpeed, 5),
    whitecapCover: whitecapCover(speed) * Math.min(windWaves, 1) * smoothstep(0.1, 0.6, waveHeight),
  };
}

export class WaterSystem {
  private readonly waves = new Recent<WaveShape[]>();
  private readonly nodes = new Recent<Bed['nodes']>();

  constructor(
    private readonly stores: Stores,
    private readonly heightFields: Assets<HeightField>,
  ) {}

  /** The endless sea first, then the bounded waters from the lowest up. */
  extract(seed: number, wind: WindState, time: number): WaterSnapshot[] {
    const { Water, Wave, Swell } = this.stores;
    this.waves.turn();
    this.nodes.turn();
    const bed = this.bed();
    const authored = Wave.valid((entity) => {
      const { water } = Wave.read(entity);
      return water === 0 || Water.has(water) ? undefined : ['water', 'an entity with a Water, or 0'];
    }).map((entity) => Wave.read(entity));
    // Sorted, since the order of a query is not the same in every copy of a world.
    const swells = Swell.valid()
      .map((entity) => Swell.read(entity))
      .sort((a, b) => a.period - b.period || a.heading - b.heading);

    const waters = Water.valid().flatMap((entity): WaterSnapshot[] => {
      const pose = poseOf(this.stores.Transform, entity);
      if (!pose) return [];
      const { x, y: level, z, qx, qy, qz, qw } = pose;
      const water = Water.read(entity);
      const endless = water.width === 0;
      const yaw = Math.atan2(2 * (qx * qz - qw * qy), 1 - 2 * (qy * qy + qz * qz));
      const fetch = water.fetch || (endless ? undefined : Math.sqrt(water.width * water.length));
      const spectrum = this.windWaves(seed, wind, time, water.windWaves, fetch);
      const own = authored
        .filter((wave) => (wave.water === 0 ? endless : wave.water === entity))
        .map((wave): WaveShape => ({
          ...wave,
          direction: alongHeading(wave.heading),
          phase: wave.phase * DEGREE,
          growth: 0,
        }));
      const rolling = endless ? swells.flatMap((swell) => swellWaves(seed, swell, water.depth)) : [];
      const waves = gerstnerWaves(own, heldByDepth([...spectrum, ...rolling], water.depth), water.depth);
      const waveHeight = heightOf(waves);
      const flow = alongHeading(water.flowHeading, water.flowSpeed);

      const felt = windAt(wind, time);
      return [
        {
          level,
          depth: water.depth,
          bounds: endless
            ? undefined
            : { centre: [x, z], halfSize: [water.width / 2, water.length / 2], axis: [Math.cos(yaw), Math.sin(yaw)] },
          waves,
          waveHeight,
          bed,
          flow,
          carried: this.carry(entity, flow, time),
          windRun: felt.run,
          ...ruffle({ ...felt, fetch: fetch ?? felt.fetch }, water, spectrum, waveHeight),
          rippleSlope: water.rippleSlope,
          optics: waterOptics([water.attenuationR, water.attenuationG, water.attenuationB], water.turbidity),
        },
      ];
    });
    return waters.sort((a, b) => Number(!!a.bounds) - Number(!!b.bounds) || a.level - b.level);
  }

  private windWaves(
    seed: number,
    wind: WindState,
    time: number,
    scale: number,
    fetch: number | undefined,
  ): WaveShape[] {
    const [now, next] = [time, time + GROWTH_STEP]
      .map((at) => windAt(wind, at))
      .map((felt) => ({ ...felt, fetch: fetch ?? felt.fetch }));
    const seeded = this.waves.get([seed], () => seedWaves(seed));
    return this.waves.get([seed, scale, ...now.velocity, now.fetch, ...next.velocity, next.fetch], () => {
      const [amplitudes, later] = [windAmplitudes(seeded, now), windAmplitudes(seeded, next)];
      const waves = seeded.map(({ wavelength, direction, pinch, phase }, i) => {
        const growth = (scale * (later[i] - amplitudes[i])) / GROWTH_STEP;
        return { wavelength, direction, pinch, phase, amplitude: scale * amplitudes[i], growth };
      });
      return waves.filter((wave) => wave.amplitude > 1e-5);
    });
  }

  private bed(): Bed | undefined {
    const { Seabed, Transform } = this.stores;
    const [entity] = Seabed.valid();
    const pose = entity === undefined ? undefined : poseOf(Transform, entity);
    if (!pose) return undefined;
    const { heightField: id, width, length } = Seabed.read(entity);
    const field = this.heightFields.all.get(id)!;
    const nodes = this.nodes.get([id, width, length], () => bedNodes(field, width, length));
    return { x: pose.x, y: pose.y, z: pose.z, width, length, columns: field.columns, rows: field.rows, nodes };
  }

  /** How far the current has carried the surface. A change of current never makes it jump. */
  private carry(entity: number, [flowX, flowZ]: Vec2, time: number): Vec2 {
    const { WaterDrift } = this.stores;
    const known = WaterDrift.has(entity) && WaterDrift.check(entity);
    const last = known ? WaterDrift.read(entity) : { x: 0, z: 0, flowX, flowZ };
    const [x, z] = [last.x + (last.flowX - flowX) * time, last.z + (last.flowZ - flowZ) * time];
    WaterDrift.put(entity, { x, z, flowX, flowZ });
    return [x + flowX * time, z + flowZ * time];
  }
}
