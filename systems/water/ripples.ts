/** Places each reading of the generated normal map: turned, scaled, and sliding with the wind. */
import { TAU } from '../../engine/physics/constants.ts';
import { fract, smoothstep, type Vec2 } from '../../engine/physics/maths.ts';
import type { SeaData } from '../../shaders/generated/water/field.ts';
import { STREAK_STRETCH } from '../../shaders/generated/water/foam.ts';
import type { WaterSnapshot } from '../contracts/scene.ts';

/** A tile in metres, a turn in radians, and a speed as a share of the wind's. */
const LAYERS = [
  { tile: 5.9, turn: 0.4, speed: 0.09, veer: 0.4, stretch: 1 },
  { tile: 8, turn: 1.9, speed: 0.1, veer: -0.5, stretch: 1 },
  { tile: 1.7, turn: 2.7, speed: 0.05, veer: 0.1, stretch: 1 },
  { tile: 19, turn: 0.2, speed: 0.03, veer: 0, stretch: 1 },
  { tile: 1024, turn: 1.2, speed: 0.04, veer: 0.2, stretch: 1 },
];
/** Streaks lie along this many fixed headings, and fade from one to the next: a turning texture would swim. */
const HEADINGS = 24;

/** `eye` is the camera's place on the water, which a current carries along. */
export function rippleLayers(
  eye: Vec2,
  { windRun, downwind, whitecapCover }: WaterSnapshot,
): Pick<SeaData, 'layers' | 'streaks'> {
  const heading = (Math.atan2(downwind[1], downwind[0]) / TAU) * HEADINGS;
  const streaks = [0, 1].map((next) => {
    const turn = ((Math.floor(heading) + next) / HEADINGS) * TAU;
    return { tile: 61, turn, speed: 0.03, veer: 0, stretch: STREAK_STRETCH };
  });
  const layers = [...LAYERS, ...streaks].map(({ tile, turn, speed, veer, stretch }) => {
    const x = eye[0] - speed * (windRun[0] - veer * windRun[1]);
    const z = eye[1] - speed * (windRun[1] + veer * windRun[0]);
    const [cos, sin] = [Math.cos(turn) / tile, Math.sin(turn) / tile];
    return { axis: [cos, sin], offset: [fract((x * cos + z * sin) / stretch), fract(z * cos - x * sin)] };
  });
  // From force 7 up.
  const strength = 0.7 * smoothstep(0.02, 0.2, whitecapCover);
  return { layers, streaks: [strength * (1 - fract(heading)), strength * fract(heading)] };
}
