/** The viewer's page: it joins each control to what it does. */
import GUI from 'lil-gui';
import {
  readNames,
  saveScene,
  TidelightError,
  tiers,
  weatherPresets,
  type Quality,
  type WeatherPreset,
} from 'tidelight';
import { offerBenchmark } from './benchmark.ts';
import { addComponentControls } from './controls.ts';
import { clockText, likeliestHour, setHour } from './daytime.ts';
import { fillGallery } from './gallery.ts';
import { taken } from './input.ts';
import { choices, complain, download, element, hint, on, say } from './page.ts';
import { programOf } from './program.ts';
import { Viewer } from './viewer.ts';
import type { World } from './worlds.ts';

const HELP = matchMedia('(pointer: coarse)').matches
  ? 'Drag to look. Pinch to fly, and drag two fingers to slide.'
  : 'Drag or use the arrows to look. W A S D or the wheel flies, Q and E go down and up, and Shift is faster.';
/** Seconds that a change of weather takes. */
const WEATHER_CHANGE = 5;

const viewer = new Viewer();
const { view } = viewer;
const [hour, files, paused] = ['hour', 'files', 'paused'].map(element<HTMLInputElement>);
const [weather, quality, budget] = ['weather', 'quality', 'budget'].map(element<HTMLSelectElement>);
let components: GUI | undefined;

function shown(): World {
  if (viewer.world) return viewer.world;
  throw new TidelightError('No scene is open.');
}

/** They are made when they are asked for, since they follow their fields in every frame. */
function showComponents(): void {
  components?.destroy();
  components = undefined;
  if (!viewer.world || !element('more').matches(':popover-open')) return;
  components = new GUI({ title: 'Components', container: element('components') }).close();
  addComponentControls(components, viewer.world.env, complain);
}

function showHour(value: number): void {
  hour.valueAsNumber = value;
  hour.ariaValueText = element('clock').textContent = clockText(value);
}

function showWorld({ name, env, controls, notes }: World): void {
  document.title = `${name} · tidelight`;
  element('title').textContent = name;
  element('help').textContent = controls ?? HELP;
  weather.value = view.weather ?? '';
  showHour(view.hour ?? likeliestHour(env));
  showComponents();
  hint(notes?.join(' ') || (controls ?? HELP));
}

function openFiles(chosen: FileList): void {
  if (chosen.length === 0) return;
  say('');
  viewer.showFiles([...chosen]);
}

async function copy(text: string, note: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  say(note);
}

fillGallery(
  () => (viewer.world?.fromFiles ? undefined : view.scene),
  (scene) => (say(''), viewer.showScene(scene)),
);
offerBenchmark(view);
choices('quality', Object.keys(tiers) as Quality[], (tier) => (view.quality = tier));
choices('view', readNames, (name) => (viewer.inspected = name));
choices('weather', Object.keys(weatherPresets) as WeatherPreset[], (preset) => {
  shown().env.setWeather(preset, { over: viewer.paused ? 0 : WEATHER_CHANGE });
  view.weather = preset;
});
quality.value = view.quality;
budget.value = String(view.budget);
if (budget.selectedIndex < 0) budget.add(new Option(`${view.budget} ms`, String(view.budget), false, true));
on('budget', 'change', () => (view.budget = Number(budget.value)));
on('paused', 'change', () => (viewer.paused = paused.checked));
on('more', 'toggle', showComponents);
on('hour', 'input', () => {
  setHour(shown().env, hour.valueAsNumber);
  showHour((view.hour = hour.valueAsNumber));
});

on('link', 'click', () => {
  if (shown().fromFiles) throw new TidelightError('A link cannot carry your files: save the scene instead.');
  return copy(viewer.link(), 'The link is copied.');
});
on('code', 'click', async () => {
  const { env, name, options } = shown();
  const [text, file] = [saveScene(env), `${name}.json`];
  const { code, needsFile } = programOf(text, file, { ...options, quality: view.quality });
  await copy(code, needsFile ? `The program is copied. Put ${file} beside its page.` : 'The program is copied.');
  if (needsFile) download(file, text);
});
on('save', 'click', () => download(`${shown().name}.json`, saveScene(shown().env)));
on('open', 'click', () => files.click());
on('files', 'change', () => (openFiles(files.files!), (files.value = '')));
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => (event.preventDefault(), openFiles(event.dataTransfer!.files)));

for (const button of document.querySelectorAll('#more > .buttons button'))
  button.addEventListener('click', () => element('more').hidePopover());
on('hide', 'click', () => (document.body.classList.add('bare'), say('H, or a double tap, brings the controls back.')));
on('picture', 'dblclick', () => document.body.classList.toggle('bare'));
addEventListener(
  'keydown',
  (event) => event.code === 'KeyH' && !taken(event) && document.body.classList.toggle('bare'),
);

// For the browser's console.
Object.assign(globalThis, { viewer });
await viewer.run(showWorld).catch(complain);
