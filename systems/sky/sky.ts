/** Starts the picture with all but the water: sky, sun, moon, stars and clouds, and the opaque surfaces behind their air. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import { EARTH_RADIUS } from '../../engine/physics/constants.ts';
import { BackgroundData, shader } from '../../shaders/generated/sky/background.ts';
import { LEAST_ALTITUDE } from '../../shaders/generated/sky/medium.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import type { Air, Daylight, Radiance, WaveField } from '../contracts/outputs.ts';
import { veilResources, type Surroundings } from '../contracts/veil.ts';
import { woven } from '../contracts/weave.ts';

/** Above this altitude the sky is dark enough for stars by day. */
const DARK_SKY_ALTITUDE = 40_000;

function create(view: ViewScope): { image: Texture; data: Uniform<BackgroundData> } {
  return { image: view.texture('radiance', view.settings.size), data: view.uniform(BackgroundData) };
}

export function sky(frame: Frame, inputs: Surroundings & { air: Air; light: Daylight; waves: WaveField }): Radiance {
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
  const resources = {
    data: data.buffer,
    sky_view: inputs.air.skyView,
    opaque_color: inputs.opaque.color,
    output: image.view,
    ...veilResources(inputs),
  };
  frame.commands.dispatch('sky', shader, woven(frame.size), resources, inputs.light.group, inputs.waves.group);
  return { kind: 'radiance', image };
}
