/** Checks the whole of a scene file's JSON, before anything is added to a world. */
import { schemas } from '../../../components/index.ts';
import { allows, defaults, describeRange, type Field, type Schema } from '../../../engine/ecs/schema.ts';
import { TidelightError } from '../../../engine/errors.ts';
import { MOST_ANCESTORS } from '../../simulation/lineage.ts';
import { LONGEST_TIME } from '../../simulation/queries.ts';
import { assetKinds, unpack, type AssetKind } from './assets.ts';
import {
  checkKeys,
  objectAt,
  savedComponents,
  SceneError,
  sceneLimits,
  shown,
  unknownName,
  type Json,
} from './format.ts';

/** A number, or the name of an entity or an asset. */
export type Fields = Readonly<Record<string, number | string>>;

export interface PlannedEntity {
  readonly id: string | undefined;
  /** `null` takes a component off a model's node. */
  readonly components: ReadonlyMap<keyof typeof schemas, Fields | null>;
  /** The parts of its model that have been removed. */
  readonly without: readonly number[];
}

export interface Plan {
  readonly seed: number | undefined;
  readonly time: number | undefined;
  readonly windState: Fields | undefined;
  /** By kind, then by name. A model is its URL. */
  readonly assets: Readonly<Record<string, ReadonlyMap<string, unknown>>>;
  readonly entities: readonly PlannedEntity[];
}

function readAsset(place: string, kind: AssetKind, value: unknown): unknown {
  const json: Record<string, unknown> = {};
  let at = place;
  try {
    for (const [key, given] of Object.entries(
      checkKeys(place, 'key', objectAt(place, value), Object.keys(kind.keys)),
    )) {
      const type = kind.keys[key];
      at = `${place}.${key}`;
      if (typeof type === 'string' && typeof given !== type)
        throw new SceneError(at, `is ${shown(given)}, but must be a ${type}`);
      json[key] = typeof type === 'string' ? given : unpack(given, type);
    }
    at = place;
    return kind.read(json);
  } catch (error) {
    throw error instanceof TidelightError && !(error instanceof SceneError)
      ? new SceneError(at, `is faulty. ${error.message}`)
      : error;
  }
}

/** The URL of each model that a file names. */
export function modelsOf(file: Json): Map<string, string> {
  const entries = Object.entries(objectAt('assets.model', objectAt('assets', file.assets ?? {}).model ?? {}));
  for (const [name, url] of entries)
    if (typeof url !== 'string')
      throw new SceneError(`assets.model.${name.slice(0, 80)}`, `is ${shown(url)}, but must be a URL`);
  return new Map(entries as [string, string][]);
}

function readAssets(file: Json): Plan['assets'] {
  const kinds = assetKinds();
  const listed = checkKeys('assets', 'kind', objectAt('assets', file.assets ?? {}), [...Object.keys(kinds), 'model']);
  const read = Object.entries(kinds).map(([name, kind]) => {
    const items = Object.entries(objectAt(`assets.${name}`, listed[name] ?? {})).map(([key, value]) => {
      const place = `assets.${name}.${key.slice(0, 80)}`;
      if (kind.builtIn.includes(key)) throw new SceneError(place, 'has the name of a built-in one');
      return [key, readAsset(place, kind, value)] as const;
    });
    return [name, new Map(items)];
  });
  return { ...Object.fromEntries(read), model: modelsOf(file) };
}

function numberAt(place: string, field: Field, value: unknown): number {
  if (allows(field, value)) return value as number;
  throw new SceneError(place, `is ${shown(value)}, but must be ${describeRange(field)}`);
}

function checkLineage(entities: readonly PlannedEntity[]): void {
  const parents = new Map(entities.map(({ id, components }) => [id, components.get('Parent')?.entity as string]));
  entities.forEach(({ components }, i) => {
    let ancestors = 0;
    for (let link = components.get('Parent')?.entity; link !== undefined; link = parents.get(link as string))
      if (++ancestors > MOST_ANCESTORS)
        throw new SceneError(`entities[${i}].Parent`, `leads into a loop, or past ${MOST_ANCESTORS} parents`);
  });
}

export function checkScene(file: Json): Plan {
  const { entities = [] } = file;
  if (!Array.isArray(entities) || entities.length > sceneLimits.entities)
    throw new SceneError('entities', `must be a list of at most ${sceneLimits.entities}`);
  const assets = readAssets(file);
  const names: Record<string, Set<string>> = { entity: new Set(), model: new Set(assets.model.keys()) };
  for (const [name, { builtIn }] of Object.entries(assetKinds()))
    names[name] = new Set([...builtIn, ...assets[name].keys()]);
  entities.forEach((entity, i) => {
    const { id } = objectAt(`entities[${i}]`, entity);
    if (id === undefined) return;
    if (typeof id !== 'string' || names.entity.has(id))
      throw new SceneError(`entities[${i}].id`, `is ${shown(id)}, but must be a name that no other entity has`);
    names.entity.add(id);
  });

  function fieldsAt(place: string, schema: Schema, value: unknown): Fields {
    const given = checkKeys(place, 'field', objectAt(place, value), Object.keys(schema.fields)) as Fields;
    for (const [key, item] of Object.entries(given)) {
      const field = schema.fields[key];
      const kind = field.kind === 'asset' ? (field.assets ?? key) : field.kind;
      if (kind === 'number') numberAt(`${place}.${key}`, field, item);
      else if (typeof item !== 'string')
        throw new SceneError(`${place}.${key}`, `is ${shown(item)}, but must be the ${kind}'s name`);
      else if (!names[kind].has(item)) throw unknownName(`${place}.${key}`, kind, item, [...names[kind]]);
    }
    const values = schema.rule && ({ ...defaults(schema), ...given } as Record<string, number>);
    const expected = values && schema.rule!.broken(values);
    if (values && expected)
      throw new SceneError(
        `${place}.${schema.rule!.field}`,
        `is ${values[schema.rule!.field]}, but must be ${expected}`,
      );
    return given;
  }

  const [known, counts] = [['id', 'without', ...savedComponents()], new Map<string, number>()];
  const planned = entities.map((entity: Json, i): PlannedEntity => {
    const { id, without = [], ...parts } = checkKeys(`entities[${i}]`, 'component', entity, known);
    if (!Array.isArray(without) || !without.every(Number.isInteger))
      throw new SceneError(`entities[${i}].without`, 'must be a list of whole numbers');
    // In the schemas' order, since a blend must come after what it moves.
    const components = savedComponents()
      .filter((name) => name in parts)
      .map((name) => {
        const schema: Schema = schemas[name];
        counts.set(name, (counts.get(name) ?? 0) + 1);
        if (counts.get(name)! > (schema.limit ?? Infinity))
          throw new SceneError(`entities[${i}].${name}`, `is one too many: a world takes ${schema.limit}`);
        const removed = parts[name] === null && name !== 'ModelNode' && 'ModelNode' in parts;
        return [name, removed ? null : fieldsAt(`entities[${i}].${name}`, schema, parts[name])] as const;
      });
    return { id: id as string | undefined, components: new Map(components), without };
  });
  checkLineage(planned);
  return {
    seed: file.seed === undefined ? undefined : numberAt('seed', schemas.Seed.fields.value, file.seed),
    time:
      file.time === undefined
        ? undefined
        : numberAt('time', { ...schemas.WindState.fields.start, min: -LONGEST_TIME, max: LONGEST_TIME }, file.time),
    windState: file.windState === undefined ? undefined : fieldsAt('windState', schemas.WindState, file.windState),
    assets,
    entities: planned,
  };
}
