/** tidelight's sea and sky around a three.js game. */
import { addEntity, createWorld, set } from 'bitecs';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { WebGPURenderer } from 'three/webgpu';
import { install, type Quality } from 'tidelight';
import { createThreeHost } from 'tidelight/three';
import { createJetty } from './jetty.ts';

const { scene, camera, mixer } = createJetty();
const renderer = new WebGPURenderer({ canvas: document.querySelector('canvas')! });
renderer.shadowMap.enabled = true;
const orbit = new OrbitControls(camera, renderer.domElement);
orbit.target.set(0, 1.3, -5);

const world = createWorld();
const env = install(world, { seed: 7 });
const { CloudLayer, Sun, Water, Wind } = env.components;
addEntity(world, Water, set(Wind, { speed: 4, fetch: 5000 }));
addEntity(world, set(Sun, { elevation: 42, azimuth: 115 }), set(CloudLayer, { coverage: 0.22 }));
const quality = (new URLSearchParams(location.search).get('quality') ?? 'high') as Quality;
const host = await createThreeHost(env, { renderer, scene, quality });
host.sun.castShadow = true;
host.sun.shadow.normalBias = 0.03;
Object.assign(host.sun.shadow.camera, { left: -9, right: 9, top: 9, bottom: -9 });

// For the browser's console.
Object.assign(globalThis, { env, host, scene, camera, orbit });

await renderer.setAnimationLoop((ms) => {
  renderer.setPixelRatio(devicePixelRatio);
  if (renderer.domElement.clientWidth !== innerWidth || renderer.domElement.clientHeight !== innerHeight)
    renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  orbit.update();
  mixer.setTime(ms / 1000);
  env.update(ms / 1000);
  host.render(camera);
});
