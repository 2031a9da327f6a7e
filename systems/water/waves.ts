/** Hands each water to the GPU, with every phase and offset wrapped for the camera's place and the frame's time. */
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { EARTH_RADIUS, TAU } from '../../engine/physics/constants.ts';
import { gustTiers } from '../../engine/physics/gusts.ts';
import { fract, type Vec2 } from '../../engine/physics/maths.ts';
import { SURF_OMEGA, type Bed } from '../../engine/physics/shoal.ts';
import { CHOP_TILE } from '../../shaders/generated/water/chop_spectrum.ts';
import { layout, SeaData } from '../../shaders/generated/water/field.ts';
import { FOAM_TICK } from '../../shaders/generated/water/foam.ts';
import { DROP_CYCLES, RING_LIFE } from '../../shaders/generated/water/rings.ts';
import { HIGHEST_WAKE } from '../../shaders/generated/water/wake.ts';
import type { Frame } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Chop, NormalMap, Rainfall, Wakes, WaterBody, WaveField } from '../contracts/outputs.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';
import { mostMotion } from '../contracts/water-probe.ts';
import { rippleLayers } from './ripples.ts';
import { planLevels, slopeCovariances, sumLongWaves } from './long-waves.ts';

/** Metres. Anything that floats within this distance has sea under it, even past the round Earth's horizon. */
const LEAST_REACH = 50_000;

/** The share of all whitecaps that is breaking at any moment. The rest is what they have left. */
const BREAKING_SHARE = 0.45;

/** The share of the wind's speed at which it drags the very surface. */
const FOAM_DRIFT = 0.03;
/** Stands for no limit, in f32. */
const ENDLESS = 1e30;

function create(): { uniforms: Uniform<SeaData>[]; bed?: { nodes: Bed['nodes']; buffer: GPUBuffer } } {
  return { uniforms: [] };
}

/** Standard deviations above which this share of a normal distribution lies (Abramowitz and Stegun 26.2.22). */
function upperQuantile(share: number): number {
  const t = Math.sqrt(-2 * Math.log(Math.max(share, 1e-30)));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

/**
 * Short waves break most on the crests of long ones. These weights of a crest's steepness and of its height give a sum
 * whose variance is still the slope's.
 */
function breakingWeights({ waves, waveHeight }: WaterSnapshot, slope: number): Vec2 {
  const lean = (2.1 * slope) / (waveHeight + 1e-6);
  const variance = waves.reduce((sum, { k, amplitude }) => sum + ((k + lean) * amplitude) ** 2 / 2, 1e-12);
  const scale = slope / Math.sqrt(variance);
  return [scale, scale * lean];
}

type Four = Record<keyof SeaData['waves'][number], number[]>;

/** Scratch space, which is written to the GPU before it is used again. */
const fours: Four[] = [];

/** The last wave fills the places that are left over, with no height. */
function inFours(waves: WaterSnapshot['waves'], eye: Vec2, time: number): Four[] {
  const count = Math.ceil(waves.length / 4);
  for (let i = 0; i < 4 * count; i++) {
    const four = (fours[i >> 2] ??= {
      x: [],
      z: [],
      k: [],
      phase: [],
      amplitude: [],
      sway: [],
      harmonic: [],
      lift: [],
      omega: [],
    });
    const { k, dx, dz, omega, phase, amplitude, sway, harmonic, lift } = waves[Math.min(i, waves.length - 1)];
    const lane = i & 3;
    const share = i < waves.length ? 1 : 0;
    four.x[lane] = dx;
    four.z[lane] = dz;
    four.k[lane] = k;
    four.phase[lane] = TAU * fract((k * (dx * eye[0] + dz * eye[1]) - omega * time + phase) / TAU);
    four.amplitude[lane] = share * amplitude;
    four.sway[lane] = share * sway;
    four.harmonic[lane] = share * harmonic;
    four.lift[lane] = share * lift;
    four.omega[lane] = omega;
  }
  return fours.slice(0, count);
}

function describe({ camera, time, seed }: Frame, water: WaterSnapshot, wakes: Wakes): SeaData {
  const { level, bounds, bed, optics, waveHeight } = water;
  const [x, y, z] = camera.position;
  const eye: Vec2 = [x - water.carried[0], z - water.carried[1]];
  const waves = inFours(water.waves, eye, time);
  const covariances = slopeCovariances(waves);
  const covariance = covariances.slice(-3);
  const slope = Math.sqrt(covariance[0] + covariance[2]);

  // A flat sea of this radius has the outline of a round one.
  const height = Math.max(y - level, 0);
  const horizon = (1.02 * height * EARTH_RADIUS) / Math.sqrt(height * (2 * EARTH_RADIUS + height) + 1);
  return {
    wave_covariance: covariance,
    count: waves.length,
    downwind: water.downwind,
    foam_drift: water.downwind.map((part) => FOAM_DRIFT * water.windSpeed * part),
    chop_variance: water.chopVariance,
    chop_offset: [fract(eye[0] / CHOP_TILE), fract(eye[1] / CHOP_TILE)],
    level: level - y,
    reach: Math.max(LEAST_REACH, horizon),
    ripple_variance: water.rippleVariance,
    map_slope: water.rippleSlope,
    breaking_threshold: 1e-3 + upperQuantile(BREAKING_SHARE * water.whitecapCover) * slope,
    breaking_weights: breakingWeights(water, slope),
    rms_height: waveHeight / 4,
    since_tick: FOAM_TICK * fract(time / FOAM_TICK),
    attenuation: optics.attenuation,
    extinction: optics.extinction,
    deep_albedo: optics.deepAlbedo,
    motion: mostMotion(water) + (wakes.eye ? HIGHEST_WAKE : 0),
    chop_height: water.chopHeight,
    flow: water.flow,
    wake_eye: wakes.eye ?? [-1, -1, -1, -1],
    gusts: gustTiers(seed, [x, z], water.windRun),
    centre: bounds ? [bounds.centre[0] - x, bounds.centre[1] - z] : [0, 0],
    half_size: bounds?.halfSize ?? [ENDLESS, ENDLESS],
    axis: bounds?.axis ?? [1, 0],
    bed_centre: bed ? [bed.x - x, bed.z - z] : [0, 0],
    bed_size: bed ? [bed.width, bed.length] : [1, 1],
    bed_grid: bed ? [bed.columns, bed.rows] : [0, 0],
    bed_depth: level - (bed?.y ?? 0),
    drop_clock: DROP_CYCLES * fract(time / (DROP_CYCLES * RING_LIFE)),
    surf_phase: TAU * fract((SURF_OMEGA * time) / TAU),
    ...rippleLayers(eye, water),
    levels: planLevels(waves, covariances, eye),
    waves,
  };
}

function bedBuffer(scope: Scope, bed: Bed | undefined): GPUBuffer | undefined {
  const state = scope.keep(create);
  if (state.bed?.nodes !== bed?.nodes) {
    if (state.bed) scope.release(state.bed.buffer);
    state.bed = bed && { nodes: bed.nodes, buffer: scope.upload('sea bed', bed.nodes, BufferUsage.storage) };
  }
  return state.bed?.buffer;
}

export function waveField(
  frame: Frame,
  {
    waters,
    chop,
    normalMap,
    wakes,
    rain,
  }: { waters: readonly WaterSnapshot[]; chop: Chop; normalMap: NormalMap; wakes: Wakes; rain: Rainfall },
): WaveField {
  const { lasting: scope, device } = frame;
  const { uniforms } = scope.keep(create);
  const blank = device.keep(blanks);
  const shared = {
    chop_slopes: chop.slopes,
    long_waves: blank.layers,
    wake_cells: wakes.cells,
    rainfall: rain.buffer,
    ripple_map: normalMap.map?.view ?? blank.image,
    bed_nodes: bedBuffer(scope, waters[0]?.bed) ?? blank.buffer,
  };
  const bodies = waters.map((water, index): WaterBody => {
    // One normal map serves all the waters, and it is made for the first.
    const data = describe(frame, { ...water, rippleSlope: waters[0].rippleSlope }, wakes);
    const uniform = (uniforms[index] ??= scope.uniform(SeaData));
    uniform.write(data);
    const resources = { sea: uniform.buffer, ...shared };
    // Only the first water, which is the sea if there is one, has grids of its long waves.
    if (index === 0) resources.long_waves = sumLongWaves(frame, data.levels, device.bind(layout, resources));
    return { group: device.bind(layout, resources), water, motion: data.motion, reach: data.reach };
  });
  return {
    kind: 'wave field',
    bodies,
    group: bodies[0]?.group ?? device.bind(layout, { sea: blank.buffer, ...shared }),
  };
}
