export { schemas } from './components/index.ts';
export { Shape } from './components/mesh.ts';
export { waterTypes } from './components/water.ts';
export { beaufort } from './engine/physics/spectrum.ts';
export type { Field, Schema } from './engine/ecs/schema.ts';
export { FieldError, GpuError, TidelightError } from './engine/errors.ts';
export { visibleClouds } from './systems/clouds/clouds.ts';
export { cloudField } from './systems/clouds/field.ts';
export { cloudShadows } from './systems/clouds/shadows.ts';
export type { Frame } from './systems/contracts/frame.ts';
export type * from './systems/contracts/outputs.ts';
export { tiers, type Quality } from './systems/contracts/quality.ts';
export type { Scene } from './systems/contracts/scene.ts';
export type * from './systems/contracts/stages.ts';
export { blendedStage, drawFrame, environmentStage, finishStage, opaqueStage, prepareStage } from './systems/frame.ts';
export { blendedMeshes } from './systems/geometry/blended.ts';
export { geometryBuffer } from './systems/geometry/gbuffer.ts';
export { drawIntoGBuffer, gBufferFormats } from './systems/geometry/guest.ts';
export { uploadMeshes } from './systems/geometry/meshes.ts';
export { meshShadows } from './systems/geometry/shadows.ts';
export { daylight } from './systems/lighting/daylight.ts';
export { deferredLighting } from './systems/lighting/deferred.ts';
export { lampTiles } from './systems/lighting/lamp-tiles.ts';
export { lampLists } from './systems/lighting/lamps.ts';
export { ambientOcclusion } from './systems/lighting/occlusion.ts';
export { skyLighting } from './systems/lighting/sky-light.ts';
export { antialias } from './systems/post/antialias.ts';
export { bloom } from './systems/post/bloom.ts';
export { autoExposure } from './systems/post/exposure.ts';
export { toneMap } from './systems/post/tonemap.ts';
export { readNames, type Pixels, type ReadName } from './systems/renderer/read.ts';
export { createRenderer, type Renderer, type RendererOptions } from './systems/renderer/renderer.ts';
export type { Timings } from './systems/renderer/rig.ts';
export {
  createHost,
  type Host,
  type HostComposition,
  type HostFrame,
  type HostOptions,
  type HostSurfaces,
} from './systems/hosts/host.ts';
export type { HostCamera } from './systems/hosts/camera.ts';
export { shaderLibrary, type LibraryInputs, type LibraryPart, type ShaderLibrary } from './systems/hosts/library.ts';
export { getEnv, install, type Env, type InstallOptions } from './systems/simulation/env.ts';
export { lookAt, screenToRay, worldPose, worldToScreen, type Screen } from './systems/simulation/helpers.ts';
export { removeTree } from './systems/simulation/remove-tree.ts';
export type {
  RaycastOptions,
  SampleOptions,
  WaterBatch,
  WaterHit,
  WaterSample,
  WindOptions,
  WindSample,
} from './systems/simulation/queries.ts';
export type { BodyState, Buoyancy, BuoyancyOptions } from './systems/simulation/bodies.ts';
export type { SplashOptions } from './systems/simulation/disturbances.ts';
export type { HullInput } from './engine/physics/hull.ts';
export type { BakeOptions } from './systems/simulation/bake.ts';
export type { GeometryInput } from './engine/physics/geometry.ts';
export type { TextureImage, TextureOptions } from './engine/physics/texture.ts';
export type { HeightField } from './engine/physics/height-field.ts';
export { shortWaves } from './systems/water/chop.ts';
export { waterExclusions } from './systems/water/exclusions.ts';
export { immersion } from './systems/water/immersion.ts';
export { rainfall } from './systems/water/rain.ts';
export { spray } from './systems/water/spray.ts';
export type { TransformAdapter, TransformValues } from './systems/simulation/adapter.ts';
export { wakeField } from './systems/water/wakes.ts';
export { lingeringFoam } from './systems/water/foam.ts';
export { underwater } from './systems/water/underwater.ts';
export { senseSky } from './systems/clouds/sense.ts';
export { bodySystem, environmentSystem } from './systems/simulation/systems.ts';
export type { Components } from './systems/simulation/stores.ts';
export { weatherPresets, type WeatherPreset } from './systems/simulation/weather.ts';
export { atmosphere } from './systems/sky/atmosphere.ts';
export { hazeVolume } from './systems/sky/haze.ts';
export { sky } from './systems/sky/sky.ts';
export { waterNormalMap } from './systems/water/normal-map.ts';
export { waterShading } from './systems/water/shading.ts';
export { waterSurface } from './systems/water/surface.ts';
export { waveField } from './systems/water/waves.ts';
export { SceneError, sceneLimits } from './systems/io/scene/format.ts';
export { sceneJsonSchema } from './systems/io/scene/json-schema.ts';
export { loadScene } from './systems/io/scene/load.ts';
export { saveScene } from './systems/io/scene/save.ts';
