/** The viewer. `?scene=ocean&quality=high` in its address picks what it opens with. */
import GUI from 'lil-gui';
import {
  createRenderer,
  readNames,
  tiers,
  type Quality,
  type ReadName,
  type Renderer,
  type Timings,
  weatherPresets,
  type WeatherPreset,
} from 'tidelight';
import { sceneNamed, scenes } from '../scenes/index.ts';
import { EMPTY, openScene, type OpenScene } from '../scenes/scene.ts';
import { addComponentControls } from './controls.ts';
import { openDropped } from './drop.ts';
import { freeCamera, heldKeys, touchStick } from './free-camera.ts';
import { showPixels } from './inspector.ts';

const [canvas, inspector] = document.querySelectorAll('canvas');
const [timings, message, hint] = ['timings', 'message', 'hint'].map((id) => document.getElementById(id)!);
const HINT = hint.textContent;
const address = new URLSearchParams(location.search);
const settings = {
  scene: address.get('scene') ?? 'ocean',
  quality: (address.get('quality') ?? 'high') as Quality,
  view: 'color' as ReadName,
  paused: false,
  timings: true,
};
const keys = heldKeys();
const fly = freeCamera(canvas, keys);
touchStick(canvas, keys);
const gui = new GUI({ title: 'tidelight' });
let world: (OpenScene & { name: string; time: number }) | undefined;
let controls: GUI | undefined;
let renderer: Renderer | undefined;
let stale = true;
let inFlight: Promise<unknown> | undefined;
let lastTimings = -Infinity;

function report(error: unknown): void {
  message.textContent = error instanceof Error ? error.message : String(error);
}

function showControls(): void {
  controls?.destroy();
  controls = gui.addFolder('Components');
  if (world) addComponentControls(controls, world.env, report);
}

/** Brings the world and the renderer in line with the settings. A change of tier keeps the world. */
async function reopen(): Promise<void> {
  renderer?.destroy();
  renderer = undefined;
  const scene = settings.scene ? sceneNamed(settings.scene) : EMPTY;
  if (world?.name !== settings.scene) {
    world = {
      ...openScene(scene, { onError: report }, keys),
      name: settings.scene,
      time: 0,
    };
    hint.textContent = scene.controls ?? HINT;
    showControls();
  }
  renderer = await createRenderer(world.env, { canvas, ...scene.options, quality: settings.quality });
  message.textContent = '';
}

function describe({ cpu, gpu, passes }: Timings, bytes: number): string {
  const rows = Object.entries({ CPU: cpu, GPU: gpu, ...passes }).filter(([, ms]) => !Number.isNaN(ms));
  return [
    ...rows.map(([name, ms]) => `${name.padEnd(21)}${ms.toFixed(2).padStart(7)} ms`),
    `${'memory'.padEnd(21)}${(bytes / 1e6).toFixed(0).padStart(7)} MB`,
  ].join('\n');
}

async function draw(now: number, seconds: number): Promise<void> {
  if (stale) {
    stale = false;
    await reopen();
  }
  if (!world || !renderer) return;
  if (!scenes[world.name]?.controls) fly(world.env, seconds);
  world.advance((world.time += settings.paused ? 0 : seconds));
  renderer.resize(
    Math.round(canvas.clientWidth * devicePixelRatio),
    Math.round(canvas.clientHeight * devicePixelRatio),
  );
  renderer.render();
  // A slow GPU must not be sent frames faster than it draws them, or the controls lag far behind.
  await inFlight;
  inFlight = renderer.device.queue.onSubmittedWorkDone();
  const { view } = settings;
  inspector.hidden = view === 'color';
  if (!inspector.hidden) showPixels(inspector, view, await renderer.read(view));
  if (now - lastTimings > 500) {
    timings.textContent = settings.timings ? describe(await renderer.timings(), renderer.memory()) : '';
    lastTimings = now;
  }
}

gui
  .add(settings, 'scene', Object.keys(scenes))
  .listen()
  .onChange(() => (stale = true));
gui.add(settings, 'quality', Object.keys(tiers)).onChange(() => (stale = true));
gui.add(settings, 'view', [...readNames]);
gui.add({ weather: '' }, 'weather', Object.keys(weatherPresets)).onChange((preset: WeatherPreset) => {
  world?.env.setWeather(preset, { over: 8 });
  showControls();
});
gui.add(settings, 'paused');
gui.add(settings, 'timings');
// A complaint about one value goes away with the next change.
gui.domElement.addEventListener('pointerdown', () => renderer && (message.textContent = ''));

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  openDropped([...event.dataTransfer!.files], report).then((open) => {
    world = { ...open, name: (settings.scene = ''), time: 0 };
    hint.textContent = open.notes.join(' ') || HINT;
    stale = true;
    showControls();
  }, report);
});

for (let last = performance.now(); ;) {
  const now = await new Promise<number>(requestAnimationFrame);
  await draw(now, Math.min(Math.max(now - last, 0) / 1000, 0.25)).catch(report);
  last = now;
}
