/** The calls that a game makes besides drawing, each with an input that can be made any size. */
import { addEntity, createWorld, query, removeEntity } from 'bitecs';
import { install, loadScene, saveScene, type Env, type Renderer } from 'tidelight';
import { loadGltf } from 'tidelight/gltf';
import { floating } from '../scenes/floating.ts';
import { meshes } from '../scenes/meshes.ts';
import { ocean } from '../scenes/ocean.ts';
import { openScene, spawn, type DemoScene, type OpenScene } from '../scenes/scene.ts';
import { gridModel } from './grid-model.ts';

/** What is timed. */
export type Work = () => unknown;

export interface WorldCall {
  readonly unit: string;
  readonly small: number;
  /** It runs before each timing, and is not timed. */
  prepare(count: number): Work | Promise<Work>;
}

/** Its input is the picture's pixels. The renderer has drawn a frame of that size, at `high`. */
export type RendererCall = (renderer: Renderer, width: number, height: number) => unknown;

/** A scene after its first update, which builds its caches. */
function running(scene: DemoScene): OpenScene {
  const open = openScene(scene);
  open.advance(0);
  return open;
}

const boxes = (count: number): Env => running(meshes(count, false)).env;
const having = (env: Env, name: 'Mesh' | 'Buoyant'): number[] => [...query(env.world, [env.components[name]])];
const spots = (count: number): number[][] =>
  Array.from({ length: count }, (_, i) => [((37.1 * i) % 1000) - 500, ((0.731 * i) % 1000) - 500]);

const nextFrame = (unit: string, small: number, scene: (count: number) => DemoScene): WorldCall => ({
  unit,
  small,
  prepare(count) {
    const open = running(scene(count));
    open.advance(1 / 60);
    return () => open.advance(2 / 60);
  },
});

const atSpots = (small: number, ask: (env: Env, x: number, z: number) => unknown): WorldCall => ({
  unit: 'points',
  small,
  prepare(count) {
    const [{ env }, points] = [running(ocean), spots(count)];
    return () => points.forEach(([x, z]) => ask(env, x, z));
  },
});

const loading = (unit: string, small: number, model: (count: number) => Promise<Uint8Array>): WorldCall => ({
  unit,
  small,
  async prepare(count) {
    const [env, bytes] = [install(createWorld()), await model(count)];
    return () => loadGltf(env, bytes);
  },
});

export const worldCalls: Readonly<Record<string, WorldCall>> = {
  install: {
    unit: 'entities',
    small: 2000,
    prepare(count) {
      const world = createWorld();
      for (let i = 0; i < count; i++) addEntity(world);
      return () => install(world).update(0);
    },
  },
  'update-still': nextFrame('meshes', 2000, (count) => meshes(count, false)),
  'update-moving': nextFrame('meshes', 2000, (count) => meshes(count, true)),
  step: nextFrame('bodies', 100, floating),
  sample: atSpots(1000, (env, x, z) => env.water.sample(x, z)),
  sampleMany: {
    unit: 'points',
    small: 1000,
    prepare(count) {
      const [{ env }, points] = [running(ocean), Float64Array.from(spots(count).flat())];
      const into = { heights: new Float64Array(count), normals: new Float64Array(3 * count) };
      return () => env.water.sampleMany(points, into);
    },
  },
  raycast: atSpots(100, (env, x, z) => env.water.raycast([x, 10, z], [0.8, -0.2, 0.5])),
  wind: atSpots(1000, (env, x, z) => env.wind.sample(x, 10, z)),
  buoyancy: {
    unit: 'bodies',
    small: 100,
    prepare(count) {
      const { env } = running(floating(count));
      const bodies = having(env, 'Buoyant');
      return () => bodies.forEach((body) => env.water.buoyancy(body));
    },
  },
  spawn: {
    unit: 'meshes',
    small: 2000,
    prepare(count) {
      const { env } = running(ocean);
      return () => {
        for (let x = 0; x < count; x++) spawn(env, { Mesh: {}, Material: { r: 0.5 }, Transform: { x } });
        env.update(0);
      };
    },
  },
  remove: {
    unit: 'meshes',
    small: 2000,
    prepare(count) {
      const env = boxes(count);
      const entities = having(env, 'Mesh');
      return () => {
        for (const entity of entities) removeEntity(env.world, entity);
        env.update(0);
      };
    },
  },
  saveScene: {
    unit: 'meshes',
    small: 1000,
    prepare(count) {
      const env = boxes(count);
      return () => saveScene(env);
    },
  },
  loadScene: {
    unit: 'meshes',
    small: 1000,
    prepare(count) {
      const [env, text] = [install(createWorld()), saveScene(boxes(count))];
      return () => loadScene(env, text);
    },
  },
  'model-triangles': loading('triangles', 20_000, (count) => gridModel(count, 1)),
  'model-nodes': loading('nodes', 500, (count) => gridModel(2, count)),
};

/** A change is paid for by the frame after it. */
const drawn = (renderer: Renderer): Promise<unknown> => (
  renderer.render(),
  renderer.device.queue.onSubmittedWorkDone()
);

export const rendererCalls: Readonly<Record<string, RendererCall>> = {
  render: drawn,
  resize: (renderer, width, height) => (renderer.resize(width + 1, height), drawn(renderer)),
  setQuality: (renderer) => (renderer.setQuality('medium'), drawn(renderer)),
  read: (renderer) => renderer.read('color'),
};
