// What makes a game's bundle smaller than the source would. None of it changes what the library does.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { minify } from 'terser';

export const packedCode = {
  name: 'packed WGSL',
  setup: (build) =>
    build.onResolve({ filter: /^\.\/code\.ts$/ }, () => ({ path: resolve('shaders/generated/packed-code.ts') })),
};

/** Gives a letter to each private member, unless its file uses the name for any other property. */
function shortenPrivates(source, sourcefile) {
  const classes = source.split(/^(?:export )?class /m).slice(1);
  const privatesOf = (text) => [...text.matchAll(/private (?:readonly |async |get )?(\w+)/g)].map(([, name]) => name);
  const privates = privatesOf(source).filter((name) =>
    classes.every((text) => !text.includes(name) || privatesOf(text).includes(name)),
  );
  if (privates.length === 0) return source;
  const tsconfigRaw = readFileSync('tsconfig.json', 'utf8');
  const renamed = (names, short) =>
    transformSync(source, {
      loader: 'ts',
      sourcefile,
      sourcemap: 'inline',
      tsconfigRaw,
      mangleProps: new RegExp(`^(${names.join('|')})$`),
      mangleCache: Object.fromEntries(names.map((name, i) => [name, short(name, i)])),
    }).code;
  const elsewhere = renamed(privates, (name) => `$${name}$`).replace(
    /this\.\$\w+|^ {2}(async |get )?\$\w+\$[(;]|^ {2}\$\w+\$ =|const \{[^=;]*\} = this;/gm,
    '',
  );
  const own = privates.filter((name) => !elsewhere.includes(`$${name}$`) && !source.includes(`'${name}'`));
  // A subclass must not take its parent's letters.
  const prefix = /class \w+ extends/.test(source) ? '_' : '';
  return renamed([...new Set(own)], (_, i) => prefix + String.fromCharCode(65 + (i % 26)).repeat(1 + i / 26));
}

// Bundlers keep the whole of each namespace that gl-matrix re-exports, so only the functions in use are taken in.
const directMaths = (source) =>
  source.replace(/^import { ([\w, ]+) } from 'gl-matrix';/m, (_, names) =>
    names
      .split(', ')
      .map((name) => `import * as ${name} from 'gl-matrix/esm/${name}.js';`)
      .join(''),
  );

export const leanSource = {
  name: 'lean source',
  setup(build) {
    build.onResolve({ filter: /^gl-matrix\/esm/ }, ({ path }) => ({
      path: resolve('node_modules', path),
      sideEffects: false,
    }));
    build.onLoad({ filter: /gl-matrix.esm/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^(export var \w+ =) (?=function \(\))/gm, '$1 /* @__PURE__ */ '),
    }));
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: shortenPrivates(directMaths(readFileSync(path, 'utf8')), path),
      loader: 'ts',
    }));
  },
};

/** Folds a built file's constants into their uses, which a game's esbuild would not. Functions stay as they are. */
export async function foldConstants(path) {
  const { code, map } = await minify(readFileSync(path, 'utf8'), {
    module: true,
    ecma: 2020,
    mangle: false,
    compress: {
      passes: 2,
      inline: false,
      reduce_funcs: false,
      sequences: false,
      keep_fnames: true,
      keep_classnames: true,
    },
    format: { beautify: true, indent_level: 2, preserve_annotations: true },
    sourceMap: { content: readFileSync(`${path}.map`, 'utf8'), url: `${basename(path)}.map`, includeSources: true },
  });
  writeFileSync(path, code);
  writeFileSync(`${path}.map`, map);
}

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
