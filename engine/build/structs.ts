/** Writes the TypeScript type and writer of each WESL struct that the CPU fills. */
import type { ArrayInfo, StructInfo, TypeInfo } from 'wgsl_reflect';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';

const VECTOR = /^vec([234])([fiu])$/;

function typeOf(type: TypeInfo): string {
  if (type.isArray) return `readonly (${typeOf((type as ArrayInfo).format)})[]`;
  if (type.isStruct)
    return `{ ${(type as StructInfo).members.map((member) => `readonly ${member.name}: ${typeOf(member.type)}`).join('; ')} }`;
  return VECTOR.test(type.name) ? 'ArrayLike<number>' : 'number';
}

/** Statements that store `value` at the word `base + offset`. Signed integers wrap into the unsigned view. */
function store(type: TypeInfo, value: string, base: string, offset: number): string {
  if (type.isArray) {
    const { format, stride } = type as ArrayInfo;
    const index = `i${base.length}`;
    const element = store(format, `${value}[${index}]`, `${base} + ${index} * ${stride / 4}`, offset);
    return `for (let ${index} = 0; ${index} < ${value}.length; ${index}++) {\n${element}}\n`;
  }
  if (type.isStruct) {
    return (type as StructInfo).members
      .map((member) => store(member.type, `${value}.${member.name}`, base, offset + member.offset / 4))
      .join('');
  }
  const vector = VECTOR.exec(type.name);
  if (!vector && !/^[fiu]32$/.test(type.name)) throw new Error(`No writer for the WGSL type ${type.name}.`);
  const view = (vector?.[2] ?? type.name[0]) === 'f' ? 'f32' : 'u32';
  const parts = vector ? Array.from({ length: Number(vector[1]) }, (_, i) => `${value}[${i}]`) : [value];
  return parts.map((part, i) => `out.${view}[${base} + ${offset + i}] = ${part};\n`).join('');
}

/** TypeScript for each struct that fills a uniform or storage buffer of the linked code, by its name. */
export function emitStructs(code: string): [name: string, text: string][] {
  // Only the declarations: the reflector's parser trips over some valid expressions.
  const declarations = code.match(/^struct [^}]+}|^@group[^;]+;|^const \w+ = \d+u?;/gm) ?? [];
  const { uniforms, storage } = new WgslReflect(declarations.join('\n'));
  const types = [...uniforms, ...storage].map(({ type }) => (type.isArray ? (type as ArrayInfo).format : type));
  return types
    .filter((type) => type.isStruct)
    .map((type) => [
      type.name,
      `export type ${type.name} = ${typeOf(type)};\n` +
        `export const ${type.name}: Struct<${type.name}> = { name: '${type.name}', size: ${type.size}, ` +
        `write(out, word, value) {\n${store(type, 'value', 'word', 0)}} };\n`,
    ]);
}
