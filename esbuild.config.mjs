// Builds shaders/generated/ and dist/. Declarations come from tsc afterwards.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { embeddedLicences, embedGltf } from './engine/build/embed.mjs';
import { foldConstants, leanSource, packedCode, separateDocs } from './engine/build/shrink.mjs';

const common = {
  plugins: [packedCode, leanSource, embedGltf],
  bundle: true,
  format: 'esm',
  target: 'es2023',
  sourcemap: true,
  logLevel: 'warning',
};
const library = { ...common, platform: 'node', packages: 'external' };

const EXAMPLES = ['three', 'webgpu'];
const thumbnails = readdirSync('demos/viewer/thumbnails').filter((file) => file.endsWith('.jpg'));

const tools = "export * from './engine/build/generate.ts'; export * from './components/index.ts';";
const generator = './node_modules/.cache/tidelight/generate.mjs';
await build({ ...library, stdin: { contents: tools, resolveDir: '.' }, outfile: generator });
const { generateShaders, schemas } = await import(generator);
await generateShaders('shaders');

rmSync('dist', { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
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
    minifySyntax: true,
    metafile: true,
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
for (const [path, { inputs }] of Object.entries(metafile.outputs))
  if (Object.keys(inputs).some((input) => /^(systems|engine)\/(?!io)/.test(input))) await foldConstants(path);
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
