/** `tidelight/three`: our sea, sky and light around the meshes of three's `WebGPURenderer`. */
import { cameraPosition, Fn, output, positionWorld, screenCoordinate, texture, vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { checkOptions, TidelightError } from '../../engine/errors.ts';
import { checkEnv, type Env } from '../simulation/api.ts';
import { HOST_OPTIONS, openHost, type Host, type HostFrame, type HostOptions } from './host.ts';
import { libraryResources, type LibraryPart } from './library.ts';
import { deviceOf, environmentRequest, gpuTextureOf, wrapTexture } from './three-internals.ts';
import { LibraryNodes } from './three-nodes.ts';

export interface ThreeOptions extends Omit<HostOptions, 'device'> {
  readonly renderer: THREE.WebGPURenderer;
  readonly scene: THREE.Scene;
  /** Leaves bloom and the tone map to three: `render` then draws nothing, and `output` feeds a `RenderPipeline`. */
  readonly hdr?: boolean;
}

export interface ThreeHost extends Pick<Host, 'setQuality' | 'timings' | 'memory' | 'read'> {
  /** The sun or moon, in the scene. Set `castShadow` on it and move its `target`, as on any directional light. */
  readonly sun: THREE.DirectionalLight;
  /** The last picture. */
  readonly output: THREE.TextureNode;
  /** In place of `renderer.render(scene, camera)`. */
  render(camera: THREE.PerspectiveCamera): void;
  /** Frees everything, and gives the scene back its own environment and fog. */
  destroy(): void;
}

/** Metres from its target at which the sun stands, for three's shadow camera. */
const SUN_DISTANCE = 200;
const IMAGE = { viewDimension: '2d', sampleType: 'float' } as const;

const partsFor = ({ material }: THREE.NodeBuilder): LibraryPart[] =>
  material?.transparent ? ['light', 'air'] : ['light'];

/** Lights the scene from the library, and returns its sun. */
function illuminate(scene: THREE.Scene, library: LibraryNodes): THREE.DirectionalLight {
  const position = positionWorld.sub(cameraPosition);
  const sun = Object.assign(new THREE.DirectionalLight(), {
    name: 'tidelight',
    colorNode: library.call('direct_light', 'vec3', [position], partsFor),
  });
  scene.add(sun, sun.target);
  scene.environmentNode = Fn((builder) => {
    const { direction, roughness, diffuse } = environmentRequest(builder);
    if (diffuse) return library.call('ambient_light', 'vec3', [position, direction], partsFor);
    return library.call('reflected_light', 'vec3', [position, direction, roughness], partsFor);
  })();
  // Opaque things get their air from the composition.
  scene.fogNode = Fn((builder) =>
    builder.material?.transparent
      ? library.call('see_through', 'vec4', [output, position, screenCoordinate.xy], partsFor)
      : output,
  )();
  return sun;
}

const seenThrough = (material: THREE.Material): boolean =>
  material.transparent || (material as THREE.MeshPhysicalMaterial).transmission > 0;

function hasTransparent(scene: THREE.Scene): boolean {
  let found = false;
  scene.traverseVisible((object) => {
    const { material } = object as THREE.Mesh;
    if (material) found ||= Array.isArray(material) ? material.some(seenThrough) : seenThrough(material);
  });
  return found;
}

export async function createThreeHost(env: Env, options: ThreeOptions): Promise<ThreeHost> {
  checkEnv(env);
  const { renderer, scene, hdr } = checkOptions('createThreeHost', options ?? {}, [
    ...HOST_OPTIONS,
    'renderer',
    'scene',
    'hdr',
  ]);
  if (!renderer?.isWebGPURenderer || !scene?.isScene)
    throw new TidelightError("createThreeHost needs three's WebGPURenderer and a Scene, as in { renderer, scene }.");
  await renderer.init();
  const device = deviceOf(renderer);
  if (!device) throw new TidelightError('three.js has fallen back to WebGL, and tidelight needs WebGPU.');
  const { host, submit } = await openHost(env, { ...options, device });
  const library = new LibraryNodes();
  const before = { environmentNode: scene.environmentNode, fogNode: scene.fogNode };
  const sun = illuminate(scene, library);
  const target = new THREE.RenderTarget(1, 1, {
    type: THREE.HalfFloatType,
    depthTexture: new THREE.DepthTexture(1, 1, THREE.FloatType),
  });
  const picture = texture(wrapTexture(undefined, IMAGE));
  const present = Object.assign(new THREE.RenderPipeline(renderer, vec4(picture.rgb, 1)), {
    outputColorTransform: false,
  });
  const [size, position, rotation] = [new THREE.Vector2(), new THREE.Vector3(), new THREE.Quaternion()];
  let shown: GPUTexture | undefined;

  /** Draws one kind of thing into the target, and leaves the renderer and the scene as they were. */
  function draw(camera: THREE.PerspectiveCamera, opaque: boolean): void {
    const saved = { autoClear: renderer.autoClear, opaque: renderer.opaque, transparent: renderer.transparent };
    const [{ background, backgroundNode }, last] = [scene, renderer.getRenderTarget()];
    try {
      Object.assign(renderer, { autoClear: opaque, opaque, transparent: !opaque }).setRenderTarget(target);
      Object.assign(scene, { background: null, backgroundNode: null });
      renderer.render(scene, camera);
    } finally {
      Object.assign(renderer, saved).setRenderTarget(last);
      Object.assign(scene, { background, backgroundNode });
    }
  }

  function drawOpaque(camera: THREE.PerspectiveCamera, frame: HostFrame): void {
    sun.position.fromArray(frame.toLight).multiplyScalar(SUN_DISTANCE).add(sun.target.position);
    library.update(libraryResources(frame));
    const [{ jitter }, { x, y }, { view, aspect }] = [frame.frame, size, camera];
    camera.view = null;
    camera.setViewOffset(x, y, jitter[0], jitter[1], x, y);
    try {
      draw(camera, true);
    } finally {
      Object.assign(camera, { view, aspect }).updateProjectionMatrix();
    }
  }

  /** Each submission costs the CPU, so there is one on either side of three's transparent things, or else only one. */
  function finish(camera: THREE.PerspectiveCamera, frame: HostFrame): GPUTexture {
    const open = (): GPUCommandEncoder => device!.createCommandEncoder({ label: 'frame' });
    const [color, depth] = [target.texture, target.depthTexture!].map((one) => gpuTextureOf(renderer, one));
    let encoder = open();
    const composed = frame.compose({ color, depth, encoder });
    if (hasTransparent(scene)) {
      // The composed picture goes into three's target and back, so that three blends over it by its own rules.
      encoder.copyTextureToTexture({ texture: composed.color }, { texture: color }, [size.x, size.y]);
      submit(encoder);
      library.update(libraryResources(composed));
      draw(camera, false);
      encoder = open();
      encoder.copyTextureToTexture({ texture: color }, { texture: composed.color }, [size.x, size.y]);
    }
    const finished = composed.finish({ hdr, encoder });
    submit(encoder);
    return finished;
  }

  return {
    sun,
    output: picture,
    render(camera) {
      if (!camera?.isPerspectiveCamera) throw new TidelightError('render takes a PerspectiveCamera.');
      const { x: width, y: height } = renderer.getDrawingBufferSize(size);
      const lens = {
        fovY: camera.getEffectiveFOV(),
        near: camera.near,
        far: camera.far,
        reversed: renderer.reversedDepthBuffer,
      };
      const pose = {
        position: camera.getWorldPosition(position).toArray(),
        rotation: camera.getWorldQuaternion(rotation).toArray(),
      };
      const frame = host.begin({
        width,
        height,
        camera: { ...lens, ...pose, exposureBias: Math.log2(renderer.toneMappingExposure) * Number(!hdr) },
      });
      if (!frame) return;
      target.setSize(width, height);
      drawOpaque(camera, frame);
      const finished = finish(camera, frame);
      if (finished !== shown) {
        picture.value.dispose();
        picture.value = wrapTexture((shown = finished), IMAGE);
      }
      if (!hdr) present.render();
    },
    setQuality: (quality) => host.setQuality(quality),
    timings: () => host.timings(),
    memory: () => host.memory(),
    read: (name, reading) => host.read(name, reading),
    destroy() {
      Object.assign(scene, before).remove(sun, sun.target);
      for (const item of [present, target, picture.value, sun, library]) item.dispose();
      host.destroy();
    },
  };
}
