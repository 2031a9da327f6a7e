/** Writes a world's components as a scene file. A field that has its default is left out. */
import { entityExists } from 'bitecs';
import type { Assets } from '../../../engine/ecs/assets.ts';
import type { Store } from '../../../engine/ecs/store.ts';
import { checkOptions, TidelightError } from '../../../engine/errors.ts';
import { checkEnv } from '../../simulation/api.ts';
import { installationOf, type Env, type Installation } from '../../simulation/env.ts';
import type { ModelData } from '../gltf/model.ts';
import { assetKinds, pack } from './assets.ts';
import { savedComponents, sceneLimits, VERSION, type Json } from './format.ts';
import { intoFile, type SceneFile } from './urls.ts';

type Values = Readonly<Record<string, number>>;

class Writer {
  readonly assets: Record<string, Record<string, unknown>> = {};
  /** The entities that some field names. */
  readonly ids = new Map<number, string>();
  private readonly names = new Map<string, string>();
  private readonly kinds = assetKinds();

  constructor(
    private readonly installation: Installation,
    private readonly file: SceneFile,
  ) {}

  /** The model that an entity is the root of, if a file can name it. One from bytes is saved as plain meshes. */
  modelOf(root: number): ModelData | undefined {
    const { stores, env } = this.installation;
    const model = env.models.all.get(stores.Model.read(root).model);
    return entityExists(env.world, root) && model?.source !== undefined ? (model as ModelData) : undefined;
  }

  fields(store: Store<string>, entity: number, usual: Values): Json {
    if (!store.check(entity))
      throw new TidelightError(`The ${store.name} of entity ${entity} has a bad value, so the scene cannot be saved.`);
    const changed = Object.entries(store.read(entity)).filter(([key, value]) => value !== usual[key]);
    const written = changed.map(([key, value]) => {
      const { kind, assets = key } = store.schema.fields[key];
      return [
        key,
        kind === 'number' ? value : kind === 'asset' ? this.asset(assets, value) : this.entity(store, entity, value),
      ];
    });
    return Object.fromEntries(written);
  }

  private entity(store: Store<string>, holder: number, target: number): string {
    if (!entityExists(store.world, target))
      throw new TidelightError(
        `The ${store.name} of entity ${holder} names no living entity, so the scene cannot be saved.`,
      );
    if (!this.ids.has(target)) this.ids.set(target, `entity${this.ids.size + 1}`);
    return this.ids.get(target)!;
  }

  private asset(kindName: string, id: number): string {
    const kind = kindName === 'model' ? undefined : this.kinds[kindName as 'hull'];
    const known = kind?.builtIn[id] ?? this.names.get(kindName + id);
    if (known) return known;
    const listed = (this.assets[kindName] ??= {});
    const name = kindName + (this.names.size + 1);
    const data = (this.installation.assets[kindName as 'hull'] as Assets<unknown>).get(id);
    const entries = Object.entries(kind?.write(data) ?? {}).map(([key, value]) => {
      const type = kind!.keys[key];
      return [key, typeof type === 'string' || !value ? value : pack(value as number[], type)];
    });
    listed[name] = kind ? Object.fromEntries(entries) : intoFile(this.file.source, (data as ModelData).source!);
    this.names.set(kindName + id, name);
    return name;
  }
}

/** An entity's components. For a model's node, only what differs from the model; `ModelNode` is added later. */
function describe(
  writer: Writer,
  { stores }: Installation,
  entity: number,
  nodes: Map<number, number[]>,
): Record<string, unknown> {
  const { root, index } = stores.ModelNode.read(entity);
  const part = writer.modelOf(root)?.parts[index];
  const given: Record<string, Values | undefined> = part
    ? { ...(part.components as object), Parent: { entity: nodes.get(root)![part.parent] ?? root } }
    : {};
  const described: Record<string, unknown> = {};
  for (const name of savedComponents()) {
    const store = stores[name] as Store<string>;
    if (name === 'ModelNode' || (name === 'Model' && !writer.modelOf(entity))) continue;
    if (!store.has(entity) || (name === 'Parent' && part && stores.Parent.read(entity).entity === 0)) {
      if (given[name]) described[name] = null;
      continue;
    }
    const fields = name === 'SkyProbe' ? {} : writer.fields(store, entity, { ...store.defaults, ...given[name] });
    if (given[name] && Object.keys(fields).length === 0) continue;
    described[name] = given[name] && store.schema.rule ? writer.fields(store, entity, store.defaults) : fields;
  }
  const without = writer.modelOf(entity)?.parts.flatMap((_, i) => (nodes.get(entity)?.[i] ? [] : [i])) ?? [];
  return without.length > 0 ? { ...described, without } : described;
}

function describeAll(writer: Writer, installation: Installation): Json[] {
  const { ModelNode } = installation.stores;
  const nodes = new Map<number, number[]>();
  for (const entity of ModelNode.entities()) {
    const { root, index } = ModelNode.read(entity);
    nodes.set(root, Object.assign(nodes.get(root) ?? [], { [index]: entity }));
  }
  // Oldest first, since age decides which camera draws, and who is past a limit.
  const ages = new Map<number, number>();
  for (const store of savedComponents().map((name) => installation.stores[name])) {
    if (store.entities().length > (store.schema.limit ?? Infinity))
      throw new TidelightError(
        `A world takes at most ${store.schema.limit} ${store.name}, so this one cannot be saved.`,
      );
    for (const entity of store.entities())
      ages.set(entity, Math.min(ages.get(entity) ?? Infinity, store.seniority(entity)));
  }
  const described = new Map(
    [...ages].sort((a, b) => a[1] - b[1]).map(([entity]) => [entity, describe(writer, installation, entity, nodes)]),
  );
  for (const entity of writer.ids.keys()) if (!described.has(entity)) described.set(entity, {});
  for (const [entity, parts] of described) {
    if (!writer.modelOf(ModelNode.read(entity).root)) continue;
    if (Object.keys(parts).length === 0 && !writer.ids.has(entity)) described.delete(entity);
    else parts.ModelNode = writer.fields(ModelNode as Store<string>, entity, ModelNode.defaults);
  }
  return [...described].map(([entity, parts]) => ({ id: writer.ids.get(entity), ...parts }));
}

/** JSON with an entity or an asset to a line, in the world that all clients share. */
export function saveScene(env: Env, file: SceneFile = {}): string {
  const installation = installationOf(checkEnv(env).world);
  const { WindState, Seed } = installation.stores;
  const writer = new Writer(installation, checkOptions('saveScene', file, ['source']));
  const entities = env.unshifted(() => describeAll(writer, installation));
  const home = installation.home.find();
  // A wind that has been written since the last update is a change from then on.
  if (installation.updated) installation.winds.follow(home, env.scene.time);
  const { start, fromSpeed, toSpeed, fromHeading, toHeading, fromFetch, toFetch } = WindState.read(home);
  const steady = start === 0 && fromSpeed === toSpeed && fromHeading === toHeading && fromFetch === toFetch;
  const block = ([open, close]: string, lines: string[], indent: string): string =>
    `${open}\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}${close}`;
  const members = (object: Json, write = JSON.stringify as (value: never) => string): string[] =>
    Object.entries(object).flatMap(([key, value]) =>
      value === undefined ? [] : [`"${key}": ${write(value as never)}`],
    );
  const head = members({
    version: VERSION,
    seed: Seed.read(home).value,
    time: (installation.updated && env.scene.time) || undefined,
    windState: steady ? undefined : writer.fields(WindState as Store<string>, home, WindState.defaults),
  });
  const assets = members(writer.assets, (listed: Json) => block('{}', members(listed), '    '));
  const body = [
    ...(assets.length > 0 ? [`"assets": ${block('{}', assets, '  ')}`] : []),
    `"entities": ${block(
      '[]',
      entities.map((entity) => JSON.stringify(entity)),
      '  ',
    )}`,
  ];
  const text = `${block('{}', [...head, ...body], '')}\n`;
  if (text.length <= sceneLimits.characters && entities.length <= sceneLimits.entities) return text;
  throw new TidelightError(
    `This world is too large for a scene file, which takes ${sceneLimits.entities} entities and ${sceneLimits.characters} characters.`,
  );
}
