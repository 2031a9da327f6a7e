/** The graph of frame times, and the times of each pass under it. */
import type { Renderer } from 'tidelight';
import { element } from './page.ts';

const graph = element<HTMLCanvasElement>('graph');
const pen = graph.getContext('2d')!;
/** Pixels of the graph for each frame, and milliseconds between readings of the figures. */
const [BAR, READING_GAP] = [2, 500];
const intervals: number[] = [];
let lastReading = -Infinity;

/** Its top is 33 ms, or the slowest frame in it. Frames that miss 30 a second are amber. */
function drawGraph(): void {
  const { width, height } = graph;
  const top = Math.max(...intervals, 1000 / 30);
  pen.clearRect(0, 0, width, height);
  intervals.forEach((ms, i) => {
    pen.fillStyle = ms > 35 ? '#ffc36b' : '#5cc4e8';
    pen.fillRect(width - BAR * (intervals.length - i), height, BAR, (-height * ms) / top);
  });
}

async function describe(renderer: Renderer): Promise<string> {
  const { cpu, gpu, passes } = await renderer.timings();
  const times = Object.entries({ CPU: cpu, GPU: gpu, ...passes }).filter(([, ms]) => !Number.isNaN(ms));
  return [
    ['drawing', `${renderer.quality}, ${Math.round(100 * renderer.renderScale)}%`],
    ['memory', `${(renderer.memory() / 1e6).toFixed(0)} MB`],
    ...times.map(([name, ms]) => [name, `${ms.toFixed(2)} ms`]),
  ]
    .map(([name, value]) => name + value.padStart(32 - name.length))
    .join('\n');
}

/** Takes the milliseconds since the frame before. */
export async function showStats(renderer: Renderer, interval: number): Promise<void> {
  if (intervals.push(interval) > graph.width / BAR) intervals.shift();
  drawGraph();
  if (performance.now() - lastReading < READING_GAP) return;
  lastReading = performance.now();
  const recent = intervals.slice(-15).sort((a, b) => a - b);
  element('rate').textContent = `${recent[recent.length >> 1].toFixed(1)} ms`;
  if (element<HTMLDetailsElement>('stats').open) element('timings').textContent = await describe(renderer);
}
