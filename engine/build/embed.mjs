// Takes glTF-Transform and Draco into the build. Both name Node's modules on paths that tidelight never takes, and a
// game's bundler would stop at those.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const embedGltf = {
  name: 'embed glTF',
  setup(build) {
    build.onResolve({ filter: /^(@gltf-transform\/|property-graph$|ktx-parse$|draco3dgltf\/)/ }, ({ path }) => ({
      path: fileURLToPath(import.meta.resolve(path)),
      sideEffects: false,
    }));
    build.onResolve({ filter: /^node:/ }, ({ path, importer }) =>
      importer.includes('node_modules') ? { path, namespace: 'unused' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: `data:application/wasm;base64,${readFileSync(path, 'base64')}`,
      loader: 'text',
    }));
  },
};

export const embeddedLicences = () =>
  [
    'Draco, by Google: Apache License 2.0, https://www.apache.org/licenses/LICENSE-2.0\n',
    ...['@gltf-transform/core/LICENSE.md', 'property-graph/LICENSE', 'gl-matrix/LICENSE.md'].map(
      (file) => `${file}\n\n${readFileSync(`node_modules/${file}`, 'utf8')}`,
    ),
  ].join('\n');
