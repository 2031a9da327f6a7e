/** Hands the cloud layers to the GPU, and calibrates them so that coverage is the share of cloudy columns. */
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import * as calibrate from '../../shaders/generated/clouds/calibrate.ts';
import { FieldData, layout, MOST_LAYERS } from '../../shaders/generated/clouds/field.ts';
import * as survey from '../../shaders/generated/clouds/survey.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { CloudField } from '../contracts/outputs.ts';
import type { CloudLayerSnapshot } from '../contracts/scene.ts';
import { ceilingOf, coverOf, describeLayer, EVOLUTION_SPEED } from './layer.ts';
import { cloudNoise } from './noise.ts';

type Layers = readonly CloudLayerSnapshot[];

interface State {
  readonly field: Uniform<FieldData>;
  readonly coverages: Uniform<calibrate.Coverages>;
  readonly histogram: GPUBuffer;
  readonly biases: GPUBuffer;
  layers: Layers;
  seed: number;
  odometer: number;
}

function create(view: ViewScope): State {
  return {
    field: view.uniform(FieldData),
    coverages: view.uniform(calibrate.Coverages),
    histogram: view.buffer('cloud survey', 4 * MOST_LAYERS * survey.BINS),
    biases: view.buffer('coverage biases', 4 * MOST_LAYERS, BufferUsage.storage | BufferUsage.uniform),
    layers: [],
    seed: 0,
    odometer: 0,
  };
}

/** Metres of change after which no cache holds. */
const ALL_NEW = 1e5;

/** Roughly how far the edges of clouds move when their layers change shape. */
function reshaping(before: Layers, after: Layers): number {
  if (before.length !== after.length) return ALL_NEW;
  return after.reduce((sum, b, i) => {
    const a = before[i];
    if (a.variant !== b.variant || a.featureSize !== b.featureSize) return ALL_NEW;
    const shares = Math.abs(a.type - b.type) + 0.1 * Math.abs(Math.log(a.density / b.density));
    return sum + shares * b.featureSize + Math.abs(a.base - b.base) + Math.abs(a.top - b.top);
  }, 0);
}

/** Likewise when they change coverage, or drift apart from the lowest. */
function shifting(before: Layers, after: Layers): number {
  if (before.length !== after.length) return ALL_NEW;
  const moved = (i: number, axis: number): number => after[i].drift[axis] - before[i].drift[axis];
  return after.reduce((sum, layer, i) => {
    const apart = Math.hypot(moved(i, 0) - moved(0, 0), moved(i, 1) - moved(0, 1));
    return sum + apart + 2 * layer.featureSize * Math.abs(layer.coverage - before[i].coverage);
  }, 0);
}

export function cloudField(frame: Frame, layers: Layers): CloudField {
  const { device, commands } = frame;
  const state = frame.view.keep(create);
  const empty = layers.length === 0;
  const reshaped = reshaping(state.layers, layers);
  const evolved = empty ? 0 : EVOLUTION_SPEED * Math.abs(frame.elapsed) + (frame.seed === state.seed ? 0 : ALL_NEW);
  state.odometer += reshaped + shifting(state.layers, layers) + evolved;
  state.layers = layers;
  state.seed = frame.seed;

  const openAbove = (first: number): number =>
    layers.slice(first).reduce((open, layer) => open * (1 - coverOf(layer)), 1);
  // Cloud overhead takes the blue sky away, but glows in its place.
  state.field.write({
    count: layers.length,
    layers: layers.map((layer, i) => describeLayer(frame, layer, 0.4 + 0.6 * openAbove(i + 1))),
  });
  const noise = empty ? undefined : cloudNoise(frame);
  const blank = device.keep(blanks);
  const group = device.bind(layout, {
    field: state.field.buffer,
    coverage_bias: state.biases,
    weather_texture: noise?.weather.view ?? blank.image,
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
  return {
    kind: 'cloud field',
    group,
    empty,
    cover: 1 - openAbove(0),
    base: layers[0]?.base ?? 0,
    top: Math.max(1e-3, ...layers.map(ceilingOf)),
    drift: layers[0]?.drift ?? [0, 0],
    odometer: state.odometer,
  };
}
