/** The time of day, as the hour of the sun's own clock. */
import { addEntity, getComponent, hasComponent, query, setComponent } from 'bitecs';
import type { Env } from 'tidelight';

const [HOUR, DAY] = [3_600_000, 86_400_000];
/** For a scene with no date: the sun is up from about six to six, and the moon is full. */
const DATE = { utc: Date.UTC(2027, 8, 15), longitude: 0 };

export function setHour({ world, components: { Sun, Daytime } }: Env, hour: number): void {
  const [sun = addEntity(world, Sun)] = query(world, [Sun]);
  const { utc, longitude } = hasComponent(world, sun, Daytime) ? getComponent(world, sun, Daytime) : DATE;
  const ahead = (longitude / 15) * HOUR;
  const midnight = Math.floor((utc + ahead) / DAY) * DAY - ahead;
  // Hour 24 stays just within its day, or each visit to the slider's end would move the date on.
  setComponent(world, sun, Daytime, { utc: midnight + Math.min(hour * HOUR, DAY - 1000), rate: 0 });
}

/** The hour at which that date's sun is about as high as this world's, and on the same side. */
export function likeliestHour({ scene }: Env): number {
  const [east, up] = scene.sky.sun.direction;
  const fromNoon = (Math.acos(Math.min(Math.max(up * Math.SQRT2, -1), 1)) * 12) / Math.PI;
  return 12 + (east > 0 ? -fromNoon : fromNoon);
}

export const clockText = (hour: number): string => new Date(Math.round(60 * hour) * 60_000).toISOString().slice(11, 16);
