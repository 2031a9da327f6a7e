/** Hands the cloud layers to the GPU, and calibrates them so that coverage is the share of cloudy columns. */
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { mix, smoothstep } from '../../engine/physics/maths.ts';
import * as calibrate from '../../shaders/generated/clouds/calibrate.ts';
import { FieldData, layout, MOST_LAYERS } from '../../shaders/generated/clouds/field.ts';
import * as survey from '../../shaders/generated/clouds/survey.ts';
import type { Frame } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { CloudField } from '../contracts/outputs.ts';
import type { CloudsSnapshot, WeatherCell } from '../contracts/scene.ts';
import { ALL_NEW, reshaping, shifting } from './change.ts';
import { ceilingOf, coverOf, describeCell, describeLayer, EVOLUTION_SPEED } from './layer.ts';
import { cloudNoise } from './noise.ts';

interface State {
  readonly field: Uniform<FieldData>;
  readonly coverages: Uniform<calibrate.Coverages>;
  readonly histogram: GPUBuffer;
  readonly biases: GPUBuffer;
  clouds: CloudsSnapshot;
  seed: number;
  odometer: number;
}

function create(scope: Scope): State {
  return {
    field: scope.uniform(FieldData),
    coverages: scope.uniform(calibrate.Coverages),
    histogram: scope.buffer('cloud survey', 4 * MOST_LAYERS * survey.BINS),
    biases: scope.buffer('coverage biases', 4 * MOST_LAYERS, BufferUsage.storage | BufferUsage.uniform),
    clouds: { layers: [], cells: [] },
    seed: 0,
    odometer: 0,
  };
}

/** How far the camera is inside the cells of one sign, from 0 to 1. */
function within({ camera }: Frame, cells: readonly WeatherCell[], sign: number): number {
  const depth = ({ x, z, radius }: WeatherCell): number =>
    1 - Math.hypot(x - camera.position[0], z - camera.position[2]) / radius;
  return Math.max(0, ...cells.map((cell) => sign * cell.strength * smoothstep(0, 0.6, depth(cell))));
}

export function cloudField(frame: Frame, clouds: CloudsSnapshot): CloudField {
  const { device, commands } = frame;
  const { layers, cells } = clouds;
  const state = frame.lasting.keep(create);
  const empty = layers.length === 0;
  const reshaped = reshaping(state.clouds, clouds);
  const evolved = empty ? 0 : EVOLUTION_SPEED * Math.abs(frame.elapsed) + (frame.seed === state.seed ? 0 : ALL_NEW);
  state.odometer += reshaped + shifting(state.clouds, clouds) + evolved;
  state.clouds = clouds;
  state.seed = frame.seed;

  const storms = cells.filter((cell) => cell.strength > 0);
  const ceilings = layers.map((layer, i) => ceilingOf(layer, i === 0 ? storms : []));
  const openAbove = (first: number): number =>
    layers.slice(first).reduce((open, layer) => open * (1 - coverOf(layer)), 1);
  const showery = layers.some((layer) => layer.precipitation > 0);
  const raining = showery || storms.length > 0;
  state.field.write({
    count: layers.length,
    // Up into the ragged underside of the lowest layer, so that shafts hang from the cloud itself.
    rain_top: raining ? mix(layers[0].base, ceilingOf(layers[0]), 0.12) : 0,
    storms_only: Number(!showery),
    layers: layers.map((layer, i) =>
      // Cloud overhead takes the blue sky away, but glows in its place.
      describeLayer(frame, layer, {
        ceiling: ceilings[i],
        open_sky: mix(0.4, 1, openAbove(i + 1)),
        cells: cells.length - (i === 0 ? 0 : storms.length),
      }),
    ),
    cells: (empty ? [] : cells).map((cell) => describeCell(frame, cell, layers[0])),
  });
  const noise = empty ? undefined : cloudNoise(frame);
  const blank = device.keep(blanks);
  const group = device.bind(layout, {
    field: state.field.buffer,
    coverage_bias: state.biases,
    weather_texture: noise?.weather.view ?? blank.image,
    strand_texture: noise?.strands.view ?? blank.image,
    shape_texture: noise?.shape.view ?? blank.volume,
    detail_texture: noise?.detail.view ?? blank.volume,
  });

  if (!empty) {
    if (reshaped > 0) {
      commands.encoder.clearBuffer(state.histogram);
      commands.dispatch(
        'cloud calibration',
        survey.shader,
        [survey.COLUMNS, layers.length],
        { histogram: state.histogram },
        group,
      );
    }
    const wanted = Array.from({ length: MOST_LAYERS }, (_, i) => layers[i]?.coverage ?? 0);
    if (state.coverages.write({ wanted }) || reshaped > 0) {
      const resources = { coverages: state.coverages.buffer, counts: state.histogram, biases: state.biases };
      commands.dispatch('cloud calibration', calibrate.shader, [MOST_LAYERS, 1], resources);
    }
  }
  const storminess = within(frame, cells, 1) * (1 - within(frame, cells, -1));
  return {
    kind: 'cloud field',
    group,
    empty,
    raining,
    storminess,
    cover: empty ? 0 : Math.max(1 - openAbove(0), storminess, 1e-3),
    base: layers[0]?.base ?? 0,
    top: Math.max(1e-3, ...ceilings),
    drift: layers[0]?.drift ?? [0, 0],
    odometer: state.odometer,
  };
}
