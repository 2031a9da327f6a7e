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

/** Statements that store `value` at the cursor, and leave it `words` further on. Signed integers wrap into `u32`. */
function store(type: TypeInfo, value: string, words: number): string {
  const skip = (count: number): string => (count > 0 ? `at += ${count};\n` : '');
  if (type.isArray) {
    const { format, stride } = type as ArrayInfo;
    const item = `item${value.length}`;
    return `{ const end = at + ${words};\nfor (const ${item} of ${value}) {\n${store(format, item, stride / 4)}}\nat = end; }\n`;
  }
  if (type.isStruct) {
    return (type as StructInfo).members
      .map(({ type: own, name, offset }, i, all) =>
        store(own, `${value}.${name}`, ((all[i + 1]?.offset ?? 4 * words) - offset) / 4),
      )
      .join('');
  }
  const vector = VECTOR.exec(type.name);
  if (!vector && !/^[fiu]32$/.test(type.name)) throw new Error(`No writer for the WGSL type ${type.name}.`);
  const view = (vector?.[2] ?? type.name[0]) === 'f' ? 'f32' : 'u32';
  if (vector) return `at = put(${view}, at, ${value}, ${vector[1]});\n` + skip(words - Number(vector[1]));
  return `${view}[at++] = ${value};\n` + skip(words - 1);
}

function reflect(code: string): WgslReflect {
  // Only the declarations: the reflector's parser trips over some valid expressions.
  const declarations = code.match(/^struct [^}]+}|^@group[^;]+;|^const \w+ = \d+u?;/gm) ?? [];
  return new WgslReflect(declarations.join('\n'));
}

/** A WGSL expression for the value at a word of `$`, an array of `vec4u`. */
function load(type: TypeInfo, word: number, prefix: string): string {
  if (type.isArray) {
    const { format, stride, count } = type as ArrayInfo;
    return `array(${Array.from({ length: count }, (_, i) => load(format, word + (i * stride) / 4, prefix)).join()})`;
  }
  if (type.isStruct)
    return `${prefix}${type.name}(${(type as StructInfo).members.map((member) => load(member.type, word + member.offset / 4, prefix)).join()})`;
  const first = word % 4;
  return `bitcast<${type.name}>($[${word >> 2}].${'xyzw'.slice(first, first + Number(VECTOR.exec(type.name)?.[1] ?? 1))})`;
}

/** For each small uniform of the linked code, by its name: how to rebuild it in an engine that binds only plain arrays. */
export function emitLoaders(code: string, prefix: string): Map<string, { load: string; size: number }> {
  const small = reflect(code).uniforms.filter(({ size }) => size <= 1024);
  return new Map(small.map(({ name, type, size }) => [name, { load: load(type, 0, prefix), size }]));
}

/** TypeScript for each struct that fills a uniform or storage buffer of the linked code, by its name. */
export function emitStructs(code: string): [name: string, text: string][] {
  const { uniforms, storage } = reflect(code);
  const types = [...uniforms, ...storage].map(({ type }) => (type.isArray ? (type as ArrayInfo).format : type));
  return types
    .filter((type) => type.isStruct)
    .map((type) => [
      type.name,
      `export type ${type.name} = ${typeOf(type)};\n` +
        `export const ${type.name}: Struct<${type.name}> = { name: '${type.name}', size: ${type.size}, ` +
        `write({ f32, u32 }, at, value) {\n${store(type, 'value', type.size / 4)}} };\n`,
    ]);
}
