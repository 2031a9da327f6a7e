/** Describes a cloud layer to the shaders: where the camera is in each of its drifting textures. */
import { fract, mix, random, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import { BILLOW_TILE } from '../../shaders/generated/clouds/cells.ts';
import * as density from '../../shaders/generated/clouds/density.ts';
import type { FieldData } from '../../shaders/generated/clouds/field.ts';
import * as weather from '../../shaders/generated/clouds/weather.ts';
import type { Frame } from '../contracts/frame.ts';
import type { CloudLayerSnapshot, WeatherCell } from '../contracts/scene.ts';
import { ofType } from './type.ts';

/** Metres a second at which each noise rises through the layer. It makes clouds boil as they drift. */
const RISE = { first: 1.1, second: 1.4, detail: 1.7, fine: 2 };
/** Keeps the clouds' random numbers apart from the waves'. */
const CLOUD_STREAM = 7;
/** How many times as long as wide the fibres of a cirrus are. */
const FIBRE_STRETCH = 4;
/** A fibrous layer with less optical depth than this is drawn as a sheet. */
const SHEER_DEPTH = 3;

/** Metres a second at which a cloud's outline changes. */
export const EVOLUTION_SPEED = RISE.second;

/** The altitude above which a layer has no cloud: the top of its type's profile, or of a storm. */
export function ceilingOf({ type, base, top }: CloudLayerSnapshot, storms: readonly WeatherCell[] = []): number {
  return Math.max(mix(base, top, ofType('top', type)), ...storms.map((storm) => storm.top));
}

/** The share of the sky's light that a layer stops, by a rough optical depth of its clouds. */
export function coverOf(layer: CloudLayerSnapshot): number {
  return layer.coverage * (1 - Math.exp(-0.15 * layer.density * (ceilingOf(layer) - layer.base)));
}

function turned([x, z]: Vec2): Vec2 {
  return [weather.TURN_COS * x - weather.TURN_SIN * z, weather.TURN_SIN * x + weather.TURN_COS * z];
}

type Layer = FieldData['layers'][number];

export function describeCell(
  { camera }: Frame,
  cell: WeatherCell,
  lowest: CloudLayerSnapshot,
): FieldData['cells'][number] {
  const { radius, strength } = cell;
  const tall = Math.max((cell.top - lowest.base) * strength, 1);
  return {
    centre: [cell.x - camera.position[0], cell.z - camera.position[2]],
    radius,
    strength,
    tall,
    girth: Math.sqrt(Math.abs(strength)),
    // A small storm has steeper walls, or billows would leave nothing of it.
    slopes: [Math.max(radius / lowest.featureSize, 5), 2 * Math.max(tall / lowest.featureSize, 5)],
  };
}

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
  const rising = (at: Vec2, tile: number, rise: number, [x, z] = eye): Vec3 => [
    ...place(at, tile),
    fract((density.TILT_X * x + density.TILT_Z * z - (rise * time) / size) / tile),
  ];
  const { type } = layer;
  const [bottom, thinning] = [ofType('bottom', type), ofType('thinning', type)];
  const [up, down] = [1 / (ofType('whole', type) - bottom), 1 / (ofType('top', type) - thinning)];
  return {
    ceiling: among.ceiling,
    calm_ceiling: ceilingOf(layer),
    sheer: Number(layer.fibre > 0 && layer.density * (among.ceiling - layer.base) < SHEER_DEPTH),
    open_sky: among.open_sky,
    cells: among.cells,
    base: layer.base,
    per_height: 1 / (layer.top - layer.base),
    ramps: [up, down, -bottom * up, -thinning * down],
    relief: [ofType('largeRelief', type), ofType('smallRelief', type) + 0.3 * layer.fibre],
    taper: ofType('taper', type),
    heaped: ofType('heaped', type),
    frequency: [1 / (size * stretch), 1 / size],
    extinction: layer.density,
    feature_size: size,
    fibre: layer.fibre,
    precipitation: layer.precipitation,
    weather_offsets: [...place(eye, weather.LARGE_WEATHER_TILE), ...place(turned(eye), weather.SMALL_WEATHER_TILE)],
    strand_offsets: [...place(even, density.STRAND_TILE), ...place(turned(even), density.FINE_STRAND_TILE)],
    billow_offset: rising(even, BILLOW_TILE, RISE.first, [0, 0]),
    first_offset: rising(eye, density.FIRST_TILE, RISE.first),
    second_offset: rising(turned(eye), density.SECOND_TILE, RISE.second),
    detail_offset: rising(eye, density.DETAIL_TILE, RISE.detail),
    fine_offset: rising(turned(eye), density.FINE_TILE, RISE.fine),
  };
}
