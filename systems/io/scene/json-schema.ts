/** The JSON Schema of a scene file, from the components' own schemas. The build writes it to `dist/scene.schema.json`. */
import { schemas } from '../../../components/index.ts';
import type { Field, Schema } from '../../../engine/ecs/schema.ts';
import { assetKinds } from './assets.ts';
import { savedComponents, sceneLimits, VERSION, type Json } from './format.ts';

const mapped = <Value>(object: Readonly<Record<string, Value>>, to: (value: Value) => Json): Json =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, to(value)]));

const closed = (properties: Json): Json => ({ type: 'object', properties, additionalProperties: false });

function field({ kind, integer, min, max, default: usual, unit, doc }: Field): Json {
  if (kind !== 'number')
    return { type: 'string', description: kind === 'entity' ? 'The `id` of an entity.' : 'The name of an asset.' };
  return {
    type: integer ? 'integer' : 'number',
    minimum: min,
    maximum: max,
    default: usual,
    description: unit ? `${doc} In ${unit}.` : doc,
  };
}

const component = ({ doc, fields }: Schema): Json => ({ description: doc, ...closed(mapped(fields, field)) });

export function sceneJsonSchema(): Json {
  const list = {
    anyOf: [
      { type: 'array', items: { type: 'number' } },
      { type: 'string', contentEncoding: 'base64' },
    ],
  };
  const assets = mapped(assetKinds(), ({ keys }) => ({
    type: 'object',
    additionalProperties: closed(mapped(keys, (type) => (typeof type === 'string' ? { type } : list))),
  }));
  const components = savedComponents().map((name) => [name, { ...component(schemas[name]), type: ['object', 'null'] }]);
  const entity = closed({
    id: { type: 'string' },
    without: { type: 'array', items: { type: 'integer' } },
    ...Object.fromEntries(components),
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A tidelight scene',
    required: ['version'],
    ...closed({
      $schema: { type: 'string' },
      version: { const: VERSION },
      seed: field(schemas.Seed.fields.value),
      time: { type: 'number', description: 'When it was saved, in seconds.' },
      windState: component(schemas.WindState),
      assets: closed({ ...assets, model: { type: 'object', additionalProperties: { type: 'string' } } }),
      entities: { type: 'array', maxItems: sceneLimits.entities, items: entity },
    }),
  };
}
