/** The sea under each kind of sky. These only place things: the look comes from the defaults. */
import { beaufort, type WeatherPreset } from 'tidelight';
import { facing, spawn, type DemoScene, type Parts } from './scene.ts';

function seascape(
  about: string,
  [y, heading, pitch, x = 0, z = 0]: readonly number[],
  entities: readonly Parts[],
  weather?: WeatherPreset,
): DemoScene {
  return {
    about,
    build(env) {
      spawn(env, { Camera: {}, Transform: { x, y, z, ...facing(heading, pitch) } });
      for (const parts of [{ Water: {} }, ...entities]) spawn(env, parts);
      if (weather) env.setWeather(weather);
    },
  };
}

const sun = (elevation: number, azimuth: number): Parts => ({ Sun: { elevation, azimuth } });
const wind = (speed: number): Parts => ({ Wind: { speed } });
const cumulus = (coverage: number): Parts => ({ CloudLayer: { coverage } });
const haze = (amount: number): Parts => ({ Atmosphere: { haze: amount } });
const cirrus: Parts = {
  CloudLayer: { coverage: 0.3, type: 0, base: 8000, top: 10_000, density: 0.00012, fibre: 1 },
};

export const skies: Readonly<Record<string, DemoScene>> = {
  noon: seascape('Fair-weather cumulus under a high sun', [6, 0, 14], [sun(55, 110)], 'fair'),
  sunset: seascape(
    'A low sun under cumulus and cirrus',
    [4, 0, 9],
    [sun(3.3, 351), wind(3), cumulus(0.11), cirrus, haze(0.5)],
  ),
  overcast: seascape('A closed deck of stratocumulus', [8, 0, 10], [sun(35, 20)], 'overcast'),
  storm: seascape(
    'A storm cell, with shafts of rain and light',
    [8, 0, 12],
    [sun(18, 32), wind(14), cumulus(0.35), { Storm: { radius: 7000 }, Transform: { x: -2000, z: -9000 } }],
  ),
  'above-clouds': seascape(
    'A deck of cloud from above, in a low sun',
    [4000, 0, -12],
    [sun(12, 55), wind(8), cumulus(0.7)],
  ),
  'inside-cloud': seascape(
    'From the edge of a cloud, towards the horizon',
    [1540, 200, 0, -880, 2910],
    [sun(35, 100), wind(8), cumulus(0.3)],
  ),
  dawn: seascape(
    'A glassy swell before sunrise',
    [2, 90, 5],
    [sun(-1.4, 80), wind(0.55), { Swell: { height: 0.22, period: 5, heading: 250 } }, cirrus],
  ),
  'high-sea': seascape(
    'The sea from 2 km up, with cloud shadows',
    [2000, 20, -19, 4000],
    [sun(43, 354), wind(8), { Swell: { heading: 120, spread: 25 } }, cumulus(0.16), haze(0.5)],
  ),
  glitter: seascape(
    "Force 4, into the sun's glitter",
    [4, 0, -13],
    [sun(31, 8), { Wind: { speed: beaufort(4), heading: 150 } }, cumulus(0.08)],
  ),
  gale: seascape(
    'Force 9, with whitecaps and the foam that they leave',
    [8, 0, -6],
    [
      sun(28, 70),
      { Wind: { speed: beaufort(9), heading: 200 } },
      { CloudLayer: { coverage: 0.55, type: 0.7 } },
      haze(2),
    ],
  ),
  moonlit: seascape(
    'A full moon, placed by Daytime',
    [6, 120, 14],
    [{ Sun: {}, Daytime: { utc: Date.UTC(2027, 8, 15, 20, 30) } }, wind(5), cumulus(0.2)],
  ),
};

export const clearSky: DemoScene = {
  about: 'A clear sky and nothing else',
  options: { antialias: false, effects: false },
  build(env) {
    spawn(env, { Camera: {}, Transform: { y: 10, ...facing(0, 20) } });
    spawn(env, sun(20, 340));
  },
};
