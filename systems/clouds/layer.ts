/** Describes a cloud layer to the shaders: where the camera is in each of its drifting textures. */
import { fract, mix, random, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import * as density from '../../shaders/generated/clouds/density.ts';
import type { FieldData } from '../../shaders/generated/clouds/field.ts';
import type { Frame } from '../contracts/frame.ts';
import type { CloudLayerSnapshot } from '../contracts/scene.ts';

/** Metres a second at which each noise rises through the layer. It makes clouds boil as they drift. */
const RISE = { first: 0.5, second: 1, detail: 1.5, fine: 2 };

/** Metres a second at which that moves a cloud's outline. */
export const EVOLUTION_SPEED = RISE.second;

/** The altitude above which a layer has no cloud: the top of the profile for the tallest type that it holds. */
export function ceilingOf({ type, base, top }: CloudLayerSnapshot): number {
  const tallest = type + 0.5 * type * (1 - type);
  const { STRATUS_TOP, STRATOCUMULUS_TOP, CUMULUS_TOP } = density;
  const share =
    tallest < 0.5
      ? mix(STRATUS_TOP, STRATOCUMULUS_TOP, 2 * tallest)
      : mix(STRATOCUMULUS_TOP, CUMULUS_TOP, 2 * tallest - 1);
  return mix(base, top, share);
}

/** The share of the sky's light that a layer stops, by a rough optical depth of its clouds. */
export function coverOf(layer: CloudLayerSnapshot): number {
  return layer.coverage * (1 - Math.exp(-0.3 * layer.density * (ceilingOf(layer) - layer.base)));
}

export function describeLayer(
  { camera, time, seed }: Frame,
  layer: CloudLayerSnapshot,
  openSky: number,
): FieldData['layers'][number] {
  const size = layer.featureSize;
  const plain: Vec2 = [(camera.position[0] - layer.drift[0]) / size, (camera.position[2] - layer.drift[1]) / size];
  const { TURN_COS, TURN_SIN } = density;
  const turned: Vec2 = [TURN_COS * plain[0] - TURN_SIN * plain[1], TURN_SIN * plain[0] + TURN_COS * plain[1]];
  let draws = 64 * layer.variant;
  const place = ([x, z]: Vec2, tile: number): Vec2 => [
    fract(x / tile + random(seed, --draws)),
    fract(z / tile + random(seed, --draws)),
  ];
  const rising = (at: Vec2, tile: number, rise: number): Vec3 => [
    ...place(at, tile),
    fract((-rise * time) / (size * tile)),
  ];
  return {
    base: layer.base,
    thickness: layer.top - layer.base,
    ceiling: ceilingOf(layer),
    kind: layer.type,
    extinction: layer.density,
    feature_size: size,
    open_sky: openSky,
    weather_offsets: [...place(plain, density.LARGE_WEATHER_TILE), ...place(turned, density.SMALL_WEATHER_TILE)],
    warp_offsets: [
      ...place(plain, density.FIRST_TILE * density.FIRST_WARP),
      ...place(turned, density.SECOND_TILE * density.SECOND_WARP),
    ],
    first_offset: rising(plain, density.FIRST_TILE, RISE.first),
    second_offset: rising(turned, density.SECOND_TILE, RISE.second),
    detail_offset: rising(plain, density.DETAIL_TILE, RISE.detail),
    fine_offset: rising(turned, density.FINE_TILE, RISE.fine),
  };
}
