/** Describes a cloud layer to the shaders: where the camera is in each of its drifting textures. */
import { fract, mix, random, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import * as density from '../../shaders/generated/clouds/density.ts';
import type { FieldData } from '../../shaders/generated/clouds/field.ts';
import * as weather from '../../shaders/generated/clouds/weather.ts';
import type { Frame } from '../contracts/frame.ts';
import type { CloudLayerSnapshot, WeatherCell } from '../contracts/scene.ts';

/** Metres a second at which each noise rises through the layer. It makes clouds boil as they drift. */
const RISE = { first: 0.5, second: 1, detail: 1.5, fine: 2 };
/** Keeps the clouds' random numbers apart from the waves'. */
const CLOUD_STREAM = 4;
/** How many times as long as wide the fibres of a cirrus are. */
const FIBRE_STRETCH = 9;

/** Metres a second at which a cloud's outline changes. */
export const EVOLUTION_SPEED = RISE.second;

/** How many times its usual height a storm makes a layer, above the storm's foot. */
export function growthOf({ base, top }: CloudLayerSnapshot, storm: WeatherCell): number {
  return Math.max(((storm.top - base) / (top - base) - weather.STORM_FOOT) / (1 - weather.STORM_FOOT), 1);
}

/** The altitude above which a layer has no cloud: the top of the profile for the tallest type that it holds. */
export function ceilingOf({ type, base, top }: CloudLayerSnapshot, storms: readonly WeatherCell[] = []): number {
  if (storms.length > 0) return Math.max(top, ...storms.map((storm) => storm.top));
  const tallest = type + 0.5 * type * (1 - type);
  const { STRATUS_TOP, STRATOCUMULUS_TOP, CUMULUS_TOP } = weather;
  const share =
    tallest < 0.5
      ? mix(STRATUS_TOP, STRATOCUMULUS_TOP, 2 * tallest)
      : mix(STRATOCUMULUS_TOP, CUMULUS_TOP, 2 * tallest - 1);
  return mix(base, top, share);
}

/** The share of the sky's light that a layer stops, by a rough optical depth of its clouds. */
export function coverOf(layer: CloudLayerSnapshot): number {
  return layer.coverage * (1 - Math.exp(-0.15 * layer.density * (ceilingOf(layer) - layer.base)));
}

function turned([x, z]: Vec2): Vec2 {
  return [weather.TURN_COS * x - weather.TURN_SIN * z, weather.TURN_SIN * x + weather.TURN_COS * z];
}

type Layer = FieldData['layers'][number];

export function describeLayer(
  { camera, time, seed }: Frame,
  layer: CloudLayerSnapshot,
  among: Pick<Layer, 'ceiling' | 'open_sky' | 'cells'>,
): Layer {
  const size = layer.featureSize;
  const stretch = mix(1, FIBRE_STRETCH, layer.fibre);
  const even: Vec2 = [(camera.position[0] - layer.drift[0]) / size, (camera.position[2] - layer.drift[1]) / size];
  const eye: Vec2 = [even[0] / stretch, even[1]];
  let draws = -64 * layer.variant;
  const place = ([x, z]: Vec2, tile: number): Vec2 => [
    fract(x / tile + random(seed + CLOUD_STREAM, --draws)),
    fract(z / tile + random(seed + CLOUD_STREAM, --draws)),
  ];
  const rising = (at: Vec2, tile: number, rise: number): Vec3 => [
    ...place(at, tile),
    fract((-rise * time) / (size * tile)),
  ];
  return {
    ceiling: among.ceiling,
    open_sky: among.open_sky,
    cells: among.cells,
    base: layer.base,
    thickness: layer.top - layer.base,
    kind: layer.type,
    frequency: [1 / (size * stretch), 1 / size],
    extinction: layer.density,
    feature_size: size,
    fibre: layer.fibre,
    precipitation: layer.precipitation,
    weather_offsets: [...place(eye, weather.LARGE_WEATHER_TILE), ...place(turned(eye), weather.SMALL_WEATHER_TILE)],
    warp_offsets: [
      ...place(even, weather.WARP_TILE),
      ...place(turned(even), density.SECOND_TILE * density.SECOND_WARP),
    ],
    first_offset: rising(eye, density.FIRST_TILE, RISE.first),
    second_offset: rising(turned(eye), density.SECOND_TILE, RISE.second),
    detail_offset: rising(eye, density.DETAIL_TILE, RISE.detail),
    fine_offset: rising(turned(eye), density.FINE_TILE, RISE.fine),
  };
}
