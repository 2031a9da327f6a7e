/** Babylon.js: `ClusteredLightContainer`, with thin instances and frozen materials. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { ClusteredLightContainer } from '@babylonjs/core/Lights/Clustered/clusteredLightContainer.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Shape, TidelightError, type Env } from 'tidelight';
import { entitiesWith, LIGHTS_DEPTHS, position, rotation, scale, type Contender } from './contender.ts';
import { headlessCanvas } from './headless.ts';

function addMeshes(scene: Scene, env: Env): void {
  const { Material, Mesh } = env.components;
  const meshes = entitiesWith(env, 'Mesh');
  const [first] = meshes;
  // Its own table for image lighting is a PNG, which Node cannot decode. Lamps need none.
  scene.environmentBRDFTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  const material = new PBRMaterial('surface', scene);
  material.environmentBRDFTexture = null;
  material.albedoColor.set(Material.r[first], Material.g[first], Material.b[first]);
  Object.assign(material, { metallic: 0, roughness: Material.roughness[first], useGLTFLightFalloff: true });
  material.brdf.baseDiffuseModel = Constants.MATERIAL_DIFFUSE_MODEL_LAMBERT;
  // Boxes first, so that no ground is shaded behind them.
  for (const [shape, mesh] of [
    [Shape.box, CreateBox('boxes', {}, scene)],
    [Shape.plane, CreateGround('ground', {}, scene)],
  ] as const) {
    const matrices = meshes
      .filter((entity) => Mesh.geometry[entity] === shape)
      .flatMap((entity) => [
        ...Matrix.Scaling(...scale(env, entity))
          .setTranslationFromFloats(...position(env, entity))
          .asArray(),
      ]);
    mesh.thinInstanceSetBuffer('matrix', new Float32Array(matrices), 16, true);
    Object.assign(mesh, { material, alwaysSelectAsActiveMesh: true }).freezeWorldMatrix();
  }
}

export const babylonLights: Contender = (stage) => async () => {
  const { env, exposure = 1 } = stage;
  const { Camera, PointLight: Lamp, Transform } = env.components;
  const { canvas, picture } = headlessCanvas(stage);
  Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
  const engine = new WebGPUEngine(canvas, {
    antialias: false,
    stencil: false,
    useExactSrgbConversions: true,
    doNotHandleContextLost: true,
  });
  engine.prepareGlslangAndTintAsync = () => {
    throw new TidelightError('Babylon met a GLSL shader, and would have downloaded a compiler for it.');
  };
  await engine.initAsync();
  // Its fast path, which reuses render bundles.
  engine.compatibilityMode = false;

  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor.set(0, 0, 0, 1);
  scene.imageProcessingConfiguration.exposure = exposure;
  const [eye] = entitiesWith(env, 'Camera');
  const turn = new Quaternion();
  const camera = Object.assign(new FreeCamera('eye', Vector3.Zero(), scene), {
    fov: (Camera.fovY[eye] * Math.PI) / 180,
    minZ: LIGHTS_DEPTHS.near,
    maxZ: LIGHTS_DEPTHS.far,
    rotationQuaternion: turn,
  });
  const lamps = entitiesWith(env, 'PointLight');
  const lights = lamps.map((lamp) => {
    const light = new PointLight('lamp', Vector3.Zero(), scene, true);
    light.diffuse.set(Lamp.r[lamp], Lamp.g[lamp], Lamp.b[lamp]);
    light.specular.copyFrom(light.diffuse);
    return Object.assign(light, { intensity: Lamp.intensity[lamp], range: Lamp.range[lamp] });
  });
  // A quarter faster on lavapipe than with its default of 16. Its masks have room for every lamp.
  new ClusteredLightContainer('lamps', lights, scene).depthSlices = 64;
  addMeshes(scene, env);
  await scene.whenReadyAsync();
  scene.freezeMaterials();
  return {
    follow() {
      camera.position.set(...position(env, eye));
      turn.set(...rotation(env, eye));
      lamps.forEach((lamp, i) => lights[i].position.set(Transform.x[lamp], Transform.y[lamp], Transform.z[lamp]));
    },
    draw() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
    picture,
    close: () => engine.dispose(),
  };
};
