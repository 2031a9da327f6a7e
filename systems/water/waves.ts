/** Hands the sea to the GPU, with every phase and offset wrapped for the camera's place and the frame's time. */
import type { Uniform } from '../../engine/gpu/scope.ts';
import { EARTH_RADIUS, TAU } from '../../engine/physics/constants.ts';
import { fract } from '../../engine/physics/maths.ts';
import { layout, SeaData } from '../../shaders/generated/water/field.ts';
import { FOAM_TICK } from '../../shaders/generated/water/foam.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { NormalMap, WaveField } from '../contracts/outputs.ts';
import type { SeaSnapshot } from '../contracts/scene.ts';

/** Each reading of the normal map: its tile in metres, its turn in radians, and its speed as a share of the wind's. */
const LAYERS = [
  { tile: 25.3, turn: 0.4, speed: 0.11, veer: 0.4 },
  { tile: 8, turn: 1.9, speed: 0.08, veer: -0.5 },
  { tile: 2.3, turn: 2.7, speed: 0.05, veer: 0.1 },
  { tile: 410, turn: 1.1, speed: 0.6, veer: 0 },
  { tile: 8, turn: 0.2, speed: 0.03, veer: 0 },
];

/** Metres. Anything that floats within this distance has sea under it, even past the round Earth's horizon. */
const LEAST_REACH = 50_000;

/** The share of all whitecaps that is breaking at any moment. The rest is what they have left. */
const BREAKING_SHARE = 0.45;

const create = (view: ViewScope): Uniform<SeaData> => view.uniform(SeaData);

function rippleLayers({ camera }: Frame, { windRun: [runX, runZ] }: SeaSnapshot): SeaData['layers'] {
  return LAYERS.map(({ tile, turn, speed, veer }) => {
    const x = camera.position[0] - speed * (runX - veer * runZ);
    const z = camera.position[2] - speed * (runZ + veer * runX);
    const [cos, sin] = [Math.cos(turn) / tile, Math.sin(turn) / tile];
    return { axis: [cos, sin], offset: [fract(x * cos + z * sin), fract(z * cos - x * sin)] };
  });
}

/** Standard deviations above which this share of a normal distribution lies (Abramowitz and Stegun 26.2.22). */
function upperQuantile(share: number): number {
  const t = Math.sqrt(-2 * Math.log(Math.max(share, 1e-30)));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

export function waveField(
  frame: Frame,
  { sea, normalMap }: { sea: SeaSnapshot | undefined; normalMap: NormalMap },
): WaveField {
  const data = frame.view.keep(create);
  const group = frame.device.bind(layout, {
    sea: data.buffer,
    ripple_map: normalMap.map?.view ?? frame.device.keep(blanks).image,
  });
  if (!sea) return { kind: 'wave field', group, whitecapCover: 0, extent: undefined };

  const [x, y, z] = frame.camera.position;
  const covariance = [0, 0, 0];
  let [heightVariance, sum] = [0, 0];
  const waves = sea.waves.map(({ k, dx, dz, omega, phase, amplitude, sway, harmonic, lift }) => {
    const variance = (amplitude * amplitude) / 2;
    covariance[0] += variance * k * k * dx * dx;
    covariance[1] += variance * k * k * dx * dz;
    covariance[2] += variance * k * k * dz * dz;
    heightVariance += variance;
    sum += amplitude + Math.abs(harmonic) + lift;
    const wrapped = TAU * fract((k * (dx * x + dz * z) - omega * frame.time + phase) / TAU);
    return { direction: [dx, dz], k, phase: wrapped, amplitude, sway, harmonic, lift, omega };
  });

  // A flat sea of this radius has the outline of a round one.
  const height = Math.max(y - sea.level, 0);
  const reach = Math.max(
    LEAST_REACH,
    (1.02 * height * EARTH_RADIUS) / Math.sqrt(height * (2 * EARTH_RADIUS + height) + 1),
  );
  const speed = Math.hypot(...sea.wind);
  data.write({
    wave_covariance: covariance,
    count: waves.length,
    downwind: speed > 0 ? [sea.wind[0] / speed, sea.wind[1] / speed] : [1, 0],
    level: sea.level - y,
    reach,
    ripple_variance: sea.rippleVariance,
    map_slope: sea.rippleSlope,
    breaking_threshold:
      1e-3 + upperQuantile(BREAKING_SHARE * sea.whitecapCover) * Math.sqrt(covariance[0] + covariance[2]),
    rms_height: Math.sqrt(heightVariance),
    since_tick: frame.time - FOAM_TICK * Math.floor(frame.time / FOAM_TICK),
    attenuation: sea.optics.attenuation,
    extinction: sea.optics.extinction,
    deep_albedo: sea.optics.deepAlbedo,
    layers: rippleLayers(frame, sea),
    waves,
  });
  return {
    kind: 'wave field',
    group,
    whitecapCover: sea.whitecapCover,
    extent: { level: sea.level, motion: Math.min(sum, 6 * Math.sqrt(heightVariance)), reach },
  };
}
