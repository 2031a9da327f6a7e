/** Changes of weather under way. Each holds both its ends, so any time can be asked for, on any machine. */
import { schema, type Field, type Schema } from '../engine/ecs/schema.ts';
import { CloudLayer, CloudShadow } from './clouds.ts';
import { share, state } from './fields.ts';
import { Atmosphere } from './sky.ts';

export type BlendField<Name extends string> = 'start' | 'duration' | 'applied' | `${Name}From` | `${Name}To`;

function blendOf<All extends string, Name extends All>(
  target: string,
  { fields }: Schema<All>,
  names: readonly Name[],
): Schema<BlendField<Name>> {
  const ends = names.flatMap((name) => [
    [`${name}From`, { ...fields[name], doc: `\`${name}\` at the start.` }],
    [`${name}To`, { ...fields[name], doc: `\`${name}\` at the end.` }],
  ]);
  return schema({
    doc: `Moves its entity's \`${target}\` towards a weather preset.`,
    managed: true,
    fields: {
      start: state('s', 'When the blend began.'),
      duration: state('s', 'How long it takes.'),
      applied: share(0, 'How far along it was at the last update.'),
      ...Object.fromEntries(ends),
    } as Record<BlendField<Name>, Field>,
  });
}

export const CloudLayerBlend = blendOf('CloudLayer', CloudLayer, [
  'coverage',
  'type',
  'base',
  'top',
  'density',
  'precipitation',
]);
export const AtmosphereBlend = blendOf('Atmosphere', Atmosphere, ['haze']);
export const CloudShadowBlend = blendOf('CloudShadow', CloudShadow, ['floor']);
