/** Places sun, moon and stars. */
import { quat } from 'gl-matrix';
import { getMoonIllumination, getMoonPosition, getPosition } from 'suncalc';
import { DEGREE } from '../../engine/physics/constants.ts';
import { clamp, skyDirection, smoothstep, type Quat } from '../../engine/physics/maths.ts';
import type { Luminary, SkySnapshot } from '../contracts/scene.ts';
import type { Stores } from './stores.ts';

/** Lux above the air. */
const SUN_ILLUMINANCE = 133_000;
const FULL_MOON_ILLUMINANCE = 0.32;
const MEAN_MOON_DISTANCE_KM = 384_400;
const NO_LIGHT: Luminary = { direction: [0, -1, 0], illuminance: 0 };
/** The range of a JavaScript date, in ms. */
const LAST_DATE = 8.64e15;

function moonAt(date: Date, latitude: number, longitude: number): Luminary {
  const { altitude, azimuth, distance } = getMoonPosition(date, latitude, longitude);
  const phaseAngle = Math.acos(2 * getMoonIllumination(date).fraction - 1) / DEGREE;
  // Allen's phase law: a half moon gives a tenth of the light of a full one.
  const magnitudes = 0.026 * phaseAngle + 4e-9 * phaseAngle ** 4;
  return {
    direction: skyDirection(altitude, azimuth),
    illuminance: FULL_MOON_ILLUMINANCE * 10 ** (-0.4 * magnitudes) * (MEAN_MOON_DISTANCE_KM / distance) ** 2,
  };
}

/** Tips the celestial pole up to +Y, then undoes the Earth's turn by the local sidereal angle. */
function starRotation(utc: number, latitude: number, longitude: number): Quat {
  const days = (utc - Date.UTC(2000, 0, 1, 12)) / 86_400_000;
  const sidereal = (280.46 + 360.98564737 * days + longitude) % 360;
  const rotation: [number, number, number, number] = [0, 0, 0, 1];
  quat.rotateX(rotation, quat.rotateY(rotation, rotation, sidereal * DEGREE), (90 - latitude) * DEGREE);
  return rotation;
}

export function placeSky({ Sun, Daytime, Atmosphere }: Stores, time: number): SkySnapshot {
  const [clock] = Daytime.valid((entity) =>
    Sun.has(entity) ? undefined : `The Daytime of entity ${entity} has no effect: it must be on the Sun's entity.`,
  );
  const running = clock !== undefined;
  const { latitude, longitude, utc, rate } = running ? Daytime.read(clock) : { ...Daytime.defaults, rate: 0 };
  const now = clamp(utc + 1000 * rate * time, -LAST_DATE, LAST_DATE);
  let moon = NO_LIGHT;
  if (running) {
    const { altitude, azimuth } = getPosition(new Date(now), latitude, longitude);
    Sun.put(clock, { elevation: clamp(altitude, -90, 90), azimuth });
    moon = moonAt(new Date(now), latitude, longitude);
  }
  const angles = Sun.single();
  const sun = angles
    ? { direction: skyDirection(angles.elevation, angles.azimuth), illuminance: SUN_ILLUMINANCE }
    : NO_LIGHT;
  // By −6° the sun has left the highest clouds, and the moon can fade in under the twilight.
  const night = angles ? smoothstep(6, 8, -angles.elevation) : 1;
  return {
    sun,
    moon,
    key: night > 0 ? { ...moon, illuminance: moon.illuminance * night } : sun,
    stars: starRotation(now, latitude, longitude),
    ...(Atmosphere.single() ?? Atmosphere.defaults),
  };
}
