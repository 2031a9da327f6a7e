// `npm run bench`. The peers are development dependencies, so `--peers` is here and not in the command line.
import { spawnSync } from 'node:child_process';

const args = process.argv.slice(2);
const program = args.includes('--peers') ? ['demos/peers/run.mjs'] : ['dist/cli.js', 'bench'];
const flags = args.filter((arg) => arg !== '--peers');
process.exitCode = spawnSync(process.execPath, [...program, ...flags], { stdio: 'inherit' }).status ?? 1;
