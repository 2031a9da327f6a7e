/**
 * The cloud shadow, as nested maps around the camera. A map is fixed to the clouds and snapped to its texels, so it
 * slides with the wind and the sun at no cost. It is redrawn when the clouds in it have changed enough to show: the
 * most overdue one in each frame, and at once after a jump.
 */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { clamp, mix, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import { STRIDE } from '../../shaders/generated/clouds/column.ts';
import { CascadeData, shader } from '../../shaders/generated/clouds/shadow.ts';
import { CASCADE_RATIO, CASCADES, FIRST_WIDTH, USED_RADIUS } from '../../shaders/generated/clouds/shadow_map.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { CloudField, CloudShadow } from '../contracts/outputs.ts';
import type { Luminary, Scene } from '../contracts/scene.ts';

/** Lower than this, the light's rays are drawn as if at this elevation: they would never come down. */
const LOWEST_SINE = Math.sin(1.5 * DEGREE);
/** Texels of error at which a map is due to be redrawn, and at which it cannot wait its turn. */
const [DUE, OVERDUE] = [0.03, 0.5];
/** Steps through a layer that each frame pays for. A map that takes more is followed by a pause. */
const STEPS_A_FRAME = 4;
/** The sun's width in radians, by which a shadow blurs with distance. */
const PENUMBRA = 0.0093;

interface Cascade {
  readonly width: number;
  readonly data: Uniform<CascadeData>;
  /** The centre, in the frame that moves with the clouds; and the shear and odometer when it was drawn. */
  centre: Vec2;
  shear: Vec2;
  odometer: number;
}

function create(scope: MapScope): { map: Texture; cascades: Cascade[]; pause: number } {
  const texels = scope.tier.shadowTexels;
  return {
    pause: 0,
    map: scope.texture('cloud shadow', [texels, texels, CASCADES], { view: '2d-array' }),
    cascades: Array.from({ length: CASCADES }, (_, i) => ({
      width: FIRST_WIDTH * CASCADE_RATIO ** i,
      data: scope.uniform(CascadeData),
      centre: [0, 0],
      shear: [0, 0],
      odometer: -Infinity,
    })),
  };
}

function raised([x, y, z]: Vec3): Vec3 {
  if (y >= LOWEST_SINE) return [x, y, z];
  const scale = Math.sqrt((1 - LOWEST_SINE ** 2) / (x * x + z * z));
  return [x * scale, LOWEST_SINE, z * scale];
}

export function cloudShadows(
  frame: Frame,
  inputs: { weather: CloudField; sun: Luminary; settings: Scene['cloudShadow'] },
): CloudShadow {
  const { weather, sun, settings } = inputs;
  const { cover, base, top, drift, odometer } = weather;
  // Ground must not outshine the storm cloud that lights it.
  const floor = settings.floor * (1 - 0.9 * weather.storminess);
  if (weather.empty || !settings.enabled || sun.illuminance === 0 || sun.direction[1] < -0.2) {
    const data = { centres_x: [0, 0, 0, 0], centres_z: [0, 0, 0, 0], shear: [0, 0], base, top, cover, ceiling: -1e30 };
    return { kind: 'cloud shadow', map: frame.device.keep(blanks).layers, data, floor };
  }

  const { tier, camera } = frame;
  const state = frame.maps.keep(create);
  const { map, cascades } = state;
  const direction = raised(sun.direction);
  const shear: Vec2 = [direction[0] / direction[1], direction[2] / direction[1]];
  // The cloud that shades the ground under the camera, at the altitude where most of it lies.
  const altitude = Math.min(mix(base, top, 0.3), base + 1000);
  const eye: Vec2 = [
    camera.position[0] - drift[0] + shear[0] * altitude,
    camera.position[2] - drift[1] + shear[1] * altitude,
  ];

  const errors = cascades.map((cascade) => {
    const strayed = Math.max(Math.abs(cascade.centre[0] - eye[0]), Math.abs(cascade.centre[1] - eye[1]));
    if (!tier.temporal || strayed > (0.49 - USED_RADIUS) * cascade.width) return Infinity;
    const leaned = Math.hypot(shear[0] - cascade.shear[0], shear[1] - cascade.shear[1]) * (altitude - base);
    const blur = Math.max(cascade.width / tier.shadowTexels, (PENUMBRA * base) / direction[1]);
    return (odometer - cascade.odometer + leaned) / blur;
  });
  const worst = --state.pause > 0 ? -1 : errors.indexOf(Math.max(...errors));
  cascades.forEach((cascade, i) => {
    if (errors[i] < (i === worst ? DUE : OVERDUE)) return;
    state.pause = clamp((top - base) / direction[1] / STRIDE, ...tier.shadowSteps) / STEPS_A_FRAME;
    const { width, data } = cascade;
    const texel = width / tier.shadowTexels;
    const centre: Vec2 = [texel * Math.round(eye[0] / texel), texel * Math.round(eye[1] / texel)];
    Object.assign(cascade, { centre, shear, odometer });
    data.write({
      direction,
      cascade: i,
      centre: [centre[0] - eye[0], centre[1] - eye[1]],
      width,
      steps: tier.shadowSteps,
    });
    frame.commands.dispatch(
      'cloud shadow',
      shader,
      [tier.shadowTexels, tier.shadowTexels],
      { data: data.buffer, output: map.view },
      weather.group,
    );
  });

  const centres = (axis: number): number[] => cascades.map(({ centre }) => centre[axis] - eye[axis]);
  const data = { centres_x: centres(0), centres_z: centres(1), shear, base, top, cover, ceiling: top };
  return { kind: 'cloud shadow', map: map.view, data, floor };
}
