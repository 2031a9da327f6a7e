/** What a renderer must offer to be timed, and how it learns of the scene: by reading our world's components. */
import { query } from 'bitecs';
import type { Env, Pixels, Quality } from 'tidelight';
import type { DemoScene } from '../scenes/scene.ts';

export const FRAME_SECONDS = 1 / 60;

export interface Stage {
  readonly device: GPUDevice;
  readonly width: number;
  readonly height: number;
  readonly quality: Quality;
  readonly scene: DemoScene;
  readonly env: Env;
  /** Takes cd/m² to the picture's linear values. Without it, each shows the scene in its own way. */
  readonly exposure?: number;
  /** How many frames will be drawn. */
  readonly length: number;
  /** Writes a frame's camera, sun, wind and lamps to the components. */
  readonly pose: (frame: number) => void;
}

export interface Running {
  /** Copies the components to the renderer's own objects. That is the game's work, so it is not in the CPU time. */
  follow?(): void;
  draw(seconds: number): void;
  /** The last frame, in sRGB. */
  picture(): Promise<Pixels>;
  /** Draws a frame, and gives the GPU's milliseconds for its sky passes. */
  timeSky?(seconds: number): Promise<number>;
  close?(): void;
}

/** Makes what a game would ship ready-made, off the clock, and returns the start, which is on it. */
export type Contender = (stage: Stage) => () => Promise<Running>;

export type Triple = [number, number, number];

export function position({ components: { Transform } }: Env, entity: number): Triple {
  return [Transform.x[entity], Transform.y[entity], Transform.z[entity]];
}

export function rotation({ components: { Transform } }: Env, entity: number): [...Triple, number] {
  return [Transform.qx[entity], Transform.qy[entity], Transform.qz[entity], Transform.qw[entity]];
}

export function scale({ components: { Transform } }: Env, entity: number): Triple {
  return [Transform.sx[entity], Transform.sy[entity], Transform.sz[entity]];
}

export function entitiesWith({ world, components }: Env, name: keyof Env['components']): number[] {
  return Array.from(query(world, [components[name]]));
}

export function towardsSun({ components: { Sun } }: Env, sun: number): Triple {
  const [up, round] = [Sun.elevation[sun], Sun.azimuth[sun]].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.cos(up) * Math.sin(round), Math.sin(up), -Math.cos(up) * Math.cos(round)];
}

/** The depths that enclose all that `lights` shows. Both peers slice this span, so a tight one speeds them up. */
export const LIGHTS_DEPTHS = { near: 20, far: 300 };
