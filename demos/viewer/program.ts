/** Writes a scene file as a program like the README's. */
import { schemas, type Schema } from 'tidelight';

type Fields = Record<string, number | string>;
interface SceneFile {
  readonly seed: number;
  readonly time?: number;
  readonly assets?: object;
  readonly entities: readonly ({ id?: string } & Record<string, Fields>)[];
}

/** A scene with more entities than this, or with assets of its own, is loaded from its file. */
const MOST_ENTITIES = 30;

const schemaOf = (name: string): Schema => schemas[name as keyof typeof schemas];

function componentCode(name: string, fields: Fields): string {
  const values = Object.entries(fields).map(([key, value]) => {
    if (typeof value === 'number') return `${key}: ${Number.isInteger(value) ? value : +value.toPrecision(7)}`;
    return `${key}: ${schemaOf(name).fields[key].kind === 'asset' ? 'Shape.' : ''}${value}`;
  });
  return values.length > 0 ? `set(${name}, { ${values.join(', ')} })` : name;
}

/** Entities that others name are made first. The simulation's own state is left out. */
function entityLines({ entities }: SceneFile): string[] {
  const used = new Set<string>();
  const lines = entities.flatMap(({ id, ...components }) => {
    const kept = Object.entries(components).filter(([name]) => !schemaOf(name).managed);
    for (const [name] of kept) used.add(name);
    const parts = kept.map(([name, fields]) => componentCode(name, fields)).join(', ');
    return parts ? [id ? `addComponents(world, ${id}, ${parts});` : `addEntity(world, ${parts});`] : [];
  });
  const named = entities.flatMap(({ id }) => (id ? [`const ${id} = addEntity(world);`] : []));
  return [`const { ${[...used].sort().join(', ')} } = env.components;`, '', ...named, ...lines];
}

/** `needsFile` says that the program fetches the scene file, under the name given. */
export function programOf(text: string, fileName: string, options: object): { code: string; needsFile: boolean } {
  const scene: SceneFile = JSON.parse(text);
  const needsFile = scene.assets !== undefined || scene.entities.length > MOST_ENTITIES;
  const literal = (value: unknown): string => JSON.stringify(value).replace(/^"([\w.-]*)"$/, "'$1'");
  const build = needsFile
    ? [
        `const file = await fetch(${literal(encodeURIComponent(fileName))});`,
        'await loadSceneWithModels(env, await file.text());',
      ]
    : entityLines(scene);
  const settings = Object.entries(options).map(([key, value]) => `, ${key}: ${literal(value)}`);
  const start = Math.round(100 * (scene.time ?? 0)) / 100;
  const floats = scene.entities.some((entity) => 'Body' in entity);
  const body = [
    "const canvas = document.querySelector('canvas');",
    'const world = createWorld();',
    `const env = install(world, { seed: ${scene.seed} });`,
    ...build,
    '',
    `const renderer = await createRenderer(env, { canvas${settings.join('')} });`,
    'let first;',
    'requestAnimationFrame(function frame(ms) {',
    `  const seconds = ${start ? `${start} + ` : ''}(ms - (first ??= ms)) / 1000;`,
    ...(floats ? ['  env.step(Math.min(Math.max(seconds - env.scene.time, 0), 0.25));'] : []),
    '  env.update(seconds);',
    '  renderer.render();',
    '  requestAnimationFrame(frame);',
    '});',
  ].join('\n');
  const imports = Object.entries({
    bitecs: ['addComponents', 'addEntity', 'createWorld', 'set'],
    tidelight: ['createRenderer', 'install', 'Shape'],
    'tidelight/gltf': ['loadSceneWithModels'],
  }).flatMap(([from, names]) => {
    const used = names.filter((name) => new RegExp(`\\b${name}[(.]`).test(body));
    return used.length > 0 ? [`import { ${used.join(', ')} } from '${from}';`] : [];
  });
  return { code: `${imports.join('\n')}\n\n${body}\n`, needsFile };
}
