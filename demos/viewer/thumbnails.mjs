// npm run thumbnails -- [scene...] [--out folder] [--scale 4]
// Renders the gallery's thumbnails with the built command line, `scale` times too large, and shrinks them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';

const [WIDTH, HEIGHT] = [256, 144];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: 'string', default: 'demos/viewer/thumbnails' }, scale: { type: 'string', default: '4' } },
});
const scale = Number(values.scale);
if (!(Number.isInteger(scale) && scale > 0)) throw new Error('--scale must be a whole number from 1 up.');

const cli = (...args) => execFileSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });
const everyScene = () =>
  cli('--help')
    .split('\nScenes:\n')[1]
    .match(/(?<=^ {2})\S+/gm);

function shrink({ data, width, channels }) {
  return Uint8ClampedArray.from({ length: 4 * WIDTH * HEIGHT }, (_, i) => {
    const corner = scale * (Math.floor(i / 4 / WIDTH) * width + ((i >> 2) % WIDTH));
    let sum = 0;
    for (let y = 0; y < scale; y++)
      for (let x = 0; x < scale; x++) sum += data[channels * (corner + y * width + x) + (i % 4)];
    return sum / scale ** 2;
  });
}

mkdirSync(values.out, { recursive: true });
for (const scene of positionals.length > 0 ? positionals : everyScene()) {
  const [large, small] = ['png', 'jpg'].map((type) => join(values.out, `${scene}.${type}`));
  cli('render', scene, '--size', `${scale * WIDTH}x${scale * HEIGHT}`, '--out', large);
  const data = shrink(decode(readFileSync(large)));
  rmSync(large);
  writeFileSync(small, jpeg.encode({ width: WIDTH, height: HEIGHT, data }, 80).data);
  console.log(`Wrote ${small}`);
}
