/** The whole frame. Each system takes what it needs as required arguments, so no producer can be left unconnected. */
import { visibleClouds } from './clouds/clouds.ts';
import { cloudField } from './clouds/field.ts';
import { senseSky } from './clouds/sense.ts';
import { cloudShadows } from './clouds/shadows.ts';
import type { Frame } from './contracts/frame.ts';
import type { GBuffer } from './contracts/outputs.ts';
import type { Scene } from './contracts/scene.ts';
import type { Composed, Drawn, Finished, Lit, Prepared } from './contracts/stages.ts';
import { blendedMeshes } from './geometry/blended.ts';
import { geometryBuffer } from './geometry/gbuffer.ts';
import { uploadMeshes } from './geometry/meshes.ts';
import { meshShadows } from './geometry/shadows.ts';
import { daylight } from './lighting/daylight.ts';
import { deferredLighting } from './lighting/deferred.ts';
import { lampTiles } from './lighting/lamp-tiles.ts';
import { lampLists } from './lighting/lamps.ts';
import { ambientOcclusion } from './lighting/occlusion.ts';
import { skyLighting } from './lighting/sky-light.ts';
import { antialias } from './post/antialias.ts';
import { bloom } from './post/bloom.ts';
import { autoExposure } from './post/exposure.ts';
import { toneMap } from './post/tonemap.ts';
import { atmosphere } from './sky/atmosphere.ts';
import { hazeVolume } from './sky/haze.ts';
import { sky } from './sky/sky.ts';
import { shortWaves } from './water/chop.ts';
import { waterExclusions } from './water/exclusions.ts';
import { immersion } from './water/immersion.ts';
import { rainfall } from './water/rain.ts';
import { spray } from './water/spray.ts';
import { lingeringFoam } from './water/foam.ts';
import { waterNormalMap } from './water/normal-map.ts';
import { waterShading } from './water/shading.ts';
import { waterSurface } from './water/surface.ts';
import { underwater } from './water/underwater.ts';
import { wakeField } from './water/wakes.ts';
import { waveField } from './water/waves.ts';

export function prepareStage(frame: Frame, scene: Scene): Prepared {
  const weather = cloudField(frame, scene.clouds);
  const rain = rainfall(frame, { weather });
  const normalMap = waterNormalMap(frame, scene.waters);
  const chop = shortWaves(frame, scene.waters);
  const wakes = wakeField(frame, scene);
  const waves = waveField(frame, { waters: scene.waters, chop, normalMap, wakes, rain });
  const exclusions = waterExclusions(frame, scene.exclusions);
  const foam = lingeringFoam(frame, { waves });
  const air = atmosphere(frame, scene.sky);
  const cloudShadow = cloudShadows(frame, { weather, sun: scene.sky.key, settings: scene.cloudShadow });
  const skyLight = skyLighting(frame, { air, weather, cloudShadow });
  const light = daylight(frame, { air, cloudShadow, skyLight });
  const haze = hazeVolume(frame, { air, light });
  const readings = senseSky(frame, { weather, probes: scene.skyProbes });
  return { normalMap, waves, wakes, foam, exclusions, air, weather, cloudShadow, skyLight, light, haze, readings };
}

/** `more` is a game's own system that adds to the G-buffer. */
export function opaqueStage(
  frame: Frame,
  scene: Scene,
  { light, weather }: Prepared,
  more = (gbuffer: GBuffer) => gbuffer,
): Lit {
  const meshes = uploadMeshes(frame, scene.meshes);
  const gbuffer = more(geometryBuffer(frame, { meshes, light }));
  const shadows = meshShadows(frame, { meshes, sun: scene.sky.key, lamps: scene.lamps });
  const lamps = lampLists(frame, scene.lamps, shadows);
  const tiles = lampTiles(frame, { gbuffer, lamps });
  const occlusion = ambientOcclusion(frame, { gbuffer });
  const opaque = deferredLighting(frame, { gbuffer, occlusion, light, weather, shadows, tiles });
  return { meshes, gbuffer, shadows, lamps, opaque };
}

export function environmentStage(
  frame: Frame,
  { waves, foam, exclusions, air, weather, light, haze }: Prepared,
  { opaque, shadows, lamps }: Omit<Lit, 'gbuffer' | 'meshes'>,
): Composed {
  const water = waterSurface(frame, { waves, exclusions });
  const clouds = visibleClouds(frame, { weather, air, light, haze });
  const around = { opaque, water, clouds, haze };
  const withSky = sky(frame, { air, light, waves, ...around });
  const withWater = waterShading(frame, { waves, foam, light, shadows, lamps, onto: withSky, ...around });
  const radiance = underwater(frame, { opaque, water, waves, exclusions, light, onto: withWater });
  return { immersion: immersion(frame, { waves, water }), radiance, ...around };
}

export function blendedStage(frame: Frame, { wakes, light }: Prepared, lit: Lit, composed: Composed): Composed {
  const withMeshes = blendedMeshes(frame, { light, onto: composed.radiance, ...lit, ...composed });
  return { ...composed, radiance: spray(frame, { wakes, light, onto: withMeshes, ...composed }) };
}

export function finishStage(frame: Frame, composed: Composed): Finished {
  const radiance = antialias(frame, composed);
  const exposure = autoExposure(frame, radiance);
  const glow = bloom(frame, { radiance, exposure });
  return { radiance, picture: toneMap(frame, { radiance, exposure, glow }) };
}

export function drawFrame(frame: Frame, scene: Scene): Drawn {
  const prepared = prepareStage(frame, scene);
  const lit = opaqueStage(frame, scene, prepared);
  const composed = blendedStage(frame, prepared, lit, environmentStage(frame, prepared, lit));
  const { radiance, picture } = finishStage(frame, composed);
  return { picture, ...prepared, ...lit, ...composed, radiance };
}
