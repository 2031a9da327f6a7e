/** Starts the picture with all that shows no surface: sky, sun, moon, stars and clouds. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import { EARTH_RADIUS } from '../../engine/physics/constants.ts';
import { BackgroundData, shader } from '../../shaders/generated/sky/background.ts';
import { LEAST_ALTITUDE } from '../../shaders/generated/sky/medium.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Air, Daylight, Radiance } from '../contracts/outputs.ts';
import { veilResources, type Surroundings } from '../contracts/veil.ts';

/** Above this altitude the sky is dark enough for stars by day. */
const DARK_SKY_ALTITUDE = 40_000;

function create(view: ViewScope): { image: Texture; data: Uniform<BackgroundData> } {
  return { image: view.texture('radiance', view.settings.size), data: view.uniform(BackgroundData) };
}

export function sky(frame: Frame, inputs: Surroundings & { air: Air; light: Daylight }): Radiance {
  const { image, data } = frame.view.keep(create);
  const { sun, stars } = inputs.air.sky;
  const altitude = Math.max(frame.camera.position[1], LEAST_ALTITUDE);
  const starry = sun.direction[1] < 0 || altitude > DARK_SKY_ALTITUDE;
  const surfaces = !inputs.opaque.empty || inputs.water.drawn.length > 0;
  data.write({
    star_rotation: stars,
    starry: Number(starry),
    surfaces: Number(surfaces),
    uneven: Number(inputs.light.uneven),
    horizon: -Math.sqrt(altitude * (2 * EARTH_RADIUS + altitude)) / (EARTH_RADIUS + altitude),
    rows: frame.tier.skyView[1],
  });
  const resources = { data: data.buffer, sky_view: inputs.air.skyView, output: image.view, ...veilResources(inputs) };
  frame.commands.dispatch('sky', shader, frame.size, resources, inputs.light.group);
  return { kind: 'radiance', image };
}
