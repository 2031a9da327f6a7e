// Bundles main.ts with the peers and the built library, and runs it with the same arguments.
// `--bundle file.mjs` only writes the bundle, which needs nothing beside it but the `webgpu` package.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const path = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const args = process.argv.slice(2);
const kept = args[0] === '--bundle' && args[1];
const outfile = kept || path('node_modules/.cache/tidelight/peers.mjs');

await build({
  entryPoints: [path('demos/peers/main.ts')],
  alias: {
    tidelight: path('dist/index.js'),
    'tidelight/node': path('dist/node.js'),
    'tidelight/three': path('dist/three.js'),
  },
  external: ['webgpu'],
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'es2023',
  logLevel: 'warning',
  logOverride: { 'ignored-bare-import': 'silent' },
  outfile,
});
if (!kept) process.exitCode = spawnSync(process.execPath, [outfile, ...args], { stdio: 'inherit' }).status ?? 1;
