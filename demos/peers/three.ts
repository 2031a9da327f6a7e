/** three.js: `WaterMesh` under `SkyMesh`, and `ClusteredLighting`. */
import { ClusteredLighting } from 'three/addons/lighting/ClusteredLighting.js';
import { SkyMesh } from 'three/addons/objects/SkyMesh.js';
import { WaterMesh } from 'three/addons/objects/WaterMesh.js';
import * as THREE from 'three/webgpu';
import { Shape } from 'tidelight';
import { fullestCluster } from './clusters.ts';
import { entitiesWith, FRAME_SECONDS, LIGHTS_DEPTHS, position, rotation, scale, towardsSun } from './contender.ts';
import type { Contender, Running, Stage } from './contender.ts';
import { headlessCanvas } from './headless.ts';
import { RIPPLE_MAP_SIZE, rippleMap } from './ripple-map.ts';

/** Its defaults. On lavapipe, other grids are slower or about the same. */
const CLUSTERS = { tile: 32, slices: 24 };

interface Setup {
  readonly scene: THREE.Scene;
  readonly depths: { readonly near: number; readonly far: number };
  readonly settings: Partial<Pick<THREE.WebGPURenderer, 'lighting' | 'toneMapping' | 'toneMappingExposure'>>;
  readonly follow: () => void;
}

async function start(stage: Stage, { scene, depths, settings, follow }: Setup): Promise<Running> {
  const { device, env, width, height } = stage;
  const { canvas, picture } = headlessCanvas(stage);
  const renderer = new THREE.WebGPURenderer({ canvas, device, antialias: false, alpha: false });
  Object.assign(renderer, settings, { frameAutoUpdate: false });
  await renderer.init();
  // For opaque scenes, this saves the usual float target and output pass.
  const pipeline = new THREE.DirectRenderPipeline(renderer);
  const [eye] = entitiesWith(env, 'Camera');
  const camera = new THREE.PerspectiveCamera(env.components.Camera.fovY[eye], width / height, depths.near, depths.far);
  return {
    follow() {
      camera.position.fromArray(position(env, eye));
      camera.quaternion.fromArray(rotation(env, eye));
      follow();
    },
    draw() {
      renderer.updateFrame(FRAME_SECONDS);
      pipeline.render(scene, camera);
    },
    picture,
    close: () => void renderer.dispose(),
  };
}

export const threeOcean: Contender = (stage) => {
  const { env } = stage;
  const { CloudLayer, Wind } = env.components;
  const [[sun], [wind], [clouds]] = (['Sun', 'Wind', 'CloudLayer'] as const).map((name) => entitiesWith(env, name));
  const texels = rippleMap();
  return () => {
    const waterNormals = Object.assign(new THREE.DataTexture(texels, RIPPLE_MAP_SIZE, RIPPLE_MAP_SIZE), {
      wrapS: THREE.RepeatWrapping,
      wrapT: THREE.RepeatWrapping,
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      needsUpdate: true,
    });
    const water = new WaterMesh(new THREE.PlaneGeometry(10_000, 10_000), {
      waterNormals,
      waterColor: 0x001e0f,
      size: 3,
    });
    water.rotation.x = -Math.PI / 2;
    const sky = new SkyMesh();
    sky.scale.setScalar(10_000);
    sky.cloudCoverage.value = CloudLayer.coverage[clouds];
    // Drawn last, so that no sky is shaded behind the water.
    sky.renderOrder = 1;
    return start(stage, {
      scene: new THREE.Scene().add(water, sky),
      depths: { near: 1, far: 20_000 },
      settings: { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 0.08 },
      follow() {
        sky.sunPosition.value.fromArray(towardsSun(env, sun));
        water.sunDirection.value.copy(sky.sunPosition.value);
        // The nearest thing that it has to wind.
        water.distortionScale.value = Wind.speed[wind] / 2;
      },
    });
  };
};

export const threeLights: Contender = (stage) => {
  const { env, exposure } = stage;
  const { Material, Mesh, PointLight, Transform } = env.components;
  const [meshes, lamps] = [entitiesWith(env, 'Mesh'), entitiesWith(env, 'PointLight')];
  const capacity = fullestCluster(stage, CLUSTERS);
  return () => {
    const scene = new THREE.Scene();
    const [first] = meshes;
    const color = new THREE.Color(Material.r[first], Material.g[first], Material.b[first]);
    const material = new THREE.MeshStandardNodeMaterial({ color, roughness: Material.roughness[first] });
    for (const [shape, geometry] of [
      [Shape.box, new THREE.BoxGeometry()],
      [Shape.plane, new THREE.PlaneGeometry().rotateX(-Math.PI / 2)],
    ] as const) {
      const entities = meshes.filter((entity) => Mesh.geometry[entity] === shape);
      const batch = new THREE.InstancedMesh(geometry, material, entities.length);
      for (const [i, entity] of entities.entries())
        batch.setMatrixAt(
          i,
          new THREE.Matrix4().makeScale(...scale(env, entity)).setPosition(...position(env, entity)),
        );
      // Boxes first, so that no ground is shaded behind them.
      batch.renderOrder = shape;
      scene.add(batch);
    }
    const lights = lamps.map((lamp) => {
      const tint = new THREE.Color(PointLight.r[lamp], PointLight.g[lamp], PointLight.b[lamp]);
      return new THREE.PointLight(tint, PointLight.intensity[lamp], PointLight.range[lamp]);
    });
    return start(stage, {
      scene: scene.add(...lights),
      depths: LIGHTS_DEPTHS,
      settings: {
        lighting: new ClusteredLighting(lamps.length, CLUSTERS.tile, CLUSTERS.slices, capacity),
        toneMapping: THREE.LinearToneMapping,
        toneMappingExposure: exposure,
      },
      follow: () =>
        lamps.forEach((lamp, i) => lights[i].position.set(Transform.x[lamp], Transform.y[lamp], Transform.z[lamp])),
    });
  };
};
