/** The visible clouds: sparse rays each frame, gathered into a buffer over several. */
import { vec3 } from 'gl-matrix';
import { flat, type Size, type Texture, type Uniform } from '../../engine/gpu/scope.ts';
import { clamp, fract, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import * as resolve from '../../shaders/generated/clouds/resolve.ts';
import { PARTS, TraceData } from '../../shaders/generated/clouds/schedule.ts';
import * as trace from '../../shaders/generated/clouds/trace.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Air, CloudBuffer, CloudField, Daylight, Haze } from '../contracts/outputs.ts';

/** For each size of block, its pixels in an order that keeps successive ones apart. */
const VISITS = [
  [],
  [0],
  [0, 3, 1, 2],
  [4, 0, 5, 6, 1, 8, 3, 2, 7],
  [5, 15, 7, 13, 0, 10, 2, 8, 1, 11, 3, 9, 4, 14, 6, 12],
];
/** Metres that clouds may change in one frame, and still be the clouds of the history. */
const LARGEST_STEP = 100;

interface Target {
  readonly color: Texture;
  readonly depths: Texture;
}

interface State {
  readonly size: Size;
  /** A layer for each part of a ray. */
  readonly traced: Target;
  readonly parts: number;
  /** With no history, rays have one part, and are the output themselves. */
  readonly direct?: CloudBuffer;
  readonly splits: GPUBuffer[];
  readonly history: (Target & { readonly ages: Texture })[];
  readonly data: Uniform<TraceData>;
  age: number;
  last?: { index: number; drift: Vec2; odometer: number; forward: Vec3; preExposure: number };
}

function create(view: ViewScope): State {
  const { tier, size: screen } = view.settings;
  const shrink = ([width, height]: Size, by: number): Size => [Math.ceil(width / by), Math.ceil(height / by)];
  const size = shrink(screen, tier.cloudScale);
  const blocks = shrink(size, tier.cloudBlock);
  const parts = tier.temporal ? PARTS : 1;
  const [color, depths] = [0, 1].map(() =>
    view.texture('cloud rays', [blocks[0], blocks[1], parts], { view: '2d-array' }),
  );
  const history = (): State['history'][number] => ({
    color: view.texture('clouds', size),
    depths: view.texture('cloud depths', blocks),
    ages: view.texture('cloud ages', blocks),
  });
  return {
    size,
    traced: { color, depths },
    parts,
    direct: tier.temporal ? undefined : { kind: 'cloud buffer', color: flat(color), depths: flat(depths) },
    splits: [0, 1].map(() => view.buffer('cloud splits', 4 * parts * blocks[0] * blocks[1])),
    history: tier.temporal ? [history(), history()] : [],
    data: view.uniform(TraceData),
    age: 0,
  };
}

export function visibleClouds(
  frame: Frame,
  { weather, air, light, haze }: { weather: CloudField; air: Air; light: Daylight; haze: Haze },
): CloudBuffer {
  if (weather.empty) {
    const { image } = frame.device.keep(blanks);
    return { kind: 'cloud buffer', color: image, depths: image };
  }
  const { tier, commands, index, preExposure } = frame;
  const state = frame.view.keep(create);
  const { size, traced, history, parts, splits, data, last } = state;
  const drifted: Vec2 = last ? [weather.drift[0] - last.drift[0], weather.drift[1] - last.drift[1]] : [0, 0];
  const follows = !frame.cut && last?.index === index - 1 && weather.odometer - last.odometer < LARGEST_STEP;
  const age = (state.age = follows ? state.age + 1 : 0);
  const { forward, tanHalf } = frame.camera;
  // A resting block leans on its last ray, which must have this pre-exposure, and lie within two blocks of its place.
  const rests = follows && last.preExposure === preExposure;
  const turn = last ? (vec3.distance(forward, last.forward) * size[1]) / (2 * tanHalf[1]) : 0;
  state.last = { index, drift: weather.drift, odometer: weather.odometer, forward, preExposure };

  const block = tier.cloudBlock;
  const [columns, rows] = traced.color.size;
  const shifts = rests ? clamp(Math.floor((2 * block) / turn) + 1, 1, tier.cloudShifts) : 1;
  const visit = VISITS[block][age % (block * block)];
  // These spread a pixel's visits evenly over the jitter, whether it has one in every round or in every third.
  const round = Math.floor(age / (block * block));
  const phase = [fract(0.793989 * round), fract(0.528595 * round)];
  data.write({
    quality: tier.cloudMarch,
    rays: tier.cloudRays,
    size: [size[0], size[1]],
    blocks: [columns, rows],
    offset: [visit % block, Math.floor(visit / block)],
    drifted,
    block,
    phase,
    parts,
    follows: Number(follows),
    shifts,
    // They move on after each round, so that each comes to every pixel.
    shift: ((age % (block * block)) + round) % shifts,
  });
  const [previous, next] = [history[index % 2], history[1 - (index % 2)]];
  const rays = {
    previous_ages: previous?.ages.view ?? frame.device.keep(blanks).image,
    previous_splits: splits[index % 2],
    splits: splits[1 - (index % 2)],
    data: data.buffer,
    scattering_table: air.scattering,
    haze: haze.volume,
    color: traced.color.view,
    depths: traced.depths.view,
  };
  // Tiles are 8 × 8.
  commands.dispatch(
    'clouds',
    trace.shader,
    [columns / shifts, 8 * parts, shifts * Math.ceil(rows / 8)],
    rays,
    light.group,
    weather.group,
  );
  if (state.direct) return state.direct;

  commands.dispatch('clouds', resolve.shader, [columns, rows], {
    data: data.buffer,
    traced_color: rays.color,
    traced_depths: rays.depths,
    previous_color: previous.color.view,
    previous_depths: previous.depths.view,
    previous_ages: previous.ages.view,
    ages: next.ages.view,
    color: next.color.view,
    depths: next.depths.view,
  });
  return { kind: 'cloud buffer', color: next.color.view, depths: next.depths.view };
}
