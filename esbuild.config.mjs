// Builds shaders/generated/ and dist/. Declarations come from tsc afterwards.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { embeddedLicences, embedGltf } from './engine/build/embed.mjs';

const shortNames = {
  name: 'short WGSL names',
  setup: (build) =>
    build.onResolve({ filter: /\/pieces\.ts$/ }, () => ({ path: resolve('shaders/generated/short-pieces.ts') })),
};
// Bundlers keep the whole of each namespace that gl-matrix re-exports, so only the functions in use are taken in.
const usedMaths = {
  name: 'used maths',
  setup(build) {
    build.onResolve({ filter: /^gl-matrix\/esm/ }, ({ path }) => ({
      path: resolve('node_modules', path),
      sideEffects: false,
    }));
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const direct = (_, names) =>
        names
          .split(', ')
          .map((name) => `import * as ${name} from 'gl-matrix/esm/${name}.js';`)
          .join('');
      return {
        contents: readFileSync(path, 'utf8').replace(/^import { ([\w, ]+) } from 'gl-matrix';/m, direct),
        loader: 'ts',
      };
    });
  },
};
const common = {
  plugins: [shortNames, usedMaths, embedGltf],
  bundle: true,
  format: 'esm',
  target: 'es2023',
  sourcemap: true,
  logLevel: 'warning',
};
const library = { ...common, platform: 'node', packages: 'external' };

const EXAMPLES = ['three', 'webgpu'];
const thumbnails = readdirSync('demos/viewer/thumbnails').filter((file) => file.endsWith('.jpg'));

const generator = './node_modules/.cache/tidelight/generate.mjs';
await build({ ...library, entryPoints: ['engine/build/generate.ts'], outfile: generator });
await (await import(generator)).generateShaders('shaders');

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...library,
    entryPoints: {
      index: 'index.ts',
      node: 'engine/node.ts',
      cli: 'demos/cli/main.ts',
      three: 'systems/hosts/three.ts',
      gltf: 'systems/io/gltf/browser.ts',
      'gltf-node': 'systems/io/gltf/node.ts',
    },
    splitting: true,
    outdir: 'dist',
  }),
  build({ ...library, entryPoints: ['demos/examples/multiplayer.ts'], outdir: 'dist/examples' }),
  build({
    ...common,
    entryPoints: {
      main: 'demos/viewer/main.ts',
      style: 'demos/viewer/style.css',
      ...Object.fromEntries(EXAMPLES.map((name) => [name, `demos/examples/${name}/main.ts`])),
    },
    sourcemap: false,
    alias: { 'tidelight/gltf': './systems/io/gltf/browser.ts' },
    define: { THUMBNAILS: JSON.stringify(thumbnails.map((file) => file.replace(/\.jpg$/, ''))) },
    minify: true,
    splitting: true,
    outdir: 'dist/viewer',
  }),
]);
for (const file of ['index.html', ...thumbnails.map((name) => `thumbnails/${name}`)])
  cpSync(`demos/viewer/${file}`, `dist/viewer/${file}`);
for (const name of EXAMPLES)
  writeFileSync(
    `dist/viewer/${name}.html`,
    readFileSync('demos/examples/page.html', 'utf8').replaceAll('EXAMPLE', name),
  );
writeFileSync('dist/LICENCES.txt', embeddedLicences());
const { sceneJsonSchema } = await import('./dist/index.js');
writeFileSync('dist/scene.schema.json', JSON.stringify(sceneJsonSchema(), undefined, 2));
