/** A view, and the address that restores it. */
import { TidelightError, tiers, weatherPresets, type Quality, type WeatherPreset } from 'tidelight';
import { sceneNamed } from '../scenes/index.ts';

/** x, y and z in metres, then the heading and the pitch in degrees. */
export type Pose = readonly [number, number, number, number, number];

/** What is left out is as the scene has it. */
export interface View {
  scene: string;
  quality: Quality;
  /** Milliseconds, or 0 for none. */
  budget: number;
  hour?: number;
  weather?: WeatherPreset;
  camera?: Pose;
  /** The scene's clock, which places the waves and clouds. */
  time?: number;
}

const DEFAULTS: View = { scene: 'ocean', quality: 'high', budget: 33 };

const among = (known: object) => (text: string) => (Object.hasOwn(known, text) ? text : undefined);
const between = (least: number, most: number) => (text: string) =>
  text.trim() && +text >= least && +text <= most ? +text : undefined;

/** Each gives nothing for a bad value. */
const READERS: Record<keyof View, (text: string) => unknown> = {
  scene: (text) => sceneNamed(text) && text,
  quality: among(tiers),
  budget: (text) => (text === '0' ? 0 : between(1, 1000)(text)),
  hour: between(0, 24),
  weather: among(weatherPresets),
  camera(text) {
    const pose = text.split(',').map(between(-1e9, 1e9));
    return pose.length === 5 && !pose.includes(undefined) ? pose : undefined;
  },
  time: between(0, 1e7),
};

/** A bad value is reported, and the rest of the link still holds. */
export function readLink(search: string, report: (error: unknown) => void): View {
  const view = { ...DEFAULTS };
  for (const [key, text] of new URLSearchParams(search)) {
    if (!Object.hasOwn(READERS, key)) continue;
    try {
      const value = READERS[key as keyof View](text);
      if (value === undefined) throw new TidelightError(`The link's ${key} cannot be "${text}", so it is left out.`);
      Object.assign(view, { [key]: value });
    } catch (error) {
      report(error);
    }
  }
  return view;
}

export function writeLink(view: View): string {
  const short = (value: unknown): string => String(typeof value === 'number' ? +value.toFixed(2) : value);
  const pairs = Object.entries(view).filter(([, value]) => value !== undefined);
  return `?${pairs.map(([key, value]) => `${key}=${[value].flat().map(short).join()}`).join('&')}`;
}
