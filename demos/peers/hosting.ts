/** What hosting adds to a three.js frame: the jetty example under a plain sun, and in our sea and sky. */
import * as THREE from 'three/webgpu';
import { createThreeHost } from 'tidelight/three';
import { createJetty } from '../examples/three/jetty.ts';
import { FRAME_SECONDS, type Contender } from './contender.ts';
import { headlessCanvas } from './headless.ts';

export const jetty =
  (hosted: boolean): Contender =>
  (stage) =>
  async () => {
    const { device, env, width, height, quality } = stage;
    const { canvas, picture } = headlessCanvas(stage);
    const { scene, camera, mixer } = createJetty();
    const renderer = new THREE.WebGPURenderer({ canvas, device, antialias: false, alpha: false });
    await Object.assign(renderer, { frameAutoUpdate: false }).init();
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    const host = hosted ? await createThreeHost(env, { renderer, scene, quality }) : undefined;
    if (!host) scene.add(new THREE.DirectionalLight(0xffffff, 3), new THREE.HemisphereLight());
    return {
      draw(seconds) {
        renderer.updateFrame(FRAME_SECONDS);
        mixer.setTime(seconds);
        if (!host) return renderer.render(scene, camera);
        env.update(seconds);
        host.render(camera);
      },
      picture,
      close() {
        host?.destroy();
        void renderer.dispose();
      },
    };
  };
