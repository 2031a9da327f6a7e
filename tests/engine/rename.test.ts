import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { piecesOf } from '../../engine/build/link.ts';
import { shortenNames } from '../../engine/build/rename.ts';
import { joined as readable } from '../../shaders/generated/pieces.ts';
import { joined as short } from '../../shaders/generated/short-pieces.ts';
import { device } from '../support/gpu.ts';

test('names are shortened, but not those that WGSL owns', () => {
  const pieces = [
    'const HALF = 0.5;',
    'struct Ray { position: vec3f, x: f32 }',
    'fn reach(@builtin(position) ray: Ray) -> f32 { let length = length(ray.position.xy); return length - HALF - -2.0 * ray.x; }',
  ];
  expect(shortenNames(piecesOf(pieces.join('\n')))).toEqual([
    '',
    'struct A{A:vec3f,x:f32}',
    'fn B(@builtin(position)a:A)->f32{let b=length(a.A.xy);return b-.5 - -2.*a.x;}',
  ]);
});

test('every shader still compiles with its short names', async () => {
  const files = readdirSync('shaders/generated', { recursive: true }).filter((file) => /[/\\].*\.ts$/.test(file));
  const shaders = (await Promise.all(files.map((file) => import(resolve('shaders/generated', file))))).flatMap(
    (module) => module.shader ?? [],
  );
  expect(shaders.length).toBeGreaterThan(30);
  for (const { name, code } of shaders) {
    const ids = /\(\s*(\d+(?:,\s*\d+)+)\s*\)/.exec(code.toString())[1].split(',').map(Number);
    expect(readable(...ids)).toBe(code());
    const { messages } = await device.createShaderModule({ code: short(...ids) }).getCompilationInfo();
    expect(messages.map(({ message }) => `${name}: ${message}`)).toEqual([]);
  }
});
