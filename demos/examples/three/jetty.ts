/** A three.js scene as a game would have it: a jetty, a figure, and a pane of glass. It knows nothing of tidelight. */
import * as THREE from 'three/webgpu';
import { createCharacter } from './character.ts';

export function createJetty(): { scene: THREE.Scene; camera: THREE.PerspectiveCamera; mixer: THREE.AnimationMixer } {
  const scene = new THREE.Scene();
  const add = (
    geometry: THREE.BufferGeometry,
    look: THREE.MeshStandardMaterialParameters,
    x: number,
    y: number,
    z: number,
  ): void => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ roughness: 0.85, ...look }));
    mesh.position.set(x, y, z);
    scene.add(Object.assign(mesh, { castShadow: !look.transparent, receiveShadow: true }));
  };
  const [plank, pile] = [new THREE.BoxGeometry(2.2, 0.05, 0.22), new THREE.CylinderGeometry(0.11, 0.12, 4.4, 14)];
  for (let i = 0; i < 48; i++) {
    const color = new THREE.Color(0.3, 0.22, 0.15).multiplyScalar(0.8 + 0.2 * Math.sin(i * i));
    add(plank, { color }, 0.02 * Math.sin(7 * i), 0.9, 4 - 0.24 * i);
  }
  for (const x of [-1.15, 1.15]) for (let z = -7; z < 4; z += 2.5) add(pile, { color: 0x5a4632 }, x, -0.7, z);
  add(new THREE.PlaneGeometry(300, 300).rotateX(-Math.PI / 2 + 0.04), { color: 0xc8b88e }, 0, -2.4, 0);
  add(new THREE.SphereGeometry(0.3, 32, 16), { color: 0xffffff, metalness: 1, roughness: 0.1 }, 1.15, 1.78, -7);
  add(
    new THREE.BoxGeometry(0.04, 2.6, 1.6),
    { color: 0xff4020, roughness: 0.1, transparent: true, opacity: 0.45 },
    1.3,
    0.1,
    -3.2,
  );

  const { figure, mixer } = createCharacter();
  figure.position.set(0, 0.925, -5.5);
  figure.rotation.y = 0.7;
  scene.add(Object.assign(figure, { castShadow: true }));
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 2000);
  camera.position.set(5.5, 2.4, 1.5);
  camera.lookAt(0, 1.3, -5);
  return { scene, camera, mixer };
}
