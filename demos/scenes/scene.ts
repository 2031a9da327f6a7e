/** What a demo scene is, and the helpers that scenes are written with. */
import { addEntity, createWorld, set } from 'bitecs';
import { quat } from 'gl-matrix';
import { install, type Components, type Env, type InstallOptions, type RendererOptions } from 'tidelight';

export interface DemoScene {
  readonly about: string;
  readonly options?: Pick<RendererOptions, 'antialias' | 'effects'>;
  /** How to play it. A scene that says so moves its own camera. */
  readonly controls?: string;
  /** Adds the entities. It may return a function that moves them to a time. `keys` are the codes of those now held. */
  build(env: Env, keys?: ReadonlySet<string>): ((seconds: number) => void) | void;
}

/** For a scene in which nothing moves but its bodies. */
export const stepBodies =
  (env: Env) =>
  (seconds: number): void =>
    env.step(Math.max(seconds - env.scene.time, 0));

/** What a model or a scene file is loaded into. */
export const EMPTY: DemoScene = { about: 'Your own files', build: stepBodies };
export const MODEL_FILE = /\.(glb|gltf)$/i;

export interface OpenScene {
  readonly env: Env;
  /** Moves the scene's own things and the environment to a time. */
  advance(seconds: number): void;
}

export function openScene(scene: DemoScene, options: InstallOptions = {}, keys = new Set<string>()): OpenScene {
  const env = install(createWorld(), { seed: 7, ...options });
  const animate = scene.build(env, keys);
  return {
    env,
    advance(seconds) {
      animate?.(seconds);
      env.update(seconds);
    },
  };
}

/** Values for each component of an entity. */
export type Parts = { readonly [Name in keyof Components]?: Partial<Record<keyof Components[Name], number>> };

export function spawn({ world, components }: Env, parts: Parts): number {
  return addEntity(
    world,
    ...Object.entries(parts).map(([name, values]) => set(components[name as keyof Components], values)),
  );
}

/** The rotation that looks along a heading, clockwise from north, and a pitch above the horizon, in degrees. */
export function facing(heading: number, pitch: number): Record<'qx' | 'qy' | 'qz' | 'qw', number> {
  const turn = quat.rotateY([0, 0, 0, 1], [0, 0, 0, 1], (-heading * Math.PI) / 180);
  const [qx, qy, qz, qw] = quat.rotateX(turn, turn, (pitch * Math.PI) / 180);
  return { qx, qy, qz, qw };
}

/** The same numbers from 0 up to 1 on every run (Park and Miller's generator). */
export function randomSequence(seed: number): () => number {
  let state = 48_271 * (seed + 12_345);
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
