/** Turns each `Water`, with its swells, waves, wind and bed, into the one sum of waves that queries and drawing share. */
import type { Assets } from '../../engine/ecs/assets.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { gerstnerWaves, type WaveShape } from '../../engine/physics/gerstner.ts';
import type { HeightField } from '../../engine/physics/height-field.ts';
import { alongHeading, type Vec2 } from '../../engine/physics/maths.ts';
import { bedNodes, type Bed } from '../../engine/physics/shoal.ts';
import {
  heightOf,
  heldByDepth,
  seedWaves,
  swellWaves,
  windAmplitudes,
  type SeaWind,
} from '../../engine/physics/spectrum.ts';
import { waterOptics } from '../../engine/physics/water-optics.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';
import type { Places } from './places.ts';
import { Recent } from './recent.ts';
import { ruffle } from './ruffle.ts';
import type { Stores } from './stores.ts';
import type { Winds } from './wind.ts';

/** Seconds over which the growth of amplitudes is measured. */
const GROWTH_STEP = 1e-3;
/** Times whose snapshots are kept for further queries. */
const KEPT_TIMES = 16;

/** All that a water's components say, from which it follows at any time. */
interface Source {
  readonly fixed: Pick<
    WaterSnapshot,
    'entity' | 'level' | 'depth' | 'bounds' | 'bed' | 'flow' | 'rippleSlope' | 'optics'
  >;
  readonly water: Stores['Water']['defaults'];
  /** Its own, in place of the wind's. */
  readonly fetch: number | undefined;
  readonly authored: readonly WaveShape[];
  readonly swell: readonly WaveShape[];
  /** Where the current had carried it at time 0. */
  readonly drift: Vec2;
}

export class WaterSystem {
  private readonly waves = new Recent<WaveShape[]>();
  private readonly nodes = new Recent<Bed['nodes']>();
  private readonly snapshots = new Map<number, WaterSnapshot[]>();
  private sources: Source[] = [];
  private seed = 0;

  constructor(
    private readonly stores: Stores,
    private readonly heightFields: Assets<HeightField>,
    private readonly places: Places,
    private readonly winds: Winds,
  ) {}

  /** Reads the components. A change of current counts from `since`. */
  read(seed: number, since: number): void {
    const { Water, Wave, Swell } = this.stores;
    this.seed = seed;
    this.snapshots.clear();
    this.waves.turn();
    this.nodes.turn();
    const bed = this.bed();
    const waves = Wave.valid((entity) => {
      const { water } = Wave.read(entity);
      return water === 0 || Water.has(water) ? undefined : ['water', 'an entity with a Water, or 0'];
    }).map((entity) => Wave.read(entity));
    // Sorted, since the order of a query is not the same in every copy of a world.
    const swells = Swell.valid()
      .map((entity) => Swell.read(entity))
      .sort((a, b) => a.period - b.period || a.heading - b.heading);

    this.sources = Water.valid().flatMap((entity): Source[] => {
      const pose = this.places.poseOf(entity);
      if (!pose) return [];
      const [[x, level, z], [qx, qy, qz, qw]] = [pose.position, pose.rotation];
      const water = Water.read(entity);
      const { width, length, depth, rippleSlope } = water;
      const endless = width === 0;
      const yaw = Math.atan2(2 * (qx * qz - qw * qy), 1 - 2 * (qy * qy + qz * qz));
      const bounds: WaterSnapshot['bounds'] = endless
        ? undefined
        : { centre: [x, z], halfSize: [width / 2, length / 2], axis: [Math.cos(yaw), Math.sin(yaw)] };
      const flow = alongHeading(water.flowHeading, water.flowSpeed);
      const optics = waterOptics([water.attenuationR, water.attenuationG, water.attenuationB], water.turbidity);
      const source = {
        fixed: { entity, level, depth, bounds, bed, flow, rippleSlope, optics },
        water,
        fetch: water.fetch || (endless ? undefined : Math.sqrt(width * length)),
        authored: waves
          .filter((wave) => (wave.water === 0 ? endless : wave.water === entity))
          .map((wave) => ({ ...wave, direction: alongHeading(wave.heading), phase: wave.phase * DEGREE, growth: 0 })),
        swell: endless ? swells.flatMap((swell) => swellWaves(seed, swell, depth)) : [],
        drift: this.drift(entity, flow, since),
      };
      return [source];
    });
    this.sources.sort(({ fixed: a }, { fixed: b }) => Number(!!a.bounds) - Number(!!b.bounds) || a.level - b.level);
  }

  /** The endless sea first, then the bounded waters from the lowest up. */
  at(time: number): readonly WaterSnapshot[] {
    let waters = this.snapshots.get(time);
    if (!waters) {
      if (this.snapshots.size === KEPT_TIMES) this.snapshots.clear();
      this.snapshots.set(time, (waters = this.sources.map((source) => this.snapshot(source, time))));
    }
    return waters;
  }

  private snapshot({ fixed, water, fetch, authored, swell, drift }: Source, time: number): WaterSnapshot {
    const [now, next] = [time, time + GROWTH_STEP]
      .map((at) => this.winds.at(at))
      .map((felt) => ({ ...felt, fetch: fetch ?? felt.fetch }));
    const spectrum = this.windWaves(now, next, water.windWaves);
    const waves = gerstnerWaves(authored, heldByDepth([...spectrum, ...swell], water.depth), water.depth);
    const waveHeight = heightOf(waves);
    const carried: Vec2 = [drift[0] + fixed.flow[0] * time, drift[1] + fixed.flow[1] * time];
    return {
      time,
      waves,
      waveHeight,
      carried,
      windRun: now.run,
      ...fixed,
      ...ruffle(now, water, spectrum, waveHeight),
    };
  }

  private windWaves(now: SeaWind, next: SeaWind, scale: number): WaveShape[] {
    const { seed } = this;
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
    const { Seabed } = this.stores;
    const [entity] = Seabed.valid();
    const pose = entity === undefined ? undefined : this.places.poseOf(entity);
    if (!pose) return undefined;
    const { heightField: id, width, length } = Seabed.read(entity);
    const field = this.heightFields.all.get(id)!;
    const nodes = this.nodes.get([id, width, length], () => bedNodes(field, width, length));
    const [x, y, z] = pose.position;
    return { x, y, z, width, length, columns: field.columns, rows: field.rows, nodes };
  }

  /** A change of current never makes the surface jump. */
  private drift(entity: number, [flowX, flowZ]: Vec2, time: number): Vec2 {
    const { WaterDrift } = this.stores;
    const known = WaterDrift.has(entity) && WaterDrift.check(entity);
    const last = known ? WaterDrift.read(entity) : { x: 0, z: 0, flowX, flowZ };
    const [x, z] = [last.x + (last.flowX - flowX) * time, last.z + (last.flowZ - flowZ) * time];
    WaterDrift.put(entity, { x, z, flowX, flowZ });
    return [x, z];
  }
}
