/** What is on show, and the loop that draws it. */
import type { ReadName } from 'tidelight';
import { benchmarking } from './benchmark.ts';
import { cameraPose, flyCamera } from './free-camera.ts';
import { Input } from './input.ts';
import { showPixels } from './inspector.ts';
import { readLink, writeLink, type View } from './link.ts';
import { complain, element, showStep } from './page.ts';
import { Stage } from './stage.ts';
import { showStats } from './stats.ts';
import { openFiles, openView, type World } from './worlds.ts';

/** Seconds that one frame may move the scene on by, and milliseconds between changes to the address. */
const [LONGEST_STEP, ADDRESS_GAP] = [0.25, 500];
const reporting = { onError: complain };

export class Viewer {
  readonly view = readLink(location.search, complain);
  world: World | undefined;
  inspected: ReadName = 'color';
  paused = false;
  private readonly canvas = element<HTMLCanvasElement>('picture');
  private readonly input = new Input(this.canvas);
  /** What the loop opens before its next frame. */
  private readonly wanted = [async (): Promise<World> => openView(this.view, reporting, this.input.keys)];
  private addressed = 0;

  showScene(scene: string): void {
    this.want(async () => openView({ scene, quality: this.view.quality, budget: 0 }, reporting, this.input.keys));
  }

  showFiles(files: readonly File[]): void {
    this.want(() => openFiles(files, reporting));
  }

  /** With the scene's clock, so that the same waves and clouds are in view. A game starts from its beginning. */
  link(): string {
    const time = this.world?.controls ? undefined : this.world?.env.scene.time;
    return new URL(writeLink({ ...this.view, time }), location.href).href;
  }

  /** `onOpen` hears of each world, once it is drawn. */
  async run(onOpen: (world: World) => void): Promise<never> {
    await showStep({ text: 'Compiling shaders…', done: 1 });
    const stage = await Stage.open(this.canvas, complain).finally(showStep);
    for (let last = performance.now(); ;) {
      for (const wanted of this.wanted.splice(0)) {
        await this.open(stage, wanted).then(onOpen, complain).finally(showStep);
        last = performance.now();
      }
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      if (this.world && !benchmarking()) await this.frame(stage, this.world, now - last).catch(complain);
      last = now;
    }
  }

  /** The view changes only if the world opens. */
  private want(open: () => Promise<World>): void {
    this.wanted.push(async () => {
      const world = await open();
      const fresh: Partial<View> = { hour: undefined, weather: undefined, camera: undefined, time: undefined };
      Object.assign(this.view, fresh, !world.fromFiles && { scene: world.name });
      return world;
    });
  }

  private async open(stage: Stage, wanted: () => Promise<World>): Promise<World> {
    await showStep({ text: 'Building the scene…', done: 2 });
    const world = (this.world = await wanted());
    this.input.steering = world.controls !== undefined;
    await showStep({ text: 'Drawing the first frame…', done: 3 });
    await stage.prepare(world, this.view);
    world.advance(world.env.scene.time);
    await stage.draw();
    await stage.drawn();
    return world;
  }

  private async frame(stage: Stage, world: World, interval: number): Promise<void> {
    const { view, input, inspected } = this;
    const { env } = world;
    const seconds = Math.min(interval / 1000, LONGEST_STEP);
    const renderer = await stage.prepare(world, view);
    if (!world.controls && flyCamera(env, input.keys, input.take(), seconds)) view.camera = cameraPose(env);
    world.advance(env.scene.time + (this.paused ? 0 : seconds));
    await stage.draw();

    const inspector = element<HTMLCanvasElement>('inspector');
    if (inspected !== 'color') showPixels(inspector, inspected, await renderer.read(inspected));
    inspector.hidden = inspected === 'color';
    await showStats(renderer, interval);
    if (world.fromFiles || performance.now() - this.addressed < ADDRESS_GAP) return;
    this.addressed = performance.now();
    if (location.search !== writeLink(view)) history.replaceState(null, '', writeLink(view));
  }
}
