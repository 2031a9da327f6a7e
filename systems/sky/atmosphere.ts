/** Hillaire's tables. Two follow the haze; the sky's view also follows the lights and the camera's altitude. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import * as scattering from '../../shaders/generated/sky/scattering.ts';
import * as tables from '../../shaders/generated/sky/tables.ts';
import * as transmittance from '../../shaders/generated/sky/transmittance.ts';
import * as skyView from '../../shaders/generated/sky/view.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import type { Air } from '../contracts/outputs.ts';
import type { SkySnapshot } from '../contracts/scene.ts';
import { skyChange } from '../contracts/sky-change.ts';

interface State {
  readonly transmittance: Texture;
  readonly scattering: Texture;
  readonly skyView: Texture;
  readonly data: Uniform<skyView.SkyViewData>;
  haze?: number;
  drawn?: { sky: SkySnapshot; altitude: number; preExposure: number };
}

function create(scope: MapScope): State {
  return {
    transmittance: scope.texture('transmittance', [tables.TRANSMITTANCE_WIDTH, tables.TRANSMITTANCE_HEIGHT]),
    scattering: scope.texture('multiple scattering', [tables.SCATTERING_WIDTH, tables.SCATTERING_HEIGHT]),
    skyView: scope.texture('sky view', [scope.tier.skyView[0], scope.tier.skyView[1], 2], { view: '2d-array' }),
    data: scope.uniform(skyView.SkyViewData),
  };
}

export function atmosphere(frame: Frame, sky: SkySnapshot): Air {
  const { commands, preExposure, tier } = frame;
  const state = frame.maps.keep(create);
  const views = { transmittance: state.transmittance.view, scattering: state.scattering.view };
  if (state.haze !== sky.haze) {
    state.haze = sky.haze;
    commands.dispatch('air tables', transmittance.shader, state.transmittance.size, { output: views.transmittance });
    commands.dispatch('air tables', scattering.shader, state.scattering.size, { ...views, output: views.scattering });
  }

  const altitude = frame.camera.position[1];
  const { drawn } = state;
  const climbed = drawn && Math.abs(altitude - drawn.altitude) > 1 + 0.001 * altitude;
  if (!drawn || !tier.temporal || climbed || drawn.preExposure !== preExposure || skyChange(drawn.sky, sky) > 1) {
    state.drawn = { sky, altitude, preExposure };
    state.data.write({ steps: tier.skySteps });
    commands.dispatch('sky view', skyView.shader, state.skyView.size, {
      data: state.data.buffer,
      output: state.skyView.view,
      ...views,
    });
  }
  return { kind: 'air', sky, ...views, skyView: state.skyView.view };
}
