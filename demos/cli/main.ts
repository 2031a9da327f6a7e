#!/usr/bin/env node
import { TidelightError, tiers } from 'tidelight';
import { scenes } from '../scenes/index.ts';
import { bench } from './bench.ts';
import { demo } from './demo.ts';
import { render } from './render.ts';

const commands: Record<string, (args: string[]) => Promise<void>> = { demo, render, bench };

const HELP = `Usage:
  tidelight demo [--port 8080]
      Serve the viewer.
  tidelight render <scene> [--out <scene>.png] [--size 1280x720] [--quality high] [--time 0] [--seed 7]
      Write a PNG. Give a negative time as --time=-5.
      With --frames 90 [--fps 30], write a numbered sequence.
  tidelight render <scene file.json> [the same flags] [--allow-outside]
      Draw a scene file, by default at its own time and seed.
  tidelight render <model.glb or .gltf> [the same flags] [--allow-outside]
      Frame a model by the sea. --allow-outside lets it name files outside its folder.
  tidelight bench [scene...] [--quality high] [--ssim] [--size 1920x1080] [--frames 300]
                  [--json] [--out report.html] [--out report.json] [--compare earlier.json]
      Time frames and passes. --quality takes a list, as in low,high, or all.
      --ssim also compares the picture with reference; --no-antialias draws it unsmoothed, as reference is.
      A software adapter defaults to 960x540 and 12 frames.
      lights-N, floating-N, still-N and moving-N are scenes of N lamps, bodies or meshes, as in moving-10000.
  tidelight bench --calls [call...] [--size, --json, --out and --compare]
      Time the other calls that a game makes, each on a small input and on one ten times as large.

Qualities: ${Object.keys(tiers).join(', ')}

Scenes:
${Object.entries(scenes)
  .map(([name, { about }]) => `  ${name.padEnd(16)}${about}`)
  .join('\n')}`;

const [command = '--help', ...args] = process.argv.slice(2);
try {
  if ([command, ...args].some((arg) => arg === '--help' || arg === '-h')) console.log(HELP);
  else if (Object.hasOwn(commands, command)) await commands[command](args);
  else
    throw new TidelightError(`There is no command "${command}". The commands are ${Object.keys(commands).join(', ')}.`);
} catch (error) {
  const badFlag = String((error as NodeJS.ErrnoException).code).startsWith('ERR_PARSE_ARGS');
  if (!(error instanceof TidelightError) && !badFlag) throw error;
  const { message } = error as Error;
  console.error(badFlag ? `${message.split(/\.\s/)[0]}: see tidelight --help.` : message);
  process.exitCode = 1;
}
