import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { DaylightData, layout } from '../../shaders/generated/lighting/daylight.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Air, CloudShadow, Daylight, SkyLight } from '../contracts/outputs.ts';

const create = (scope: Scope): Uniform<DaylightData> => scope.uniform(DaylightData);

/** Bundles all natural light. It is the only way to light a surface, so none can be lit without the clouds' shadow. */
export function daylight(
  frame: Frame,
  { air, cloudShadow, skyLight }: { air: Air; cloudShadow: CloudShadow; skyLight: SkyLight },
): Daylight {
  const data = frame.lasting.keep(create);
  data.write({ shadow: cloudShadow.data, floor: cloudShadow.floor, faint: Number(skyLight.faint) });
  const group = frame.device.bind(layout, {
    daylight: data.buffer,
    transmittance_table: air.transmittance,
    cloud_shadow_map: cloudShadow.map,
    sky_probe: skyLight.probe,
    sky_lobes: skyLight.lobes,
  });
  return { kind: 'daylight', group, uneven: cloudShadow.data.cover > 0 || air.sky.fog > 0 };
}
