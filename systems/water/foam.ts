/** The foam that whitecaps leave behind. Its maps are redrawn at each tick of the game's time. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import { FOAM_RATIO, FOAM_TICK, FOAM_WIDTH } from '../../shaders/generated/water/foam.ts';
import { FoamCascade, shader } from '../../shaders/generated/water/foam_map.ts';
import { FoamPlace } from '../../shaders/generated/water/shade.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Foam, WaveField } from '../contracts/outputs.ts';

/** The share of the sea that must be white before its trails are worth drawing. */
const LEAST_COVER = 0.001;
/** The share of a cascade's width by which the camera may stray from its centre. */
const SLACK = 0.05;

interface Cascade {
  readonly width: number;
  readonly data: Uniform<FoamCascade>;
  centre: Vec2;
  tick: number;
  /** The sea that it was drawn for. */
  seed?: number;
  waveHeight?: number;
}

function create(scope: MapScope): { map: Texture; cascades: Cascade[]; place: Uniform<FoamPlace> } {
  const texels = scope.tier.foamTexels;
  return {
    map: scope.texture('foam', [texels, texels, 2], { format: 'rgba8unorm', view: '2d-array' }),
    cascades: [1, FOAM_RATIO].map((ratio) => ({
      width: FOAM_WIDTH * ratio,
      data: scope.uniform(FoamCascade),
      centre: [0, 0],
      tick: NaN,
    })),
    place: scope.uniform(FoamPlace),
  };
}

export function lingeringFoam(frame: Frame, { waves }: { waves: WaveField }): Foam {
  const water = waves.bodies[0]?.water;
  if (!water || water.whitecapCover < LEAST_COVER) {
    const { layers, buffer } = frame.device.keep(blanks);
    return { kind: 'foam', map: layers, place: buffer };
  }
  const { map, cascades, place } = frame.maps.keep(create);
  // The maps ride on the current, with the waves.
  const [x, z] = [frame.camera.position[0] - water.carried[0], frame.camera.position[2] - water.carried[1]];
  const [texels] = map.size;
  const tick = Math.floor(frame.time / FOAM_TICK);
  const { seed } = frame;
  const { waveHeight } = water;
  cascades.forEach((cascade, i) => {
    const { width, data } = cascade;
    const strayed = Math.max(Math.abs(cascade.centre[0] - x), Math.abs(cascade.centre[1] - z)) > SLACK * width;
    // With the clock paused, no tick will bring it up to date.
    const edited = frame.elapsed === 0 && (cascade.seed !== seed || cascade.waveHeight !== waveHeight);
    if (cascade.tick === tick && !strayed && !edited && !frame.cut) return;
    const snap = (value: number): number => (Math.round((value * texels) / width) * width) / texels;
    Object.assign(cascade, { tick, seed, waveHeight, centre: [snap(x), snap(z)] });
    data.write({ centre: [cascade.centre[0] - x, cascade.centre[1] - z], width, cascade: i });
    frame.commands.dispatch(
      'water foam',
      shader,
      [texels, texels],
      { data: data.buffer, output: map.view },
      waves.group,
    );
  });
  place.write({ centres: cascades.flatMap(({ centre }) => [centre[0] - x, centre[1] - z]) });
  return { kind: 'foam', map: map.view, place: place.buffer };
}

/** The foam under the names that shaders give it. Only the first water has trails. */
export function foamOn(frame: Frame, foam: Foam, first: boolean): { foam_map: GPUTextureView; foam_place: GPUBuffer } {
  return { foam_map: first ? foam.map : frame.device.keep(blanks).layers, foam_place: foam.place };
}
