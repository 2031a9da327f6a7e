/** Draws one world after another on the page's canvas, and compiles the shaders only once. */
import { createWorld } from 'bitecs';
import { createRenderer, install, type Renderer } from 'tidelight';
import type { View } from './link.ts';
import { say } from './page.ts';
import type { World } from './worlds.ts';

/** Denser screens gain nothing that the eye can see. */
const MOST_PIXEL_RATIO = 2;

export class Stage {
  renderer: Renderer | undefined;
  private drawing: { world: World; budget: number; quality: View['quality'] } | undefined;
  private inFlight: Promise<unknown> | undefined;

  /** The keeper draws nothing. It owns the device, replaces a lost one, and holds the pipelines between scenes. */
  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly keeper: Renderer,
  ) {}

  static async open(canvas: HTMLCanvasElement, onError: (error: unknown) => void): Promise<Stage> {
    const env = install(createWorld(), { onError });
    return new Stage(canvas, await createRenderer(env, { canvas: new OffscreenCanvas(1, 1) }));
  }

  /** Brings the renderer in line with these. */
  async prepare(world: World, { quality, budget: asked }: View): Promise<Renderer> {
    const { canvas, drawing } = this;
    const { device } = this.keeper;
    // A budget chooses among the other tiers.
    const budget = quality === 'reference' ? 0 : asked;
    if (!this.renderer || drawing?.world !== world || drawing.budget !== budget) {
      this.renderer?.destroy();
      this.renderer = undefined;
      this.renderer = await createRenderer(world.env, {
        canvas,
        device,
        ...world.options,
        quality,
        budget: budget || undefined,
      });
    } else if (drawing.quality !== quality) this.renderer.setQuality(quality);
    if (this.renderer.device !== device) {
      await this.renderer.setDevice(device);
      say('The GPU device was lost, and has been replaced.');
    }
    this.drawing = { world, budget, quality };
    return this.renderer;
  }

  /** Resolves when the frame before has been drawn: a slow GPU that is sent more makes the controls lag. */
  async draw(): Promise<void> {
    const { canvas, renderer, inFlight } = this;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
    if (width * height === 0) return;
    renderer!.resize(width, height);
    renderer!.render();
    this.inFlight = renderer!.device.queue.onSubmittedWorkDone();
    await inFlight;
  }

  async drawn(): Promise<void> {
    await this.inFlight;
  }
}
