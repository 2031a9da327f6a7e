/** Weather presets, and the blends that lead to them. */
import { addEntity, type World } from 'bitecs';
import type { BlendField } from '../../components/blends.ts';
import type { Store } from '../../engine/ecs/store.ts';
import { checkNumber, TidelightError } from '../../engine/errors.ts';
import { mix, smoothstep } from '../../engine/physics/maths.ts';
import type { Stores } from './stores.ts';
import type { Winds } from './wind.ts';

// prettier-ignore
export const weatherPresets = {
  clear:    { coverage: 0,    type: 1,    base: 1200, top: 2600, density: 0.06, precipitation: 0,   haze: 0.8, floor: 0.3,  windSpeed: 3 },
  fair:     { coverage: 0.22, type: 1,    base: 1200, top: 2900, density: 0.06, precipitation: 0,   haze: 1,   floor: 0.3,  windSpeed: 5 },
  broken:   { coverage: 0.65, type: 0.8,  base: 1000, top: 3000, density: 0.06, precipitation: 0,   haze: 1.2, floor: 0.25, windSpeed: 8 },
  overcast: { coverage: 1,    type: 0.45, base: 700,  top: 2300, density: 0.05, precipitation: 0,   haze: 1.6, floor: 0.15, windSpeed: 9 },
  storm:    { coverage: 0.93, type: 1,    base: 500,  top: 5000, density: 0.11, precipitation: 0.5, haze: 2,   floor: 0.03, windSpeed: 19 },
} as const;

export type WeatherPreset = keyof typeof weatherPresets;

/** Seconds. */
const LONGEST_BLEND = 1e9;

interface Timing {
  readonly start: number;
  readonly duration: number;
}

/** The fields that a blend moves. */
function blended<Name extends string>(blend: Store<BlendField<Name>>): Name[] {
  return Object.keys(blend.schema.fields).flatMap((key) => (key.endsWith('From') ? [key.slice(0, -4) as Name] : []));
}

function begin<Name extends string>(
  target: Store<Name>,
  blend: Store<BlendField<NoInfer<Name>>>,
  entity: number,
  to: Partial<Record<Name, number>>,
  timing: Timing,
): void {
  const from = target.read(entity);
  // It is kept if it can be: a client that is sent only changes would lose the fields that stay the same.
  if (target.seniority(entity) > blend.seniority(entity)) blend.remove(entity);
  const ends = blended(blend).flatMap((name) => [
    [`${name}From`, from[name]],
    [`${name}To`, to[name] ?? from[name]],
  ]);
  blend.put(entity, { ...timing, applied: 0, ...Object.fromEntries(ends) });
}

/** Writes only while the blend moves, so that the game has its fields back as soon as it has ended. */
function apply<Name extends string>(target: Store<Name>, blend: Store<BlendField<NoInfer<Name>>>, time: number): void {
  for (const entity of blend.valid()) {
    // A blend goes with its target, even if another has been added in its place.
    if (!target.has(entity) || target.seniority(entity) > blend.seniority(entity)) {
      blend.remove(entity);
      continue;
    }
    const values = blend.read(entity);
    const { start, duration, applied } = values;
    const progress = time >= start + duration ? 1 : time <= start ? 0 : smoothstep(start, start + duration, time);
    if (progress === applied && Number.isInteger(progress)) continue;
    blend.component.applied[blend.slot(entity)] = progress;
    for (const name of blended(blend)) {
      const [from, to] = [values[`${name}From`], values[`${name}To`]];
      target.component[name][target.slot(entity)] = progress === 1 ? to : mix(from, to, progress);
    }
  }
}

/** The stores that a preset moves, each with its blend. A blend holds only some of its target's fields. */
function pairs(
  stores: Stores,
): Record<'layer' | 'air' | 'shadow', readonly [Store<string>, Store<BlendField<string>>]> {
  return {
    layer: [stores.CloudLayer, stores.CloudLayerBlend],
    air: [stores.Atmosphere, stores.AtmosphereBlend],
    shadow: [stores.CloudShadow, stores.CloudShadowBlend],
  } as never;
}

export function blendWeather(stores: Stores, time: number): void {
  for (const [target, blend] of Object.values(pairs(stores))) apply(target, blend, time);
}

/** The lowest layer that is no cirrus takes the preset's clouds, and any others fade out. What the world lacks is added. */
export function startWeather(
  world: World,
  stores: Stores,
  request: { preset: WeatherPreset; over: number; home: number; time: number; winds: Winds },
): void {
  const { preset, over, home, time, winds } = request;
  if (!Object.hasOwn(weatherPresets, preset)) {
    throw new TidelightError(
      `There is no weather "${preset}". The presets are ${Object.keys(weatherPresets).join(', ')}.`,
    );
  }
  checkNumber('over', over, 0, LONGEST_BLEND);
  const { windSpeed, ...to } = weatherPresets[preset];
  const { CloudLayer, Wind, AtmosphereBlend } = stores;
  // A game may ask in every frame for the change that is under way. No two presets have the same haze.
  const { hazeTo, start, duration } = AtmosphereBlend.single() ?? AtmosphereBlend.defaults;
  if (hazeTo === to.haze && duration === over && time >= start && time < start + over) return;
  const { layer, air, shadow } = pairs(stores);
  const timing = { start: time, duration: over };
  /** The entities whose component can be blended, after adding one if the world has none at all. */
  const holders = <Name extends string>(store: Store<Name>, initial: Partial<Record<Name, number>> = {}): number[] => {
    if (store.entities().length === 0) store.put(addEntity(world), initial);
    return [...store.valid()];
  };

  const { type, base, top, density } = to;
  const isLow = (entity: number): boolean => CloudLayer.read(entity).fibre === 0;
  if (!CloudLayer.entities().some(isLow) && CloudLayer.entities().length < CloudLayer.schema.limit!) {
    CloudLayer.put(addEntity(world), { coverage: 0, type, base, top, density });
  }
  const layers = CloudLayer.valid().toSorted((a, b) => CloudLayer.read(a).base - CloudLayer.read(b).base);
  for (const entity of layers) begin(...layer, entity, entity === layers.find(isLow) ? to : { coverage: 0 }, timing);
  for (const [target, blend] of [air, shadow])
    for (const entity of holders(target)) begin(target, blend, entity, to, timing);
  blendWeather(stores, time);

  // The wind has an approach of its own, which starts from the calm or the wind that blows now.
  const blowing = holders(Wind, { speed: 0 });
  winds.follow(home, time);
  for (const entity of blowing) Wind.put(entity, { speed: windSpeed });
  winds.follow(home, time, over);
}
