/** Ambient light and reflections, from a probe of the sky and its clouds that is redrawn as they change. */
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import type { Vec2 } from '../../engine/physics/maths.ts';
import { LOBE_ROWS } from '../../shaders/generated/lighting/daylight.ts';
import * as prefilter from '../../shaders/generated/lighting/prefilter.ts';
import * as probe from '../../shaders/generated/lighting/probe.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import type { Air, CloudField, CloudShadow, SkyLight } from '../contracts/outputs.ts';
import type { SkySnapshot } from '../contracts/scene.ts';
import { skyChange } from '../contracts/sky-change.ts';

/** Metres that clouds may move over the camera before the probe shows it. */
const UNSEEN_MOVE = 3;
/** Frames that a slightly stale probe waits, and the staleness that does not wait. */
const [PAUSE, OVERDUE] = [4, 30];

interface State {
  readonly probe: Texture;
  readonly lobes: Texture;
  readonly probeData: Uniform<probe.ProbeData>;
  readonly prefilterData: Uniform<prefilter.PrefilterData>;
  drawn?: { index: number; sky: SkySnapshot; eye: Vec2; odometer: number; preExposure: number; shadow: GPUTextureView };
}

function create(scope: MapScope): State {
  const [width, height] = scope.tier.probe;
  return {
    probe: scope.texture('sky probe', [width, height, 2], { view: '2d-array' }),
    lobes: scope.texture('sky lobes', [32, LOBE_ROWS, 5], { view: '3d' }),
    probeData: scope.uniform(probe.ProbeData),
    prefilterData: scope.uniform(prefilter.PrefilterData),
  };
}

export function skyLighting(
  frame: Frame,
  { air, weather, cloudShadow }: { air: Air; weather: CloudField; cloudShadow: CloudShadow },
): SkyLight {
  const { tier, commands, camera, index, preExposure } = frame;
  const state = frame.maps.keep(create);
  const { drawn, probeData, prefilterData } = state;
  const eye: Vec2 = weather.empty
    ? [0, 0]
    : [camera.position[0] - weather.drift[0], camera.position[2] - weather.drift[1]];
  let stale = true;
  if (tier.temporal && drawn?.preExposure === preExposure && drawn.shadow === cloudShadow.map) {
    const moved = Math.hypot(eye[0] - drawn.eye[0], eye[1] - drawn.eye[1]) + weather.odometer - drawn.odometer;
    const change = Math.max(skyChange(drawn.sky, air.sky), moved / UNSEEN_MOVE);
    stale = change > (index - drawn.index < PAUSE ? OVERDUE : 1);
  }
  if (stale && !frame.bare) {
    state.drawn = { index, sky: air.sky, eye, odometer: weather.odometer, preExposure, shadow: cloudShadow.map };
    const { transmittance, scattering } = air;
    probeData.write({ quality: tier.probeMarch, shadow: cloudShadow.data });
    prefilterData.write({ cover: weather.cover });
    const sources = {
      data: probeData.buffer,
      transmittance,
      scattering,
      shadow_map: cloudShadow.map,
      output: state.probe.view,
    };
    commands.dispatch('sky light', probe.shader, tier.probe, sources, weather.group);
    const [width, height] = state.lobes.size;
    const sharp = { data: prefilterData.buffer, probe: state.probe.view, transmittance, output: state.lobes.view };
    commands.dispatch('sky light', prefilter.shader, [width, height], sharp);
  }
  return {
    kind: 'sky light',
    probe: state.probe.view,
    lobes: state.lobes.view,
    faint: air.sky.sun.illuminance === 0 && weather.empty,
  };
}
