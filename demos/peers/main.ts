/** Times tidelight beside its peers, and saves everyone's picture. `run.mjs` bundles and runs it. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { encode } from 'fast-png';
import { TidelightError } from 'tidelight';
import { likeness, type Likeness } from '../bench/similarity.ts';
import { usualConditions } from '../bench/suite.ts';
import { withDevice } from '../cli/gpu.ts';
import { numberFlag, sizeFlag } from '../cli/options.ts';
import { lights } from '../scenes/lights.ts';
import { ocean } from '../scenes/ocean.ts';
import { clearSky } from '../scenes/skies.ts';
import { babylonLights } from './babylon.ts';
import type { Contender } from './contender.ts';
import { jetty } from './hosting.ts';
import { rgbBytes } from './pictures.ts';
import { race, type Course, type Times } from './race.ts';
import { skyAtmosphere } from './sky-atmosphere.ts';
import { threeLights, threeOcean } from './three.ts';
import { tidelight } from './tidelight.ts';

interface Contest extends Pick<Course, 'scene' | 'exposure' | 'skyPasses'> {
  readonly peers: Readonly<Record<string, Contender>>;
}

interface Result extends Times {
  /** A peer's times over ours: above 1, we are faster. */
  readonly ratios?: Partial<Times>;
  /** Of a peer's picture to ours, where both are shown at one exposure. */
  readonly likeness?: Likeness;
}

const lampPeers = { three: threeLights, babylon: babylonLights };
const contests: Readonly<Record<string, Contest>> = {
  ocean: { scene: ocean, peers: { three: threeOcean } },
  lights: { scene: lights(1024), exposure: 0.1, peers: lampPeers },
  'lights-4096': { scene: lights(4096), exposure: 0.04, peers: lampPeers },
  hosting: { scene: ocean, peers: { 'three-alone': jetty(false), 'three-hosted': jetty(true) } },
  sky: { scene: clearSky, exposure: 2e-5, skyPasses: true, peers: { 'webgpu-sky-atmosphere': skyAtmosphere } },
};

const USAGE = `Usage: [${Object.keys(contests).join('|')}...] [--json] [--size 1920x1080] [--frames 300] [--out folder]`;
const COLUMNS = { frame: 'frame', cpu: 'CPU', startup: 'first frame', skyPasses: 'sky passes' } as const;
const measured = (times: Times): (keyof Times)[] =>
  (Object.keys(COLUMNS) as (keyof Times)[]).filter((key) => key in times);

function table(title: string, results: Record<string, Result>): string {
  const keys = measured(results.tidelight);
  const row = (label: string, cells: string[]): string =>
    `${label.padEnd(26)}${cells.map((cell) => cell.padStart(20)).join('')}`;
  const rows = Object.entries(results).map(([name, { ratios, likeness, ...times }]) => {
    const cells = keys.map((key) => times[key]!.toFixed(3) + (ratios ? ` (${ratios[key]!.toFixed(2)}×)` : ''));
    const match =
      likeness && `   SSIM ${likeness.ssim.toFixed(3)}, ${(100 * likeness.luminance).toFixed(1)}% of our luma`;
    return row(`  ${name}`, cells) + (match ?? '');
  });
  return [
    '',
    row(
      title,
      keys.map((key) => COLUMNS[key]),
    ),
    ...rows,
  ].join('\n');
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      help: { type: 'boolean', short: 'h' },
      json: { type: 'boolean' },
      size: { type: 'string' },
      frames: { type: 'string' },
      out: { type: 'string', default: 'node_modules/.cache/tidelight/pictures' },
    },
  });
  if (values.help) return console.log(USAGE);
  const unknown = positionals.find((name) => !Object.hasOwn(contests, name));
  if (unknown !== undefined) throw new TidelightError(`No peer draws a scene named "${unknown}". ${USAGE}`);
  const asked = {
    ...(values.size !== undefined && sizeFlag(values.size)),
    ...(values.frames !== undefined && { frames: numberFlag('frames', values.frames, 1, 100_000) }),
  };
  const refuse = (cause: NodeJS.ErrnoException): never => {
    throw new TidelightError(`Cannot write to ${values.out} (${cause.code}).`, { cause });
  };
  await mkdir(values.out, { recursive: true }).catch(refuse);

  const { adapter, software, usual } = await withDevice(async (device) => ({
    usual: usualConditions(device),
    adapter: `${device.adapterInfo.vendor} ${device.adapterInfo.device}`,
    software: device.adapterInfo.isFallbackAdapter,
  }));
  const settings = { ...usual, ...asked };
  const { width, height, frames } = settings;
  const say = (text: string): void => {
    if (!values.json) console.log(text);
  };
  say(`${adapter}, ${width}×${height}, ${frames} frames. Times are in ms, with each peer's over ours in brackets.`);

  const scenes: Record<string, { quality: string; results: Record<string, Result> }> = {};
  for (const name of positionals.length > 0 ? positionals : Object.keys(contests)) {
    const { peers, ...contest } = contests[name];
    const quality = software && name === 'ocean' ? 'low' : 'high';
    const enter = async (entrant: string, contender: Contender): ReturnType<typeof race> => {
      const outcome = await race(contender, { ...contest, ...settings, quality });
      const png = encode({ width, height, channels: 3, data: rgbBytes(outcome.picture) });
      await writeFile(join(values.out, `${name}-${entrant}.png`), png).catch(refuse);
      return outcome;
    };
    const ours = await enter('tidelight', tidelight);
    const results: Record<string, Result> = { tidelight: ours.times };
    for (const [peer, contender] of Object.entries(peers)) {
      const { times, picture } = await enter(peer, contender);
      results[peer] = {
        ...times,
        ratios: Object.fromEntries(measured(times).map((key) => [key, times[key]! / ours.times[key]!])),
        likeness: contest.exposure ? likeness(picture, ours.picture) : undefined,
      };
    }
    scenes[name] = { quality, results };
    say(table(`${name}, at ${quality}`, results));
  }
  say(`\nThe pictures are in ${values.out}`);
  if (values.json) console.log(JSON.stringify({ adapter, ...settings, scenes }, undefined, 2));
}

await main().catch((error: NodeJS.ErrnoException) => {
  if (error instanceof TidelightError) console.error(error.message);
  else if (error.code?.startsWith('ERR_PARSE_ARGS')) console.error(`${error.message.split(/\.\s/)[0]}. ${USAGE}`);
  else throw error;
  process.exitCode = 1;
});
