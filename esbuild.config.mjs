// Builds shaders/generated/ and dist/. Declarations come from tsc afterwards.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { embeddedLicences, embedGltf } from './engine/build/embed.mjs';
import { separateDocs, shortNames, usedMaths } from './engine/build/shrink.mjs';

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

const generator = './node_modules/.cache/tidelight/generate.mjs';
await build({ ...library, entryPoints: ['engine/build/generate.ts'], outfile: generator });
const { generateShaders, schemas } = await import(generator);
await generateShaders('shaders');

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...library,
    plugins: [separateDocs(schemas), ...library.plugins],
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
      ...Object.fromEntries(EXAMPLES.map((name) => [name, `demos/examples/${name}/main.ts`])),
    },
    sourcemap: false,
    alias: { 'tidelight/gltf': './systems/io/gltf/browser.ts' },
    minify: true,
    splitting: true,
    outdir: 'dist/viewer',
  }),
]);
cpSync('demos/viewer/index.html', 'dist/viewer/index.html');
for (const name of EXAMPLES)
  writeFileSync(
    `dist/viewer/${name}.html`,
    readFileSync('demos/examples/page.html', 'utf8').replaceAll('EXAMPLE', name),
  );
writeFileSync('dist/LICENCES.txt', embeddedLicences());
const { sceneJsonSchema } = await import('./dist/index.js');
writeFileSync('dist/scene.schema.json', JSON.stringify(sceneJsonSchema(), undefined, 2));
