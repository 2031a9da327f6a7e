import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as bitecs from 'bitecs';
import * as tidelight from 'tidelight';
import { expect, test } from 'vitest';

const { schemas } = tidelight;
const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []))];
const blocks = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);

const number = (value) =>
  Math.abs(value) >= 1e6 && /^-?\d0+$/.test(String(value)) ? value.toExponential().replace('+', '') : String(value);

function section([name, { doc, fields, limit }]) {
  const rows = Object.entries(fields).map(([key, field]) => {
    const range =
      field.kind === 'number'
        ? `${number(field.min)} to ${number(field.max)} ${field.unit}`.trim()
        : `${field.kind} id`;
    return `| \`${key}\` | ${number(field.default)} | ${range} | ${field.doc} |`;
  });
  const most = limit ? ` At most ${limit} in a world.` : '';
  return [
    `## ${name}`,
    '',
    doc + most,
    '',
    '| Field | Default | Range | Meaning |',
    '| --- | --- | --- | --- |',
    ...rows,
    '',
  ].join('\n');
}

test('the component reference matches the schemas (npx vitest run tests/docs.test.ts -u rewrites it)', async () => {
  const isState = ([name, schema]) => schema.managed && name !== 'SkyProbe';
  const entries = Object.entries(schemas);
  const page = [
    '# Components\n',
    'Generated from the schemas in `components/`. [Worlds and renderers](api.md) says how to set and read them.\n',
    ...entries.filter((entry) => !isState(entry)).map(section),
    '## Simulation state\n',
    'The simulation writes these, so that all shared state lives in components. Games leave them alone.\n',
    '| Component | Holds |\n| --- | --- |',
    ...entries.filter(isState).map(([name, { doc }]) => `| \`${name}\` | ${doc} |`),
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../docs/components.md');
});

/** What the examples take as given: the exports, a world, and the game's own things. */
const GIVEN = {
  ...Object.fromEntries(Object.keys(bitecs).map((name) => [name, `typeof import('bitecs').${name}`])),
  ...Object.fromEntries(Object.keys(tidelight).map((name) => [name, `typeof import('tidelight').${name}`])),
  ...Object.fromEntries(Object.keys(schemas).map((name) => [name, `import('tidelight').Components['${name}']`])),
  env: "import('tidelight').Env",
  world: "import('bitecs').World",
  hostFrame: "import('tidelight').HostFrame",
  canvas: 'HTMLCanvasElement',
  device: 'GPUDevice',
  encoder: 'GPUCommandEncoder',
  pass: 'GPURenderPassEncoder',
  terrainPipeline: 'GPURenderPipeline',
  source: 'string',
  'color depth': 'GPUTexture',
  'x y z dt seconds width height boat terrain': 'number',
  'positions indices normals uvs': 'number[]',
  data: 'Uint8Array',
  'drawOpaque drawTransparent drawAfterLighting': '(...given: unknown[]) => void',
};

test("every example for a game compiles against the package's types", () => {
  const folder = 'node_modules/.cache/tidelight/examples';
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const given = Object.entries(GIVEN).flatMap(([names, type]) => names.split(' ').map((name) => [name, type]));
  const files = pages.flatMap((page) =>
    blocks(page, page.includes('architecture') ? 'none' : 'ts').map((code, i) => {
      const own = (name) => new RegExp(`(import {[^}]*|(const|let) [[{][^=]*|(const|let) )\\b${name}\\b`).test(code);
      const prelude = given.flatMap(([name, type]) => (own(name) ? [] : [`declare const ${name}: ${type};`]));
      const file = `${page.replace(/\W/g, '-')}-${i}.ts`;
      writeFileSync(join(folder, file), `${code}\nexport {};\n${prelude.join('\n')}`);
      return file;
    }),
  );
  const config = {
    extends: resolve('tsconfig.json'),
    include: [resolve('engine/**/*.d.ts'), resolve('systems/**/*.d.ts')],
    files,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const { stdout } = spawnSync('npx', ['tsc', '-p', folder, '--noEmit'], { encoding: 'utf8' });
  expect([files.length > 15, stdout]).toEqual([true, '']);
});

test("the manual's scene file loads", () => {
  const [text] = blocks('docs/scenes.md', 'json');
  expect(tidelight.loadScene(tidelight.install(bitecs.createWorld()), text)).toHaveLength(5);
});

test('every link leads to a page and a heading', () => {
  const slugs = (page) =>
    (readFileSync(page, 'utf8').match(/^#+ .*/gm) ?? []).map((title) =>
      title
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/]\((?!http)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, heading]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!heading || slugs(target).includes(heading)) ? [] : [page + link];
    }),
  );
  expect(broken).toEqual([]);
});
