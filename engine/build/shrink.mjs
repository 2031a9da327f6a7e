// What makes a game's bundle smaller than the source would. None of it changes what the library does.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

export const shortNames = {
  name: 'short WGSL names',
  setup: (build) =>
    build.onResolve({ filter: /\/pieces\.ts$/ }, () => ({ path: resolve('shaders/generated/short-pieces.ts') })),
};

// Bundlers keep the whole of each namespace that gl-matrix re-exports, so only the functions in use are taken in.
export const usedMaths = {
  name: 'used maths',
  setup(build) {
    build.onResolve({ filter: /^gl-matrix\/esm/ }, ({ path }) => ({
      path: resolve('node_modules', path),
      sideEffects: false,
    }));
    build.onLoad({ filter: /gl-matrix.esm/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^(export var \w+ =) (?=function \(\))/gm, '$1 /* @__PURE__ */ '),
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

const STRING = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\\n]|\\.)*`|\/\*[^]*?\*\/|\/\/.*/g;

/** The stores get schemas without their sentences. Only a game that imports `schemas` ships those. */
export const separateDocs = (schemas) => ({
  name: 'separate docs',
  setup(build) {
    const all = resolve('components/index.ts');
    build.onResolve({ filter: /components\/index\.ts$/ }, ({ importer }) =>
      importer === resolve('index.ts') || importer.endsWith('json-schema.ts')
        ? { path: 'schemas', namespace: 'docs' }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'docs' }, () => ({
      resolveDir: '.',
      contents: `import { schemas as bare } from './components/index.ts';
        const restore = (list) => Object.fromEntries(list.map(([name, schema]) => [name, { ...bare[name], ...schema }]));
        export const schemas = /* @__PURE__ */ restore(${JSON.stringify(Object.entries(schemas).map(([name, { doc, fields }]) => [name, { doc, fields }]))});`,
    }));
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (dirname(path) !== dirname(all)) return undefined;
      const contents = readFileSync(path, 'utf8').replace(STRING, (text) => (/^['"`].*\..$/.test(text) ? "''" : text));
      return { contents, loader: 'ts' };
    });
  },
});
